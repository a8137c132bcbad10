#nullable enable
using System.Collections.Generic;
using System.Linq;
using static Appetite.Native;

namespace Appetite
{
    /// <summary>Finds the names that a game uses and no brain declares.</summary>
    internal sealed class NameChecker
    {
        private readonly HashSet<(string Name, bool IsKind)> seen = new();
        private readonly List<(string Name, Sort Sort, string User)> waiting = new();

        public bool HasWork => waiting.Count > 0;

        /// <summary>Queues a name to be checked, once. For a sensor, the sort only says where to look for the nearest known name.</summary>
        public void Add(string name, Sort sort, string user)
        {
            if (seen.Add((name, sort == Sort.Kind)))
            {
                waiting.Add((name, sort, user));
            }
        }

        public string[] TakeWarnings(Handle crowd, Names names, IEnumerable<LoadedBrain> brains)
        {
            // An object may be both an actor and a target, so a sensor may name an input or a field.
            var keys = brains.SelectMany(loaded => loaded.Inputs.Select(input => input.Key)
                .Concat(loaded.Fields.Select(field => names.KeyOf(field.Field))).Concat(loaded.LazyKeys.Values)).ToHashSet();
            string[] warnings = (
                from use in waiting
                let mistake = use.Sort == Sort.Kind ? Refusal(crowd, Sort.Kind, use.Name)
                    : keys.Contains(SenseMember.KeyOf(use.Name)) ? null
                    : IsMeasured(brains, use.Name) ? $"`{Names.SnakeCase(use.Name)}` is measured: the crowd works it out, so no sensor is read"
                    : Mistake(crowd, use.Sort, use.Name)
                where mistake is not null
                select $"{use.User} has no effect yet: {mistake}").ToArray();
            waiting.Clear();
            return warnings;
        }

        private static bool IsMeasured(IEnumerable<LoadedBrain> brains, string name) => brains
            .SelectMany(loaded => loaded.Brain.Inputs.Concat(loaded.Brain.Kinds.SelectMany(kind => kind.Fields)))
            .Any(value => value.IsMeasured && SenseMember.KeyOf(value.Name) == SenseMember.KeyOf(name.Split('.').Last()));

        private static string? Mistake(Handle crowd, Sort sort, string name)
        {
            string[] parts = Names.SnakeCase(name).Split('.', 2);
            return parts.Length == 1
                ? Refusal(crowd, sort, parts[0])
                : Refusal(crowd, Sort.Kind, parts[0]) ?? Refusal(crowd, Sort.Field, parts[1]) ?? $"`{name}` is no lazy field";
        }

        /// <summary>The native crowd's error for an unknown name, which suggests the nearest known name.</summary>
        private static string? Refusal(Handle crowd, Sort sort, string name) =>
            appetite_crowd_find(crowd, sort, Utf8(name), out _) == Status.Ok ? null : Text(appetite_last_error());
    }
}
