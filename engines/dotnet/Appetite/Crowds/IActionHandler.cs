#nullable enable

namespace Appetite
{
    /// <summary>
    /// Performs an agent's actions. A handler may give any command, dispose of its own agent, or throw.
    /// The events that a handler's commands cause are delivered after the handler has returned.
    /// </summary>
    public interface IActionHandler
    {
        /// <summary>An action has started. Exactly one end follows before the agent's next start.</summary>
        void OnActionStart(Run run) { }

        /// <summary>A step has begun. An action's first step counts too, and so does an exit step.</summary>
        void OnStepStart(Run run) { }

        /// <summary>Called in every tick for the running action, unless the agent is paused.</summary>
        void OnActionUpdate(Run run, float deltaTime) { }

        /// <summary>The action has stopped.</summary>
        void OnActionEnd(Run run, Reason reason) { }

        /// <summary>A waiting order could not start, as its target or its action is gone. The run names both, and is never current.</summary>
        void OnOrderDropped(Run order) { }
    }
}
