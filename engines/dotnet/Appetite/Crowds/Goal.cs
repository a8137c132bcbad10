#nullable enable
using System.Collections.Generic;
using System.Numerics;

namespace Appetite
{
    /// <summary>What one agent alone knows of a target. What is not given keeps its value.</summary>
    public struct Goal
    {
        /// <summary>A goal for any object or value of the game's.</summary>
        public Goal(object item) : this() => Item = item;

        /// <summary>What the goal is about. Goals with the same item are the same goal.</summary>
        public object Item { get; set; }

        /// <summary>Where the goal is. By default, the item's position, or the item itself if that is a Vector3.</summary>
        public Vector3? Position { get; set; }

        /// <summary>Anything for the handler, in place of the item.</summary>
        public object? Payload { get; set; }

        /// <summary>How many agents may claim the goal, in place of the brain's <c>capacity</c>.</summary>
        public int? Capacity { get; set; }

        /// <summary>A stable id, for saves.</summary>
        public ulong? Id { get; set; }

        /// <summary>The goal's fields, by name.</summary>
        public IReadOnlyDictionary<string, float>? Fields { get; set; }
    }
}
