#nullable enable

namespace Appetite
{
    /// <summary>
    /// Performs an agent's actions. A handler may give any command, dispose of its own agent, or throw.
    /// What its commands cause is reported after it has returned.
    /// </summary>
    public interface IActionHandler
    {
        /// <summary>An action has started. Exactly one end follows before the agent's next start.</summary>
        void OnActionStart(Run run) { }

        /// <summary>A step has begun. The first one counts too.</summary>
        void OnStepStart(Run run) { }

        /// <summary>Called in every tick for the running action, unless the agent is paused.</summary>
        void OnActionUpdate(Run run, float deltaTime) { }

        /// <summary>The action has stopped.</summary>
        void OnActionEnd(Run run, EndReason reason) { }
    }

    /// <summary>Why an action ended. Later versions may add more.</summary>
    public enum EndReason
    {
        /// <summary>The game said so, or its <c>until</c> holds.</summary>
        Done = 1,
        /// <summary>The game said so.</summary>
        Failed,
        /// <summary>It ran for its <c>timeout</c>.</summary>
        Timeout,
        /// <summary>Another option won while this one was still eligible.</summary>
        Outscored,
        /// <summary>It was no longer eligible.</summary>
        Lapsed,
        /// <summary>Its target is gone.</summary>
        TargetLost,
        /// <summary>Its switch is off.</summary>
        Disabled,
        /// <summary>The agent was given an order.</summary>
        Overridden,
        /// <summary>The game cancelled it.</summary>
        Cancelled,
        /// <summary>The agent's brain changed.</summary>
        Reloaded,
        /// <summary>The agent was disposed of, or a save was loaded.</summary>
        Removed,
    }
}
