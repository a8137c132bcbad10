#nullable enable
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Globalization;

namespace Appetite
{
    /// <summary>The named value that each member of an enum stands for. It goes by name, so that either list may be reordered.</summary>
    internal static class EnumNames
    {
        private static readonly ConcurrentDictionary<Type, IReadOnlyDictionary<long, string>> Tables = new();

        public static IReadOnlyDictionary<long, string> Of(Type type) => Tables.GetOrAdd(type, type =>
        {
            var names = new Dictionary<long, string>();
            foreach (Enum member in Enum.GetValues(type))
            {
                names[NumberOf(member)] = Names.SnakeCase(member.ToString());
            }
            return names;
        });

        public static string Of(Enum member) => Find(Of(member.GetType()), NumberOf(member));

        /// <summary>A number that is no member gives its digits, which are refused as any unknown name is.</summary>
        public static string Find(IReadOnlyDictionary<long, string> names, long number) =>
            names.GetValueOrDefault(number) ?? number.ToString(CultureInfo.InvariantCulture);

        private static long NumberOf(Enum member) => Convert.ToInt64(member, CultureInfo.InvariantCulture);
    }
}
