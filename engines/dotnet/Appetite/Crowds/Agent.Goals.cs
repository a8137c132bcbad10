#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using static Appetite.Native;

namespace Appetite
{
    // What an agent knows of targets.
    public sealed unsafe partial class Agent
    {
        /// <summary>Includes the goals that are set aside.</summary>
        internal Dictionary<TargetIdentity, Target> Goals { get; } = new();

        /// <summary>Adds a goal, or updates the goal that has the same item.</summary>
        public Target SetGoal(string kind, Goal goal) => Crowd.SetTarget(CommandHandle, Crowd.KindOf(kind), goal, this);

        /// <summary>Replaces the agent's goals of a kind. A goal with the same item as before is updated in place. Memories that the game did not set stay.</summary>
        /// <param name="kind">The kind, as brains name it.</param>
        /// <param name="goals">The new goals.</param>
        /// <param name="keepsPursued">Whether the goal of the running action stays even if it is not among the new goals.</param>
        public void SetGoals(string kind, IEnumerable<Goal> goals, bool keepsPursued = true)
        {
            var table = Crowd.KindOf(kind);
            ulong[] ids = goals.Select(goal => Crowd.SetTarget(CommandHandle, table, goal, this).Id).ToArray();
            Array.Sort(ids);
            var pursued = keepsPursued ? Run?.TargetRecord?.Identity : null;
            bool IsLeftOut(Target goal) => goal.Identity != pursued && Array.BinarySearch(ids, goal.Id) < 0;
            if (LoadedBrain.RememberedKinds.Contains(table.Number))
            {
                // By id, so that a recording or a rollback gives the same commands.
                Goals.Values.Where(goal => goal.Kind == kind && IsLeftOut(goal)).OrderBy(goal => goal.Id).ToList().ForEach(goal => goal.Dispose());
                return;
            }
            fixed (ulong* first = ids)
            {
                Check(appetite_crowd_retain_goals(CommandHandle, Id, table.Number, first, ids.Length, Flag(keepsPursued)));
            }
            UnregisterGoals(kind, IsLeftOut);
        }

        /// <summary>The agent's goals of a kind, by id, its memories too.</summary>
        public IReadOnlyList<Target> GetGoals(string kind) => Array.ConvertAll(Crowd.GoalIds(CommandHandle, Id, kind), id => Resolve(Crowd.KindOf(kind), id));

        /// <summary>All that the agent knows of a kind, by id: its goals and the shared targets, even full ones. With <c>sight</c> only its memories, and of a grid the points in reach.</summary>
        public IReadOnlyList<Target> GetTargets(string kind) => Array.ConvertAll(Crowd.TargetIds(CommandHandle, Id, kind), id => Resolve(Crowd.KindOf(kind), id));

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
            UnregisterGoals(kind, _ => true);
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
            var table = Crowd.KindOf(kind);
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

        /// <summary>A target as the agent knows it. A shared target's record would give away where a remembered one truly is.</summary>
        internal Target Resolve(Kind kind, ulong id) =>
            kind.IsLocatedNatively ? FindGoal(kind.Of(id)) ?? Crowd.Placeholder(kind.Of(id), this) : RecordOf(kind, id);

        /// <summary>The goal or the shared target of an id, or a placeholder if the game has added neither.</summary>
        internal Target RecordOf(Kind kind, ulong id)
        {
            var identity = kind.Of(id);
            return FindTarget(identity) ?? Crowd.Placeholder(identity, this);
        }

        /// <summary>The goal or the shared target that now has a target's id, or the given target if both are gone.</summary>
        internal Target LatestOf(Target target) => FindTarget(target.Identity) ?? target;

        internal Target? FindGoal(TargetIdentity identity) => Goals.GetValueOrDefault(identity) is { IsAlive: true } goal ? goal : null;

        internal void RemoveGoal(Handle handle, TargetIdentity identity)
        {
            Check(appetite_crowd_remove_goal(handle, Id, identity.Kind.Number, identity.Id));
            Goals.GetValueOrDefault(identity)?.Unregister();
        }

        /// <summary>Follows the native crowd, which removes the goal of an action that <c>consumes</c>, unless it is a memory that is seen.</summary>
        internal void ForgetGoalIfConsumed(TargetIdentity identity)
        {
            if (FindGoal(identity) is { } goal)
            {
                Check(appetite_crowd_has_goal(Crowd.Handle, Id, identity.Kind.Number, identity.Id, out byte hasGoal));
                if (hasGoal == 0)
                {
                    goal.Unregister();
                }
            }
        }

        private Target? FindTarget(TargetIdentity identity) => FindGoal(identity) ?? identity.Shared;

        private void UnregisterGoals(string kind, Func<Target, bool> isRemoved) =>
            Goals.Values.Where(goal => goal.Kind == kind && isRemoved(goal)).ToList().ForEach(goal => goal.Unregister());
    }
}
