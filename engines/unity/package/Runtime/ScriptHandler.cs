#nullable enable
using UnityEngine;

namespace Appetite
{
    /// <summary>Treats a script as Unity does: a disabled one hears events but is not updated, and a destroyed one hears nothing.</summary>
    internal sealed class ScriptHandler : IActionHandler
    {
        readonly MonoBehaviour script;

        public ScriptHandler(MonoBehaviour script) => this.script = script;

        IActionHandler? Handler => script != null ? (IActionHandler)script : null;

        public void OnActionStart(Run run) => Handler?.OnActionStart(run);

        public void OnStepStart(Run run) => Handler?.OnStepStart(run);

        public void OnActionUpdate(Run run, float deltaTime)
        {
            // An agent with no handlers left is not held in an exit step.
            if (Handler is not { } handler) run.Agent.RemoveHandler(this);
            else if (script.enabled) handler.OnActionUpdate(run, deltaTime);
        }

        public void OnActionEnd(Run run, Reason reason) => Handler?.OnActionEnd(run, reason);

        public void OnOrderDropped(Run order) => Handler?.OnOrderDropped(order);
    }
}
