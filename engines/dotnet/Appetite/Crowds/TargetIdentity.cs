#nullable enable
using System.Collections.Generic;
using System.Linq;

namespace Appetite
{
    /// <summary>Pairs an object of the game's with its id in one kind. Every agent uses the same id, since claims are counted by id.</summary>
    internal sealed class TargetIdentity
    {
        public TargetIdentity(Kind kind, ulong id)
        {
            Kind = kind;
            Id = id;
        }

        public Kind Kind { get; }

        /// <summary>Changes only in a kind's <see cref="Kind.StandIn"/>.</summary>
        public ulong Id { get; set; }

        public object? Item { get; set; }

        public Target? Shared { get; set; }

        /// <summary>The payload of a shared target that has been removed, for those who still remember it.</summary>
        public object? FormerPayload { get; set; }

        /// <summary>Every agent's goal on this id, including the goals that are set aside. Null until the first, since most ids never have one.</summary>
        public LinkedList<Target>? Goals { get; set; }

        public bool IsInUse => Shared is not null || Goals?.Any(goal => goal.IsAlive) is true;

        /// <summary>How many targets, goals, runs and waiting orders refer to this identity.</summary>
        public int Uses { get; set; }

        /// <summary>Follows the native removal of the shared target, which sets aside the goals over it, but for memories that are not seen.</summary>
        public void OnRemoved()
        {
            Shared?.Unregister();
            SetGoalsAside(true);
        }

        public void SetGoalsAside(bool isSetAside)
        {
            for (var node = Goals?.First; node is not null; node = node.Next)
            {
                node.Value.IsSetAside = isSetAside && !node.Value.IsStillRemembered;
            }
        }

        /// <summary>Follows a native removal of the goals on this id, which memories may have outlasted.</summary>
        public void UnregisterGoals() => Goals?.Where(goal => !goal.IsStillRemembered).ToList().ForEach(goal => goal.Unregister());
    }
}
