#nullable enable
using System;

namespace Appetite
{
    /// <summary>
    /// Marks a float, double, int, bool or enum field, property or method as the source of an actor's input or a target's field.
    /// Names match whatever their case and underscores. An actor's method that takes a <see cref="Target"/> backs a lazy field.
    /// </summary>
    /// <remarks>
    /// A sensor may read its agent's <c>Run</c>, <c>Position</c>, <c>Get</c> and flags, and a target's <c>Item</c>, <c>Payload</c> and <c>Position</c>.
    /// It cannot give a command, or ask about picks, orders, parties, or a run's destination or seconds.
    /// If it throws, or gives a named value that the brain lacks, <see cref="Crowd.Log"/> is told, and the value stays as it was.
    /// It is not read while the agent's brain lacks its name, or measures that value.
    /// </remarks>
    [AttributeUsage(AttributeTargets.Field | AttributeTargets.Property | AttributeTargets.Method)]
    public sealed class SenseAttribute : Internal.PreserveAttribute
    {
        /// <summary>Goes by the member's name.</summary>
        public SenseAttribute() { }

        /// <summary>Goes by another name: "input", "field", or for a lazy field "kind.field".</summary>
        public SenseAttribute(string name) => Name = name;

        /// <summary>The name, if it is not the member's.</summary>
        public string? Name { get; }
    }
}
