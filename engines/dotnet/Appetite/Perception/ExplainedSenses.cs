#nullable enable
using System;
using System.Collections.Generic;
using static Appetite.Native;

namespace Appetite
{
    /// <summary>Whether an agent would see a shared target if it looked now.</summary>
    public sealed class ExplainedSight
    {
        private readonly string text;

        internal ExplainedSight(in Native.ExplainedSight sight, Func<string, ulong, object?> itemOf)
        {
            Kind = Text(sight.Kind);
            TargetId = sight.Target;
            Target = itemOf(Kind, TargetId);
            Distance = sight.Distance;
            Unseen = OptionalText(sight.Unseen);
            Because = Text(sight.Because);
            text = Text(sight.Text);
        }

        /// <summary>The target's kind.</summary>
        public string Kind { get; }

        /// <summary>The game's object.</summary>
        public object? Target { get; }

        /// <summary>The target's id.</summary>
        public ulong TargetId { get; }

        /// <summary>To where the target truly is.</summary>
        public float Distance { get; }

        /// <summary>Null if the target is in sight. Otherwise why not, as a word: "too_far", "outside_cone" or "when".</summary>
        public string? Unseen { get; }

        /// <summary>The same in words. For a target in sight: how soon the agent is fully aware of it.</summary>
        public string Because { get; }

        /// <summary>All of this in a sentence.</summary>
        public override string ToString() => text;
    }

    /// <summary>A measured input or field.</summary>
    public sealed unsafe class ExplainedMeasure
    {
        private readonly string text;

        private ExplainedMeasure(in Native.ExplainedMeasure measure, Func<string, ulong, object?> itemOf)
        {
            Name = Text(measure.Name);
            Over = Text(measure.Over);
            Value = measure.Value;
            Count = (int)measure.Count;
            text = Text(measure.Text);
            var first = measure.Contributors;
            Contributors = ReadArray(measure.ContributorCount, index => (itemOf(Over, first[index].Target), first[index].Target, first[index].Term));
        }

        /// <summary>The name of the input or the field.</summary>
        public string Name { get; }

        /// <summary>The kind that it is measured over.</summary>
        public string Over { get; }

        /// <summary>What it comes to.</summary>
        public float Value { get; }

        /// <summary>How many targets count.</summary>
        public int Count { get; }

        /// <summary>Up to three targets that contribute most, each with its term, the greatest contribution first.</summary>
        public IReadOnlyList<(object? Target, ulong TargetId, float Term)> Contributors { get; }

        /// <summary>All of this in a sentence.</summary>
        public override string ToString() => text;

        internal static ExplainedMeasure[] List(Lister<Native.ExplainedMeasure> list, Func<string, ulong, object?> itemOf) =>
            Array.ConvertAll(ReadList(list), measure => new ExplainedMeasure(measure, itemOf));
    }
}
