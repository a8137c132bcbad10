#nullable enable

namespace Appetite
{
    /// <summary>Why an action ended. Later versions may add more.</summary>
    public enum Reason
    {
        /// <summary>The game reported success, or the action's <c>until</c> holds.</summary>
        Done = 1,
        /// <summary>The game reported failure.</summary>
        Failed,
        /// <summary>The action ran for its <c>timeout</c>.</summary>
        Timeout,
        /// <summary>Another option won while this one was still eligible.</summary>
        Outscored,
        /// <summary>The option was no longer eligible.</summary>
        Lapsed,
        /// <summary>The action's target is gone.</summary>
        TargetLost,
        /// <summary>The action's switch is off.</summary>
        Disabled,
        /// <summary>The agent was given an order.</summary>
        Overridden,
        /// <summary>The game cancelled the action.</summary>
        Cancelled,
        /// <summary>The agent's brain changed.</summary>
        Reloaded,
        /// <summary>The agent was disposed of, or a save was loaded.</summary>
        Removed,
        /// <summary>Another member of the agent's party left before the work was done.</summary>
        Abandoned,
    }
}
