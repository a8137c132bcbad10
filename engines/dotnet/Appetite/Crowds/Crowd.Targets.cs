#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using static Appetite.Native;

namespace Appetite
{
    // A crowd's targets, and which of the game's objects each stands for.
    public sealed unsafe partial class Crowd
    {
        private readonly Dictionary<uint, Kind> kinds = new();
        // Targets and goals. Removed ones are dropped at the next tick.
        private readonly List<Target> targets = new();

        /// <summary>Adds a target for the whole crowd, or returns the object's target if there already is one.</summary>
        /// <remarks>Strings and structs are the same target if they are equal. Wherever a call takes a target of a grid, a position will do.</remarks>
        /// <param name="kind">The kind, as brains name it.</param>
        /// <param name="item">
        /// The game's object. The target uses its <see cref="SenseAttribute"/> members and its <see cref="IPositioned"/>.
        /// An agent, or an agent's actor, is a target under that agent's id. In a grid, a position stands for the nearest point.
        /// </param>
        /// <param name="id">A stable id, for saves.</param>
        public Target AddTarget(string kind, object item, ulong? id = null) => SetTarget(CommandHandle, KindOf(kind), new Goal(item) { Id = id }, null);

        /// <summary>The shared target that an object is.</summary>
        public Target? FindTarget(string kind, object item) => Find(kind, item)?.Shared;

        /// <summary>The shared targets of a kind, by id.</summary>
        public IReadOnlyList<Target> GetTargets(string kind) =>
            TargetIds(CommandHandle, None, kind).Select(KindOf(kind).Of).Select(identity => identity.Shared ?? Placeholder(identity, null)).ToArray();

        /// <summary>The number that stands for one of a field's <c>values</c> among a goal's or a stimulus's fields, until the crowd's brains change.</summary>
        public float GetFieldValue(string kind, string field, string name)
        {
            Check(appetite_crowd_field_value(CommandHandle, Names[kind], Names[field], Utf8(name), out float number));
            return number;
        }

        /// <summary>Removes all shared targets of a kind, and the goals that lie over them. A target that is back before the next tick keeps its goals.</summary>
        public void RemoveTargets(string kind)
        {
            Check(appetite_crowd_remove_targets(CommandHandle, Names[kind]));
            KindOf(kind).Identities.Where(identity => identity.Shared is not null).ToList().ForEach(identity => identity.OnRemoved());
        }

        /// <summary>Removes every agent's goal that has this item. A shared target with the same item stays.</summary>
        public void RemoveGoalsOn(string kind, object item)
        {
            var handle = CommandHandle;
            if (Find(kind, item) is { } identity)
            {
                Check(appetite_crowd_remove_goals_on(handle, Names[kind], identity.Id));
                identity.UnregisterGoals();
            }
        }

        /// <summary>Lifts everybody's bars and forgets their failures: all of them, those of a kind, or those on one target.</summary>
        public void Unbar(string? kind = null, object? target = null) => Unbar(CommandHandle, None, kind, target);

        internal void Unbar(Handle handle, ulong agent, string? kind, object? target)
        {
            ulong id = target is null ? None : IdOf(kind ?? throw new ArgumentException("a target needs its kind", nameof(kind)), target);
            Check(appetite_crowd_unbar(handle, agent, kind is null ? 0 : Names[kind], id));
        }

        internal ulong[] TargetIds(Handle handle, ulong agent, string kind) =>
            ReadList((ulong* ids, nint capacity, out nint count) => appetite_crowd_targets(handle, agent, Names[kind], ids, capacity, out count));

        internal ulong[] GoalIds(Handle handle, ulong agent, string kind) =>
            ReadList((ulong* ids, nint capacity, out nint count) => appetite_crowd_goals(handle, agent, Names[kind], ids, capacity, out count));

        internal Kind KindOf(string name) => KindOf(Names[name]);

        internal Kind KindOf(uint number)
        {
            if (!kinds.TryGetValue(number, out var kind))
            {
                kinds.Add(number, kind = new Kind(Names[number], number));
                kind.RefreshFields(brains.Values);
            }
            return kind;
        }

        internal TargetIdentity? Find(string kind, object item)
        {
            var table = KindOf(kind);
            return FindPoint(table, item) ?? table.Find(item) ?? (AgentFor(item) is { } agent ? table.Find(agent.Id) : null);
        }

        internal ulong? FindId(string kind, object item) => Find(kind, item)?.Id ?? (item as Target)?.Id ?? (item as Memory?)?.Id;

        internal ulong IdOf(string kind, object item) =>
            FindId(kind, item) ?? throw new AppetiteException(Status.Refused, $"{item} is no target of the kind \"{kind}\"");

