#nullable enable

namespace Appetite
{
    /// <summary>What one tick did.</summary>
    public readonly struct TickReport
    {
        internal TickReport(in Native.TickReport report)
        {
            Turns = (int)report.Turns;
            Sensed = (int)report.Sensed;
            Invalid = (int)report.Invalid;
        }

        /// <summary>How many agents took a turn.</summary>
        public int Turns { get; }

        /// <summary>How many lazy values were fetched.</summary>
        public int Sensed { get; }

        /// <summary>How many options could not be scored: see <see cref="Crowd.GetInvalid"/>.</summary>
        public int Invalid { get; }
    }

    /// <summary>An option that could not be scored.</summary>
    public sealed class InvalidOption
    {
        internal InvalidOption(Agent agent, string action, object? target, string message)
        {
            Agent = agent;
            Action = action;
            Target = target;
            Message = message;
        }

        /// <summary>The agent that has the option.</summary>
        public Agent Agent { get; }

        /// <summary>The action.</summary>
        public string Action { get; }

        /// <summary>The game's object, if the action takes a target.</summary>
        public object? Target { get; }

        /// <summary>Which value is at fault.</summary>
        public string Message { get; }
    }
}
