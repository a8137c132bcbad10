#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;
using static Appetite.Native;

namespace Appetite
{
    /// <summary>Something to act on: a target that the whole crowd shares, or one agent's goal.</summary>
    public sealed unsafe class Target : IDisposable
    {
        private readonly Crowd crowd;
        private Dictionary<string, Func<float>>? sensors;
        private object? payload;
        private LinkedListNode<Target>? goalNode;
        private Vector3? position;

        internal Target(Crowd crowd, TargetIdentity identity, Agent? owner)
        {
            this.crowd = crowd;
            Identity = identity;
            Owner = owner;
        }

        /// <summary>Names the target in saves and recordings.</summary>
        public ulong Id => Identity.Id;

        /// <summary>The target's kind.</summary>
        public string Kind => Identity.Kind.Name;

        /// <summary>The game's object. Null if a save has brought the target, and the game has not added it.</summary>
        public object? Item => Identity.Item;

        /// <summary>The agent that has this goal, or null for a shared target.</summary>
        public Agent? Owner { get; }

        /// <summary>Whether the target is in the crowd.</summary>
        public bool IsAlive => IsView ? Owner!.IsAlive && crowd.QueryTarget(Owner.Id, Identity.Kind, Id).IsKnown : IsRegistered && !IsSetAside;

        /// <summary>Anything for the handler. By default the shared target's, or else the item.</summary>
        public object? Payload
        {
            get => payload ?? (Identity.Shared is { } shared ? shared.payload : Identity.FormerPayload) ?? Item;
            set => payload = value;
        }

        /// <summary>
        /// The position that was last written or read. For a memory or a point it is where its owner believes it to be,
        /// and in a sensor the position that is asked about.
        /// </summary>
        public Vector3? Position =>
            !Identity.Kind.IsLocatedNatively ? position
            : crowd.Asked == this ? Crowd.AskedPosition
            : Owner?.Locate(Identity.Kind, Id) ?? position;

        /// <summary>How many agents may claim the target, or null if their brains decide.</summary>
        public int? Capacity { get; private set; }

        /// <summary>Gives the position whenever the target is read.</summary>
        public Func<Vector3>? PositionSource { get; set; }

        /// <summary>Whether the target is read in each tick in which an agent is due, as by default, or only by <see cref="Refresh"/>, as a memory always is.</summary>
        /// <remarks>A goal is read only when its own agent is due.</remarks>
        public bool IsDynamic { get; set; } = true;

        internal TargetIdentity Identity { get; }

        /// <summary>Whether this only shows what its owner knows of a memory or a point that the game did not set.</summary>
        internal bool IsView { get; set; }

        /// <summary>Whether this is a goal that fades. Each writing makes it new again.</summary>
        internal bool IsMemory => Identity.Kind.IsRemembered && Owner?.LoadedBrain.RememberedKinds.Contains(Identity.Kind.Number) is true;

        internal bool IsStillRemembered => IsMemory && Owner!.Remembers(Identity);

        internal bool IsRegistered { get; private set; }

        /// <summary>Whether this goal's shared target has been removed since the last tick. If that target returns, so does the goal.</summary>
        internal bool IsSetAside { get; set; }

        internal object? OwnPayload => payload;

        /// <summary>Whether the target is in the crowd's list of targets to read. A removed target stays there until the next tick.</summary>
        internal bool IsTracked { get; set; }

        internal Vector3? KnownPosition => position ?? Identity.Shared?.position ?? AsAgent?.Position;

        private Agent? AsAgent => Identity.Kind.IsAgents ? crowd.FindAgent(Id) : null;

        private Handle CommandHandle => IsAlive ? crowd.CommandHandle : throw new ObjectDisposedException(nameof(Target));

        /// <summary>Reads fields from an object's <see cref="SenseAttribute"/> members, as well as from the item's.</summary>
        public void AddSenses(object source)
        {
            foreach (var member in crowd.MembersOf(source, Sort.Field))
            {
                if (!member.TakesTarget)
                {
                    string key = $"{crowd.Names.KeyOf(Identity.Kind.Number)}.{member.Key}";
                    (sensors ??= new())[member.Key] = member.Reader(source, name => crowd.FieldValues.NumberOf(key, name));
                }
            }
        }

        /// <summary>Reads a field from a function, or with null stops doing so.</summary>
        public void SetSensor(string field, Func<float>? read) => crowd.SetSensor(sensors ??= new(), field, Sort.Field, read);

        /// <summary>Moves the target.</summary>
        public void SetPosition(Vector3 position) => Write(CommandHandle, position, null, null);

        /// <summary>Sets how many agents may claim the target, in place of the <c>capacity</c> in their brains.</summary>
        public void SetCapacity(int capacity) => Write(CommandHandle, null, capacity, null);

        /// <summary>Writes a field. From then on the field's sensor is not read.</summary>
        public void Set(string field, float value)
        {
            uint name = crowd.Names[field];
            Write(CommandHandle, null, null, &name, &value, 1);
            sensors?.Remove(crowd.Names.KeyOf(name));
        }

        /// <summary>Writes a field by the name of one of its <c>values</c>.</summary>
        public void Set(string field, string value) => Set(field, crowd.GetFieldValue(Kind, field, value));

        /// <summary>Writes a field by an enum member's name: <c>OakLog</c> is <c>oak_log</c>.</summary>
        public void Set(string field, Enum value) => Set(field, EnumNames.Of(value));

        /// <summary>The name of a field's value. Null if the field has no <c>values</c>, or was never given one of them.</summary>
        public string? GetName(string field)
        {
            Check(appetite_crowd_field_name(CommandHandle, Owner?.Id ?? None, Identity.Kind.Number, Id, crowd.Names[field], out uint name));
            return name == 0 ? null : crowd.Names[name];
        }

