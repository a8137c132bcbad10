#nullable enable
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

        public Kind(string name, uint number)
        {
            Name = name;
            Number = number;
        }

        public string Name { get; }

        public uint Number { get; }

        /// <summary>The kind's fields in all the crowd's brains. A field counts as lazy only if every brain that has it says so.</summary>
        public (uint Name, bool IsLazy)[] Fields { get; private set; } = System.Array.Empty<(uint, bool)>();

        public bool IsAgents { get; private set; }

        public Dictionary<ulong, TargetIdentity>.ValueCollection Identities => byId.Values;

        public void RefreshFields(IEnumerable<LoadedBrain> brains)
        {
            Fields = System.Array.Empty<(uint, bool)>();
            IsAgents = false;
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
                if (identity.Item is not null)
                {
                    byItem.Remove(identity.Item);
                }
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
                if (identity.Uses == 0 && byId.Remove(identity.Id) && identity.Item is not null && Find(identity.Item) == identity)
                {
                    byItem.Remove(identity.Item);
                }
            }
            released.Clear();
        }

        public void Clear()
        {
            byId.Clear();
            byItem.Clear();
            released.Clear();
        }
    }
}
