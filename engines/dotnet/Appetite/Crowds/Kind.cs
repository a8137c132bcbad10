#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Appetite
{
    /// <summary>What a crowd knows of one kind of target: which object each id stands for, and which fields there are.</summary>
    internal sealed class Kind
    {
        private readonly Dictionary<ulong, TargetIdentity> byId = new();
        private readonly Dictionary<object, TargetIdentity> byItem = new(ItemComparer.Instance);
        private readonly List<TargetIdentity> released = new();
        // Identities that nothing here uses, but that an agent may still remember.
        private readonly HashSet<TargetIdentity> lingering = new();

        public Kind(string name, uint number)
        {
            Name = name;
            Utf8Name = Native.Utf8(name);
            Number = number;
        }

        public string Name { get; }

        public byte[] Utf8Name { get; }

        public uint Number { get; }

        /// <summary>The kind's fields in all the crowd's brains. A field counts as lazy only if every brain that has it says so.</summary>
        public (uint Name, bool IsLazy)[] Fields { get; private set; } = Array.Empty<(uint, bool)>();

        public bool IsAgents { get; private set; }

        /// <summary>Whether some brain gives the kind <c>forget</c> or <c>sight</c>.</summary>
        public bool IsRemembered { get; private set; }

        public bool IsGrid { get; private set; }

        /// <summary>Whether only the native crowd knows where an agent takes a target to be.</summary>
        public bool IsLocatedNatively => IsRemembered || IsGrid;

        /// <summary>Lent to sensors for any target that has no record, such as a point, so that asking makes no garbage.</summary>
        public Target? StandIn { get; set; }

        public Dictionary<ulong, TargetIdentity>.ValueCollection Identities => byId.Values;

        public void RefreshFields(IEnumerable<LoadedBrain> brains)
        {
            Fields = Array.Empty<(uint, bool)>();
            IsAgents = IsRemembered = IsGrid = false;
            foreach (var loaded in brains)
            {
                AddFieldsOf(loaded);
            }
        }

        public void AddFieldsOf(LoadedBrain loaded)
        {
            Fields = Fields.Concat(loaded.Fields.Where(field => field.Kind == Number).Select(field => (Name: field.Field, field.IsLazy)))
                .GroupBy(field => field.Name, (name, all) => (name, all.All(field => field.IsLazy))).ToArray();
            IsAgents |= loaded.Brain.Kinds.Any(kind => kind.Name == Name && kind.IsAgents);
            IsGrid |= loaded.Brain.Kinds.Any(kind => kind.Name == Name && kind.Grid is not null);
            IsRemembered |= loaded.RememberedKinds.Contains(Number);
        }

        public TargetIdentity? Find(ulong id) => byId.GetValueOrDefault(id);

        public TargetIdentity? Find(object item) => item is Target target ? Find(target.Id) : byItem.GetValueOrDefault(item);

        /// <summary>Finds or makes the identity of an id. An id that came only from a save has no item.</summary>
        public TargetIdentity Of(ulong id) => Find(id) ?? Add(new TargetIdentity(this, id), null);

        public TargetIdentity Add(TargetIdentity identity, object? item)
        {
            byId[identity.Id] = identity;
            if (item is not null)
            {
                ForgetItem(identity);
                byItem[identity.Item = item] = identity;
            }
            released.Add(identity);
            return identity;
        }

        public void Release(TargetIdentity identity)
        {
            identity.Uses--;
            released.Add(identity);
        }

        /// <summary>Called after a tick, so that an object which is removed and put back before then keeps its id.</summary>
        public void ForgetUnused()
        {
            foreach (var identity in released)
            {
                if (IsRemembered && identity.Uses == 0)
                {
                    lingering.Add(identity);
                }
                else
                {
                    ForgetIfUnused(identity);
                }
            }
            released.Clear();
        }

        public void ForgetLingering(Handle crowd)
        {
            foreach (var identity in lingering)
            {
                if (Native.appetite_crowd_is_remembered(crowd, Number, identity.Id, out byte isRemembered) != Status.Ok || isRemembered == 0)
                {
                    ForgetIfUnused(identity);
                }
            }
            lingering.RemoveWhere(static identity => identity.Uses > 0 || identity.Kind.Find(identity.Id) != identity);
        }

        public void Clear()
        {
            byId.Clear();
            byItem.Clear();
            released.Clear();
            lingering.Clear();
        }

        private void ForgetIfUnused(TargetIdentity identity)
        {
            if (identity.Uses == 0 && Find(identity.Id) == identity)
            {
                byId.Remove(identity.Id);
                ForgetItem(identity);
            }
        }

        /// <summary>The item may have gone on to another id, while memories keep this one.</summary>
        private void ForgetItem(TargetIdentity identity)
        {
            if (identity.Item is not null && Find(identity.Item) == identity)
            {
                byItem.Remove(identity.Item);
            }
        }
    }
}