        /// <summary>A field as it was last written or read. NaN if it was never given.</summary>
        public float Get(string field)
        {
            Check(appetite_crowd_field(CommandHandle, Owner?.Id ?? None, Identity.Kind.Number, Id, crowd.Names[field], out float value));
            return value;
        }

        /// <summary>Reads the position and the fields now.</summary>
        public void Refresh()
        {
            _ = CommandHandle;
            using (crowd.BeginSensing())
            {
                Read();
            }
        }

        /// <summary>The agents that have a place on the target.</summary>
        public IReadOnlyList<Agent> GetClaimants()
        {
            ulong[] ids = ReadList((ulong* agents, nint capacity, out nint count) =>
                appetite_crowd_claimants(CommandHandle, Identity.Kind.Number, Id, agents, capacity, out count));
            return crowd.AgentsOf(ids, ids.Length);
        }

        /// <summary>Removes the target. Removing a shared target also removes the goals that lie over it, but for memories that are not seen.</summary>
        public void Dispose()
        {
            if (Owner is not null && (IsRegistered || IsAlive))
            {
                Owner.RemoveGoal(crowd.CommandHandle, Identity);
            }
            else if (IsAlive)
            {
                Check(appetite_crowd_remove_target(CommandHandle, Identity.Kind.Number, Id));
                Identity.OnRemoved();
            }
        }

        /// <summary>Uses the item's <see cref="SenseAttribute"/> members and position, if the item has any.</summary>
        internal void Attach(object item)
        {
            AddSenses(item);
            PositionSource = item is IPositioned positioned ? () => positioned.Position
                : AsAgent is { } agent ? () => agent.PositionSource?.Invoke() ?? agent.Position
                : null;
        }

        internal void Register()
        {
            IsRegistered = true;
            Identity.Uses++;
            crowd.Track(this);
            if (Owner is null)
            {
                Identity.Shared = this;
                Identity.SetGoalsAside(false);
                return;
            }
            // A new goal replaces a goal that was set aside.
            Owner.Goals.GetValueOrDefault(Identity)?.Unregister();
            Owner.Goals.Add(Identity, this);
            goalNode = (Identity.Goals ??= new()).AddLast(this);
        }

        internal void Unregister()
        {
            IsRegistered = IsSetAside = false;
            Identity.Kind.Release(Identity);
            if (Owner is null)
            {
                Identity.Shared = null;
                Identity.FormerPayload = Identity.Kind.IsRemembered ? payload : null;
                return;
            }
            Owner.Goals.Remove(Identity);
            Identity.Goals!.Remove(goalNode!);
        }

        /// <summary>Copies the native crowd's values, after a load or a restore. False if the native crowd lacks the target.</summary>
        internal bool Sync()
        {
            var (isKnown, place, capacity) = crowd.QueryTarget(Owner?.Id ?? None, Identity.Kind, Id);
            if (!isKnown)
            {
                return false;
            }
            // The native crowd fills a goal's gaps with the shared target's values, which may change and so must not be copied.
            var shared = Owner is not null && Identity.Shared is not null ? crowd.QueryTarget(None, Identity.Kind, Id) : default;
            position = place == shared.Position && !IsView ? null : place;
            Capacity = capacity == shared.Capacity ? null : capacity;
            return true;
        }

        internal Func<float>? SensorFor(string key) => sensors?.GetValueOrDefault(key);

        internal void Read()
        {
            var fields = Identity.Kind.Fields;
            uint* names = stackalloc uint[fields.Length];
            float* values = stackalloc float[fields.Length];
            int count = 0;
            foreach (var (name, isLazy) in fields)
            {
                if (!isLazy && crowd.TryRead(SensorFor(crowd.Names.KeyOf(name)), out values[count]))
                {
                    names[count++] = name;
                }
            }
            // Sight and hearing move a memory, so its last position here may be stale.
            Vector3? moved = crowd.TryRead(PositionSource, out var read) && (read != position || IsMemory) ? read : null;
            if (count > 0 || moved is not null)
            {
                Write(crowd.Handle, moved, null, names, values, count);
            }
        }

        internal void Write(Handle handle, Vector3? position, int? capacity, IReadOnlyDictionary<string, float>? fields)
        {
            int count = fields?.Count ?? 0;
            uint* names = stackalloc uint[count];
            float* values = stackalloc float[count];
            crowd.Names.Flatten(fields, names, values);
            Write(handle, position, capacity, names, values, count);
            for (int index = 0; index < count; index++)
            {
                sensors?.Remove(crowd.Names.KeyOf(names[index]));
            }
        }

        private void Write(Handle handle, Vector3? position, int? capacity, uint* names, float* values, int count)
        {
            if (capacity < 0)
            {
                throw new ArgumentOutOfRangeException(nameof(capacity));
            }
            var target = Sized<Native.Target>();
            target.Kind = Identity.Kind.Number;
            target.Id = Id;
            target.IsGoal = Flag(Owner is not null);
            target.Agent = Owner?.Id ?? 0;
            (target.HasPosition, target.Position) = (Flag(position.HasValue), position.GetValueOrDefault());
            (target.HasCapacity, target.Capacity) = (Flag(capacity.HasValue), (uint)capacity.GetValueOrDefault());
            target.Fields = names;
            target.Values = values;
            target.FieldCount = count;
            Check(appetite_crowd_set_target(handle, target));
            this.position = position ?? this.position;
            Capacity = capacity ?? Capacity;
        }
    }
}
