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
        internal Dictionary<Subject, Target> Goals { get; } = new();

        /// <summary>Adds a goal, or updates the one that has the same item.</summary>
        public Target SetGoal(string kind, Goal goal) => Crowd.Place(Living, kind, goal, this);

        /// <summary>Replaces its goals of a kind. Those with the same item stay, and so does the one that it is acting on.</summary>
        public void SetGoals(string kind, IEnumerable<Goal> goals)
        {
            var handle = Living;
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
                    RemoveGoal(handle, target.Subject);
                }
            }
        }

        /// <summary>Removes the goal that has this item, if there is one.</summary>
        public void RemoveGoal(string kind, object item)
        {
            var handle = Living;
            if (Crowd.Find(kind, item) is { } subject)
            {
                RemoveGoal(handle, subject);
            }
        }

        /// <summary>Removes all its goals of a kind.</summary>
        public void RemoveGoals(string kind)
        {
            Check(appetite_crowd_remove_goals(Living, Id, Crowd.Names[kind]));
            GoalsOf(kind).ForEach(goal => Forget(goal.Subject));
        }

        /// <summary>A field of a target, as this agent knows it. NaN if it was never given.</summary>
        public float GetField(string kind, object target, string field)
        {
            Check(appetite_crowd_field(Living, Id, Crowd.Names[kind], Crowd.IdOf(kind, target), Crowd.Names[field], out float value));
            return value;
        }

        /// <summary>Up to this many targets of a kind that have room for it, nearest first.</summary>
        public IReadOnlyList<Target> GetNearest(string kind, int count)
        {
            var handle = Living;
            var table = Crowd.KindOf(Crowd.Names[kind]);
            // The count may mean "all", so the room for them grows with what is found.
            for (int room = Math.Min(count, 64); ; room = (int)Math.Min(count, room * 4L))
            {
                var nearby = new Nearby[room];
                fixed (Nearby* first = nearby)
                {
                    Check(appetite_crowd_nearest(handle, Id, table.Number, first, room, out nint found));
                    if (found < room || room == count)
                    {
                        return Gather(found, index => Resolve(table, nearby[index].Target));
                    }
                }
            }
        }

        /// <summary>The goal or the shared target of an id, or a stand-in if the game has added neither.</summary>
        internal Target Resolve(Kind kind, ulong id)
        {
            var subject = kind.Of(id);
            return Known(subject) ?? Crowd.StandIn(subject, this);
        }

        /// <summary>What it now knows of a run's target, or if that is gone, what it knew.</summary>
        internal Target View(Target target) => Known(target.Subject) ?? target;

        private Target? Known(Subject subject) => Goals.GetValueOrDefault(subject) ?? subject.Shared;

        private List<Target> GoalsOf(string kind) =>
            Goals.Values.Concat(Crowd.GoalsSetAside.Values.SelectMany(goals => goals)).Where(goal => goal.Owner == this && goal.Kind == kind).ToList();

        private void RemoveGoal(Handle handle, Subject subject)
        {
            Check(appetite_crowd_remove_goal(handle, Id, subject.Kind.Number, subject.Id));
            Forget(subject);
        }

        private void Forget(Subject subject)
        {
            Goals.GetValueOrDefault(subject)?.Leave();
            Crowd.DiscardGoalSetAside(this, subject);
        }
    }
}
