#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using static Appetite.Native;

namespace Appetite
{
    /// <summary>One choice, with every option and every value behind it.</summary>
    public sealed unsafe class Explanation
    {
        internal Explanation(IntPtr pointer, Brain brain, Func<string, ulong, object?> itemOf)
        {
            using var handle = new Handle(pointer, appetite_explanation_free);
            var info = Sized<ExplanationInfo>();
            Check(appetite_explanation_info(handle, ref info));
            Summary = Native.Text(info.Summary);
            Text = Native.Text(info.Text);
            Json = Native.Text(info.Json);
            Options = ReadArray(info.OptionCount, index => new ExplainedOption(handle, index, itemOf));
            Measures = ExplainedMeasure.List(
                (Native.ExplainedMeasure* first, nint capacity, out nint count) => appetite_explanation_measures(handle, first, capacity, out count), itemOf);
            Sights = Array.ConvertAll(
                ReadList((Native.ExplainedSight* first, nint capacity, out nint count) => appetite_explanation_sights(handle, first, capacity, out count)),
                sight => new ExplainedSight(sight, itemOf));
            // The choice may be a waiting order, which need not be among the options.
            string? action = OptionalText(info.Action);
            object? target = brain.Actions.FirstOrDefault(known => known.Name == action)?.Kind is string kind ? itemOf(kind, info.Target) : null;
            Choice = Chosen.Of(action, target, info.Target, info.Score);
        }

        /// <summary>Why the winner won, in a sentence.</summary>
        public string Summary { get; }

        /// <summary>The summary, and a line for each option, measured input and sight.</summary>
        public string Text { get; }

        /// <summary>The explanation as <c>appetite decide --json</c> prints it.</summary>
        public string Json { get; }

        /// <summary>Null if nothing is eligible.</summary>
        public Chosen? Choice { get; }

        /// <summary>Every option: in file order, and then by target.</summary>
        public IReadOnlyList<ExplainedOption> Options { get; }

        /// <summary>The measured inputs, in file order. Only an agent in a crowd has any.</summary>
        public IReadOnlyList<ExplainedMeasure> Measures { get; }

        /// <summary>For each kind with <c>sight</c>, up to 8 of the nearest shared targets: whether each is in sight now, and why not.</summary>
        public IReadOnlyList<ExplainedSight> Sights { get; }

        /// <inheritdoc/>
        public override string ToString() => Text;
    }

    /// <summary>What was chosen.</summary>
    public sealed class Chosen
    {
        private Chosen(string action, object? target, ulong id, float score)
        {
            Action = action;
            Target = target;
            TargetId = OptionalId(id);
            Score = score;
        }

        /// <summary>The action.</summary>
        public string Action { get; }

        /// <summary>The game's object, if the action takes a target.</summary>
        public object? Target { get; }

        /// <summary>The target's id.</summary>
        public ulong? TargetId { get; }

        /// <summary>The score without commitment or luck.</summary>
        public float Score { get; }

        internal static Chosen? Of(string? action, object? target, ulong id, float score) =>
            action is null ? null : new Chosen(action, target, id, score);
    }

    /// <summary>An action, with a target if the action takes one. A number that does not apply is NaN.</summary>
    [System.Diagnostics.CodeAnalysis.SuppressMessage("Naming", "CA1716", Justification = "It is the word in every other language.")]
    public sealed unsafe class ExplainedOption
    {
        // Only the numbers are read later: the texts point into native memory.
        private readonly Native.ExplainedOption info;

        internal ExplainedOption(Handle explanation, int option, Func<string, ulong, object?> itemOf)
        {
            info = Sized<Native.ExplainedOption>();
            Check(appetite_explanation_option(explanation, option, ref info));
            Action = Text(info.Action);
            Kind = OptionalText(info.Kind);
            Target = Kind is not null && TargetId is ulong id ? itemOf(Kind, id) : null;
            Blocked = OptionalText(info.Blocked);
            Because = OptionalText(info.Because);
            Considerations = ReadArray(info.ConsiderationCount, index => new ExplainedConsideration(explanation, option, index));
            Measures = ExplainedMeasure.List(
                (Native.ExplainedMeasure* first, nint capacity, out nint count) =>
                    appetite_explanation_option_measures(explanation, option, first, capacity, out count),
                itemOf);
        }

        /// <summary>The action.</summary>
        public string Action { get; }

        /// <summary>The kind of target that the action takes.</summary>
        public string? Kind { get; }

        /// <summary>The game's object.</summary>
        public object? Target { get; }

        /// <summary>The target's id.</summary>
        public ulong? TargetId => OptionalId(info.Target);

        /// <summary>The score without commitment or luck.</summary>
        public float Score => info.Score;

        /// <summary>The score with commitment and luck. Infinite if the option is held.</summary>
        public float Competes => info.Competes;

        /// <summary>Only options of the highest priority compete.</summary>
        public float Priority => info.Priority;

        /// <summary>Multiplies the considerations' combined score.</summary>
        public float Weight => info.Weight;

        /// <summary>The share of draws that the option would win, if <c>variety</c> has it in the pool.</summary>
        public float Chance => info.Chance;

        /// <summary>Whether the option wins.</summary>
        public bool IsChosen => info.IsChosen != 0;

        /// <summary>Whether the agent is running the option.</summary>
        public bool IsRunning => info.IsRunning != 0;

        /// <summary>Whether the option is running and held.</summary>
        public bool IsHeld => info.IsHeld != 0;

        /// <summary>What keeps the option from being chosen, as a word such as "cooldown".</summary>
        public string? Blocked { get; }

        /// <summary>What keeps the option from being chosen, as a sentence.</summary>
        public string? Because { get; }

        /// <summary>What the score is made of.</summary>
        public IReadOnlyList<ExplainedConsideration> Considerations { get; }

        /// <summary>The measured fields of the target that the option reads.</summary>
        public IReadOnlyList<ExplainedMeasure> Measures { get; }
    }

    /// <summary>The value that one consideration read, and the score that it gave.</summary>
    public sealed class ExplainedConsideration
    {
        internal ExplainedConsideration(Handle explanation, int option, int consideration)
        {
            var info = Sized<Native.ExplainedConsideration>();
            Check(appetite_explanation_consideration(explanation, option, consideration, ref info));
            Label = Text(info.Label);
            Value = info.Value;
            X = info.X;
            Score = info.Score;
        }

        /// <summary>The consideration's name in the brain.</summary>
        public string Label { get; }

        /// <summary>In the game's units.</summary>
        public float Value { get; }

        /// <summary>The value's place within its range, from 0 to 1.</summary>
        public float X { get; }

        /// <summary>What the curve gives for <see cref="X"/>.</summary>
        public float Score { get; }
    }
}
