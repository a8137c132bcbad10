#nullable enable
using System.Collections.Generic;
using System.Linq;

namespace Appetite
{
    /// <summary>A brain of a crowd, with the tables that ticks and runs look things up in.</summary>
    internal sealed class LoadedBrain
    {
        private readonly Dictionary<(string Key, string Name), float> numbers = new();

        public LoadedBrain(Brain brain, Names names)
        {
            Brain = brain;
            Actions = brain.Actions.ToDictionary(action => action.Name);
            Inputs = brain.Inputs.Where(input => !input.IsMeasured).Select(input => (names[input.Name], SenseMember.KeyOf(input.Name), input)).ToArray();
            Fields = brain.Kinds
                .SelectMany(kind => kind.Fields.Where(field => !field.IsMeasured), (kind, field) => (Kind: names[kind.Name], Field: names[field.Name], field.IsLazy))
                .ToArray();
            LazyKeys = Fields.Where(field => field.IsLazy)
                .ToDictionary(field => FieldId(field.Kind, field.Field), field => $"{names.KeyOf(field.Kind)}.{names.KeyOf(field.Field)}");
            RememberedKinds = brain.Kinds.Where(kind => kind.Forget is not null).Select(kind => names[kind.Name]).ToHashSet();
            HasLazyValues = LazyKeys.Count > 0 || brain.Inputs.Any(input => input.IsLazy);
            var fields = brain.Kinds.SelectMany(kind => kind.Fields, (kind, field) => (Name: $"{kind.Name}.{field.Name}", field.Values));
            foreach (var (name, values) in brain.Inputs.Select(input => (input.Name, input.Values)).Concat(fields))
            {
                for (int index = 0; index < values.Count; index++)
                {
                    numbers[(SenseMember.KeyOf(name), values[index])] = index;
                }
            }
        }

        public Brain Brain { get; }

        public Dictionary<string, ActionInfo> Actions { get; }

        /// <summary>This and <see cref="Fields"/> have what a game can set, and so nothing that is measured.</summary>
        public (uint Name, string Key, InputInfo Info)[] Inputs { get; }

        public (uint Kind, uint Field, bool IsLazy)[] Fields { get; }

        /// <summary>The key of an agent's sensor for each lazy field, by <see cref="FieldId"/>.</summary>
        public Dictionary<ulong, string> LazyKeys { get; }

        /// <summary>The kinds whose goals are memories.</summary>
        public HashSet<uint> RememberedKinds { get; }

        public bool HasLazyValues { get; }

        public static ulong FieldId(uint kind, uint field) => ((ulong)kind << 32) | field;

        /// <summary>The number that stands for a named value in this brain. The key is a sensor's, for an input or for "kind.field".</summary>
        public float NumberOf(string key, string name) => numbers.TryGetValue((key, name), out float number) ? number
            : throw new AppetiteException(Status.Refused, $"`{name}` is not among the `values` that the brain \"{Brain.Name}\" gives `{key.ToLowerInvariant()}`");
    }
}