        /// <summary>Adds or updates a shared target, or an owner's goal.</summary>
        internal Target SetTarget(Handle handle, Kind kind, in Goal goal, Agent? owner)
        {
            var identity = Identify(kind, goal.Item ?? throw new ArgumentException("a target needs an item", nameof(goal)), goal.Id);
            var target = owner is null ? identity.Shared : owner.FindGoal(identity);
            // A goal over a shared target does not read the item, since the goal's readings would hide the shared target's.
            bool readsItem = target is null && identity.Shared is null;
            target ??= new Target(this, identity, owner);
            if (readsItem)
            {
                target.Attach(goal.Item);
            }
            target.Write(handle, goal.Position ?? (kind.IsGrid ? null : goal.Item as Vector3?), goal.Capacity, goal.Fields);
            if (goal.Position is not null)
            {
                target.PositionSource = null;
            }
            if (goal.Payload is not null)
            {
                target.Payload = goal.Payload;
            }
            if (kind.IsGrid)
            {
                target.PositionSource = null;
                target.Sync();
            }
            bool isNew = !target.IsAlive;
            if (isNew)
            {
                target.Register();
            }
            // Ticks do not read a memory, so setting it again does.
            if (isNew || target.IsMemory)
            {
                CallAsSensor(target, target => target.Read());
            }
            return target;
        }

        /// <summary>A target as an agent knows it, or with no agent the shared one. During a tick, nothing is known.</summary>
        internal (bool IsKnown, Vector3? Position, int? Capacity) QueryTarget(ulong viewer, Kind kind, ulong id)
        {
            var info = Sized<TargetInfo>();
            bool isKnown = appetite_crowd_target(Handle, viewer, kind.Number, id, ref info) == Status.Ok && info.IsKnown != 0;
            return (isKnown, OptionalPoint(info.HasPosition, info.Position), info.HasCapacity != 0 ? (int)info.Capacity : null);
        }

        internal void Track(Target target)
        {
            if (!target.IsTracked)
            {
                target.IsTracked = true;
                targets.Add(target);
            }
        }

        /// <summary>Follows the native tick, which has just discarded the goals that were set aside, and the memories that have faded.</summary>
        private void DropRemovedTargets() => targets.RemoveAll(target =>
        {
            if (target.IsSetAside || target is { IsRegistered: true, IsMemory: true, IsStillRemembered: false })
            {
                target.Unregister();
            }
            return !(target.IsTracked = target.IsAlive);
        });

        /// <summary>Stands for a target that the game did not add: one from a save, a memory or a point.</summary>
        internal Target Placeholder(TargetIdentity identity, Agent? viewer)
        {
            var target = new Target(this, identity, viewer) { IsView = viewer is not null && identity.Kind.IsLocatedNatively };
            target.Sync();
            return target;
        }

        private TargetIdentity Identify(Kind kind, object item, ulong? wanted)
        {
            if (kind.IsGrid && wanted is null)
            {
                return FindPoint(kind, item) ?? kind.Find(item)
                    ?? throw new AppetiteException(Status.Refused, $"{item} is no point of the grid \"{kind.Name}\": give a position, or a point's id");
            }
            var known = kind.Find(item);
            wanted ??= AgentFor(item)?.Id;
            if (known is not null && (wanted is null || wanted == known.Id))
            {
                return known;
            }
            ulong id = wanted ?? NextId();
            var holder = kind.Find(id);
            if (holder?.Item is not null && holder.IsInUse)
            {
                throw new AppetiteException(Status.Refused, $"the id {id} of the kind \"{kind.Name}\" already stands for {holder.Item}");
            }
            // Memories of the item under an old id do not keep it from a new one, as when an actor is spawned again.
            if (known is not null && (kind.IsRemembered ? known.Shared is not null : known.IsInUse))
            {
                throw new AppetiteException(Status.Refused, $"{item} already has the id {known.Id} in the kind \"{kind.Name}\"");
            }
            return kind.Add(holder ?? new TargetIdentity(kind, id), item);
        }

        private TargetIdentity? FindPoint(Kind kind, object item) =>
            kind.IsGrid && (item is Vector3 position ? GetNearestPoint(kind.Name, position) : (item as Target)?.Id) is ulong id ? kind.Of(id) : null;

        private Agent? AgentFor(object item) => item as Agent ?? AgentOf(item);

        private bool IsTargetId(ulong id)
        {
            foreach (var kind in kinds.Values)
            {
                if (kind.Find(id) is not null)
                {
                    return true;
                }
            }
            return savedIds.Contains(id);
        }

        private void RefreshKinds()
        {
            FieldValues.IsStale = true;
            foreach (var kind in kinds.Values)
            {
                kind.RefreshFields(brains.Values);
            }
        }
    }
}
