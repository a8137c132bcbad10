#nullable enable
using System.Collections.Generic;
using System.Text.RegularExpressions;
using static Appetite.Native;

namespace Appetite
{
    /// <summary>A crowd's names, as text and as numbers. The native library is asked for each name once.</summary>
    internal sealed class Names
    {
        private readonly Handle crowd;
        private readonly Dictionary<string, uint> numbers = new();
        private readonly Dictionary<uint, (string Text, string Key)> texts = new();

        public Names(Handle crowd) => this.crowd = crowd;

        public uint this[string text]
        {
            get
            {
                if (!numbers.TryGetValue(text, out uint number))
                {
                    Check(appetite_crowd_find(crowd, Sort.Any, Utf8(text), out number));
                    numbers.Add(text, number);
                }
                return number;
            }
        }

        public string this[uint number] => Lookup(number).Text;

        /// <summary>A name of C#'s as a brain would spell it: `HoldFire` is `hold_fire`.</summary>
        public static string SnakeCase(string name) => Regex.Replace(name, "(?<=[a-z0-9])[A-Z]", "_$0").ToLowerInvariant();

        /// <summary>The key of the sensors for this name.</summary>
        public string KeyOf(uint number) => Lookup(number).Key;

        /// <summary>Writes fields as the native library takes them, into two arrays that have room.</summary>
        public unsafe void Flatten(IReadOnlyDictionary<string, float>? fields, uint* names, float* values)
        {
            if (fields is null)
            {
                return;
            }
            foreach (var field in fields)
            {
                *names++ = this[field.Key];
                *values++ = field.Value;
            }
        }

        private (string Text, string Key) Lookup(uint number)
        {
            if (!texts.TryGetValue(number, out var name))
            {
                string text = Text(appetite_crowd_spell(crowd, number));
                texts.Add(number, name = (text, SenseMember.KeyOf(text)));
            }
            return name;
        }
    }
}
