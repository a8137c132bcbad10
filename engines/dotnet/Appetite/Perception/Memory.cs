#nullable enable
using System.Numerics;

namespace Appetite
{
    /// <summary>What an agent remembers of a target, as of when it was asked.</summary>
    public readonly struct Memory
    {
        internal Memory(in Native.Memory memory, object? item)
        {
            Id = memory.Target;
            Item = item;
            Position = Native.OptionalPoint(memory.HasPosition, memory.Position);
            Awareness = memory.Awareness;
            Age = memory.Age;
            IsSeen = memory.IsSeen != 0;
        }

        /// <summary>The target's id.</summary>
        public ulong Id { get; }

        /// <summary>The game's object, even after the target has been removed. Null if only a save has brought the memory.</summary>
        /// <remarks>The crowd lets go of the object within 32 ticks of the last memory fading.</remarks>
        public object? Item { get; }

        /// <summary>Where the agent believes the target to be.</summary>
        public Vector3? Position { get; }

        /// <summary>How sure the agent is, from 0 to 1.</summary>
        public float Awareness { get; }

        /// <summary>Seconds since the target was last seen, heard or set.</summary>
        public double Age { get; }

        /// <summary>Whether the target was in sight at the agent's last turn.</summary>
        public bool IsSeen { get; }
    }
}
