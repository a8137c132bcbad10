#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using static Appetite.Native;

namespace Appetite
{
    // A crowd's targets, and which of the game's objects each stands for.
    public sealed partial class Crowd
    {
        private readonly Dictionary<uint, Kind> kinds = new();
        // Targets and goals. The dead are dropped at the next tick.
        private readonly List<Target> targets = new();

        /// <summary>The goals over shared targets that have been removed since the last tick. The native crowd brings them back with their targets.</summary>
        internal Dictionary<Subject, List<Target>> GoalsSetAside { get; } = new();

        /// <summary>Adds a target for the whole crowd, or returns the one that this object already is.</summary>
        /// <param name="kind">Its kind, as brains name it.</param>
        /// <param name="item">
        /// The game's object. The target uses its <see cref="SenseAttribute"/> members and its <see cref="IPositioned"/>.
        /// An agent, or an agent's actor, is a target under that agent's id.
        /// </param>
        /// <param name="id">A stable id, for saves.</param>
        public Target AddTarget(string kind, object item, ulong? id = null) => Place(Idle, kind, new Goal(item) { Id = id }, null);

        /// <summary>The shared target that an object is.</summary>
        public Target? FindTarget(string kind, object item) => Find(kind, item)?.Shared;

        /// <summary>Removes all shared targets of a kind. The goals that lie over one go too, unless it is back before the next tick.</summary>
        public void RemoveTargets(string kind)
        {
            Check(appetite_crowd_remove_targets(Idle, Names[kind]));
            KindOf(Names[kind]).Subjects.Where(subject => subject.Shared is not null).ToList().ForEach(Drop);
        }

        /// <summary>Lifts everybody's bars and forgets their failures: all of them, those of a kind, or those on one target.</summary>
        public void Unbar(string? kind = null, object? target = null) => Unbar(Idle, None, kind, target);

        internal void Unbar(Handle handle, ulong agent, string? kind, object? target)
        {
            ulong id = target is null ? None : IdOf(kind ?? throw new ArgumentException("a target needs its kind", nameof(kind)), target);
            Check(appetite_crowd_unbar(handle, agent, kind is null ? 0 : Names[kind], id));
        }

        internal Kind KindOf(uint number)
        {
            if (!kinds.TryGetValue(number, out var kind))
            {
                kinds.Add(number, kind = new Kind(Names[number], number));
                kind.Survey(minds.Values);
            }
            return kind;
        }

        internal Subject? Find(string kind, object item)
        {
            var table = KindOf(Names[kind]);
            return table.Find(item) ?? (AgentFor(item) is { } agent ? table.Find(agent.Id) : null);
        }

        internal ulong IdOf(string kind, object item) =>
            Find(kind, item)?.Id ?? (item as Target)?.Id ?? throw new AppetiteException(Status.Refused, $"{item} is no target of the kind \"{kind}\"");

        /// <summary>Adds or updates a shared target, or an owner's goal.</summary>
        internal Target Place(Handle handle, string kind, in Goal goal, Agent? owner)
        {
            var subject = Identify(KindOf(Names[kind]), goal.Item ?? throw new ArgumentException("a target needs an item", nameof(goal)), goal.Id, owner);
            var target = owner is null ? subject.Shared : owner.Goals.GetValueOrDefault(subject);
            // A goal that lies over a shared target has only what it is given, or it would hide what that one reads.
            bool readsItem = target is null && subject.Shared is null;
            target ??= new Target(this, subject, owner);
            if (readsItem)
            {
                target.Attach(goal.Item);
            }
            target.Write(handle, goal.Position ?? goal.Item as Vector3?, goal.Capacity, goal.Fields);
            if (goal.Position is not null)
            {
                target.PositionSource = null;
            }
            if (goal.Payload is not null)
            {
                target.Payload = goal.Payload;
            }
            if (!target.IsAlive)
            {
                target.Join();
                Read(target);
            }
            if (owner is not null)
            {
                DiscardGoalSetAside(owner, subject);
            }
            else if (GoalsSetAside.Remove(subject, out var goals))
            {
                goals.FindAll(it => it.Owner!.IsAlive).ForEach(it => it.Join());
            }
            return target;
        }

        internal void DiscardGoalSetAside(Agent owner, Subject subject) => GoalsSetAside.GetValueOrDefault(subject)?.RemoveAll(goal => goal.Owner == owner);

        internal void SetAside(Target goal)
        {
            GoalsSetAside.TryAdd(goal.Subject, new());
            GoalsSetAside[goal.Subject].Add(goal);
        }

        /// <summary>Forgets a shared target that the native crowd has removed, and sets aside the goals over it.</summary>
        internal void Drop(Subject subject)
        {
            subject.Shared?.Leave();
            for (int index = 0; subject.Uses > 0 && index < roster.Count; index++)
            {
                if (roster[index].Goals.GetValueOrDefault(subject) is { } goal)
                {
                    goal.Leave();
                    SetAside(goal);
                }
            }
        }

        internal void List(Target target)
        {
            if (!target.IsListed)
            {
                target.IsListed = true;
                targets.Add(target);
            }
        }

        /// <summary>For a target that a save has brought. It has no object, but it has its position.</summary>
        internal Target StandIn(Subject subject, Agent viewer)
        {
            var target = new Target(this, subject, viewer);
            target.Recall(Handle);
            return target;
        }

        private Subject Identify(Kind kind, object item, ulong? wanted, Agent? owner)
        {
            var known = kind.Find(item);
            wanted ??= AgentFor(item)?.Id;
            if (known is not null && (wanted is null || wanted == known.Id))
            {
                return known;
            }
            ulong id = wanted ?? NextId(kind, owner);
            var holder = kind.Find(id);
            if (holder?.Item is not null && IsPlaced(holder))
            {
                throw new AppetiteException(Status.Refused, $"the id {id} of the kind \"{kind.Name}\" already stands for {holder.Item}");
            }
            if (known is not null && IsPlaced(known))
            {
                throw new AppetiteException(Status.Refused, $"{item} already has the id {known.Id} in the kind \"{kind.Name}\"");
            }
            return kind.Add(holder ?? new Subject(kind, id), item);
        }

        private bool IsPlaced(Subject subject) => subject.Shared is not null || roster.Exists(agent => agent.Goals.ContainsKey(subject));

        private Agent? AgentFor(object item) => item as Agent ?? AgentOf(item);

        private bool IsTargetId(ulong id) => kinds.Values.Any(kind => kind.Find(id) is not null);

        private bool IsSaved(Kind kind, Agent? owner, ulong id) => new Target(this, new Subject(kind, id), owner).Recall(Handle);

        private void SurveyKinds()
        {
            foreach (var kind in kinds.Values)
            {
                kind.Survey(minds.Values);
            }
        }
    }
}
