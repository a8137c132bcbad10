#nullable enable
using System;

namespace Appetite
{
    /// <summary>
    /// Marks a float, double, int, bool or enum field, property or method as the source of an actor's input or a target's field.
    /// Names match whatever their case and underscores. An actor's method that takes a <see cref="Target"/> backs a lazy field.
    /// </summary>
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
