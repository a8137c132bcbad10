#nullable enable
using System.Collections.Generic;
using static Appetite.Native;

namespace Appetite
{
    /// <summary>The numbers that stand for fields' named values. They are read ahead, since the native crowd answers nothing during a tick.</summary>
    internal sealed class FieldValues
    {
        private readonly Dictionary<(string Key, string Name), float> numbers = new();

        /// <summary>Set whenever the crowd's brains change, which may renumber the values.</summary>
        public bool IsStale { get; set; }

        /// <summary>The brain that a lazy value is being fetched for. The answer goes by that brain's own list, and not by the crowd's.</summary>
        public LoadedBrain? Asker { get; set; }

        public void Refresh(Handle crowd, Names names, Dictionary<string, LoadedBrain>.ValueCollection brains)
        {
            if (!IsStale)
            {
                return;
            }
            numbers.Clear();
            foreach (var loaded in brains)
            {
                foreach (var kind in loaded.Brain.Kinds)
                {
                    Add(crowd, names, kind);
                }
            }
            IsStale = false;
        }

        /// <summary>The key is a sensor's for "kind.field".</summary>
        public float NumberOf(string key, string name) =>
            Asker is not null ? Asker.NumberOf(key, name)
            : numbers.TryGetValue((key, name), out float number) ? number
            : throw new AppetiteException(Status.Refused, $"`{name}` is not among the `values` of the field `{key.ToLowerInvariant()}`");

        private void Add(Handle crowd, Names names, KindInfo kind)
        {
            foreach (var field in kind.Fields)
            {
                foreach (string name in field.Values)
                {
                    Check(appetite_crowd_field_value(crowd, names[kind.Name], names[field.Name], Utf8(name), out float number));
                    numbers[(SenseMember.KeyOf($"{kind.Name}.{field.Name}"), name)] = number;
                }
            }
        }
    }
}
