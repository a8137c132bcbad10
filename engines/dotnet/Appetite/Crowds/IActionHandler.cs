#nullable enable

namespace Appetite
{
    /// <summary>
    /// Performs an agent's actions. A handler may give any command, dispose of its own agent, or throw.
    /// The events that a handler's commands cause are delivered after the handler has returned.
    /// </summary>
    /// <remarks>
    /// Handlers are called before the tick or the command that caused the event returns. A handler may not tick, take a snapshot or restore one.
    /// If handlers keep causing events without end, delivery stops at a limit, and the rest waits for the next tick or command.
    /// A handler must finish an exit step that has no <c>seconds</c> or <c>timeout</c>. With no handler, and nobody listening to <see cref="Crowd.StepStarted"/>, the tick finishes it.
    /// </remarks>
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
