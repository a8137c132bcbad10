#nullable enable
using System.Collections.Generic;
using System.Linq;

namespace Appetite
{
    /// <summary>What a crowd knows of one kind of target: which object each id stands for, and which fields there are.</summary>
    internal sealed class Kind
    {
        private readonly Dictionary<ulong, Subject> byId = new();
        private readonly Dictionary<object, Subject> byItem = new(Sameness.Instance);
        private readonly List<Subject> released = new();

        public Kind(string name, uint number) => (Name, Number) = (name, number);

        public string Name { get; }

        public uint Number { get; }

        /// <summary>Of all the crowd's brains. A field is lazy if it is so in each that has it.</summary>
        public (uint Name, bool IsLazy)[] Fields { get; private set; } = System.Array.Empty<(uint, bool)>();

        public bool IsAgents { get; private set; }

        public Dictionary<ulong, Subject>.ValueCollection Subjects => byId.Values;

        public void Survey(IEnumerable<Mind> minds)
        {
            Fields = System.Array.Empty<(uint, bool)>();
            IsAgents = false;
            foreach (var mind in minds)
            {
                Include(mind);
            }
        }

        public void Include(Mind mind)
        {
            Fields = Fields.Concat(mind.Fields.Where(it => it.Kind == Number).Select(it => (Name: it.Field, it.IsLazy)))
                .GroupBy(it => it.Name, (field, all) => (field, all.All(it => it.IsLazy))).ToArray();
            IsAgents |= mind.Brain.Kinds.Any(kind => kind.Name == Name && kind.IsAgents);
        }

        public Subject? Find(ulong id) => byId.GetValueOrDefault(id);

        public Subject? Find(object item) => item is Target target ? Find(target.Id) : byItem.GetValueOrDefault(item);

        /// <summary>The subject of an id. One that only a save has told of has no item.</summary>
        public Subject Of(ulong id) => Find(id) ?? Add(new Subject(this, id), null);

        public Subject Add(Subject subject, object? item)
        {
            byId[subject.Id] = subject;
            if (item is not null)
            {
                if (subject.Item is not null)
                {
                    byItem.Remove(subject.Item);
                }
                byItem[subject.Item = item] = subject;
            }
            released.Add(subject);
            return subject;
        }

        public void Release(Subject subject)
        {
            subject.Uses--;
            released.Add(subject);
        }

        /// <summary>Called after a tick, so that an object which is removed and put back before then keeps its id.</summary>
        public void ForgetUnused()
        {
            foreach (var subject in released)
            {
                if (subject.Uses == 0 && byId.Remove(subject.Id) && subject.Item is not null && Find(subject.Item) == subject)
                {
                    byItem.Remove(subject.Item);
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

    /// <summary>One thing of one kind. It has the same id for everybody, since claims are counted by id.</summary>
    internal sealed class Subject
    {
        public Subject(Kind kind, ulong id) => (Kind, Id) = (kind, id);

        public Kind Kind { get; }

        public ulong Id { get; }

        public object? Item { get; set; }

        public Target? Shared { get; set; }

        /// <summary>How many targets, goals and runs refer to it.</summary>
        public int Uses { get; set; }
    }
}
