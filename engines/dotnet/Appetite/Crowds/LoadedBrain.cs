#nullable enable
using System.Collections.Generic;
using System.Linq;

namespace Appetite
{
    /// <summary>A brain of a crowd, with the tables that ticks and runs look things up in.</summary>
    internal sealed class LoadedBrain
    {
        public LoadedBrain(Brain brain, Names names)
        {
            Brain = brain;
            Actions = brain.Actions.ToDictionary(action => action.Name);
            Inputs = brain.Inputs.Select(input => (names[input.Name], SenseMember.KeyOf(input.Name), input)).ToArray();
            Fields = brain.Kinds
                .SelectMany(kind => kind.Fields, (kind, field) => (Kind: names[kind.Name], Field: names[field.Name], field.IsLazy))
                .ToArray();
            LazyKeys = Fields.Where(field => field.IsLazy)
                .ToDictionary(field => FieldId(field.Kind, field.Field), field => $"{names.KeyOf(field.Kind)}.{names.KeyOf(field.Field)}");
            HasLazyValues = LazyKeys.Count > 0 || brain.Inputs.Any(input => input.IsLazy);
        }

        public Brain Brain { get; }

        public Dictionary<string, ActionInfo> Actions { get; }

        public (uint Name, string Key, InputInfo Info)[] Inputs { get; }

        public (uint Kind, uint Field, bool IsLazy)[] Fields { get; }

        /// <summary>The key of an agent's sensor for each lazy field, by <see cref="FieldId"/>.</summary>
        public Dictionary<ulong, string> LazyKeys { get; }

        public bool HasLazyValues { get; }

        public static ulong FieldId(uint kind, uint field) => ((ulong)kind << 32) | field;
    }
}
