#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using static Appetite.Native;

namespace Appetite
{
    // What an agent knows of targets.
    public sealed unsafe partial class Agent
    {
        /// <summary>Includes the goals that are set aside.</summary>
        internal Dictionary<TargetIdentity, Target> Goals { get; } = new();

        /// <summary>Adds a goal, or updates the goal that has the same item.</summary>
        public Target SetGoal(string kind, Goal goal) => Crowd.SetTarget(CommandHandle, kind, goal, this);

        /// <summary>Replaces its goals of a kind. Those with the same item stay, and so does the one that it is acting on.</summary>
        public void SetGoals(string kind, IEnumerable<Goal> goals)
        {
            var handle = CommandHandle;
            var kept = new HashSet<ulong>();
            foreach (var goal in goals)
            {
                kept.Add(SetGoal(kind, goal).Id);
            }
            if (Run is { TargetId: ulong running } run && run.Kind == kind)
            {
                kept.Add(running);
            }
            var unwanted = GoalsOf(kind);
            // Only the native crowd knows of the goals that a save has brought.
            if (Crowd.HasLoaded)
            {
                unwanted.AddRange(GetNearest(kind, int.MaxValue));
            }
            foreach (var target in unwanted)
            {
                if (!kept.Contains(target.Id))
                {
                    RemoveGoal(handle, target.Identity);
                }
            }
        }

        /// <summary>Removes the goal that has this item, if there is one.</summary>
        public void RemoveGoal(string kind, object item)
        {
            var handle = CommandHandle;
            if (Crowd.Find(kind, item) is { } identity)
            {
                RemoveGoal(handle, identity);
            }
        }

        /// <summary>Removes all the agent's goals of a kind.</summary>
        public void RemoveGoals(string kind)
        {
            Check(appetite_crowd_remove_goals(CommandHandle, Id, Crowd.Names[kind]));
            GoalsOf(kind).ForEach(goal => goal.Unregister());
        }

        /// <summary>A field of a target, as this agent knows it. NaN if it was never given.</summary>
        public float GetField(string kind, object target, string field)
        {
            Check(appetite_crowd_field(CommandHandle, Id, Crowd.Names[kind], Crowd.IdOf(kind, target), Crowd.Names[field], out float value));
            return value;
        }

        /// <summary>Up to this many targets of a kind that have room for the agent, nearest first.</summary>
        public IReadOnlyList<Target> GetNearest(string kind, int count)
        {
            var handle = CommandHandle;
            var table = Crowd.KindOf(Crowd.Names[kind]);
            // The count may be huge, to mean "all", so the buffer grows with what is found.
            for (int capacity = Math.Min(count, 64); ; capacity = (int)Math.Min(count, capacity * 4L))
            {
                var nearby = new Nearby[capacity];
                fixed (Nearby* first = nearby)
                {
                    Check(appetite_crowd_nearest(handle, Id, table.Number, first, capacity, out nint found));
                    if (found < capacity || capacity == count)
                    {
                        return ReadArray(found, index => Resolve(table, nearby[index].Target));
                    }
                }
            }
        }

        /// <summary>The goal or the shared target of an id, or else a placeholder with the position that a save has brought.</summary>
        internal Target Resolve(Kind kind, ulong id)
        {
            var identity = kind.Of(id);
            var target = FindTarget(identity);
            if (target is null)
            {
                target = new Target(Crowd, identity, this);
                target.Sync();
            }
            return target;
        }

        /// <summary>The goal or the shared target that now has a target's id, or the given target if both are gone.</summary>
        internal Target LatestOf(Target target) => FindTarget(target.Identity) ?? target;

        internal Target? FindGoal(TargetIdentity identity) => Goals.GetValueOrDefault(identity) is { IsAlive: true } goal ? goal : null;

        internal void RemoveGoal(Handle handle, TargetIdentity identity)
        {
            Check(appetite_crowd_remove_goal(handle, Id, identity.Kind.Number, identity.Id));
            Goals.GetValueOrDefault(identity)?.Unregister();
        }

        private Target? FindTarget(TargetIdentity identity) => FindGoal(identity) ?? identity.Shared;

        private List<Target> GoalsOf(string kind) => Goals.Values.Where(goal => goal.Kind == kind).ToList();
    }
}
