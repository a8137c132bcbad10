#nullable enable
using System.Collections.Generic;
using static Appetite.Native;

namespace Appetite
{
    /// <summary>An input, or a field of a kind of target.</summary>
    public sealed unsafe class InputInfo
    {
        private InputInfo(in Native.InputInfo info, in ValuesInfo values)
        {
            Name = Text(info.Name);
            Meta = OptionalText(info.Meta);
            (Low, High) = (info.Low, info.High);
            Default = info.DefaultValue;
            IsLazy = info.IsLazy != 0;
            IsShared = info.IsShared != 0;
            IsFlag = values.IsFlag != 0;
            IsWhole = values.IsWhole != 0;
            IsMeasured = values.IsMeasured != 0;
            Values = ReadTexts(values.Names, values.NameCount);
        }

        /// <summary>The input's name.</summary>
        public string Name { get; }

        /// <summary>The input's <c>meta</c>, as JSON.</summary>
        public string? Meta { get; }

        /// <summary>The low end of the range.</summary>
        public float Low { get; }

        /// <summary>The high end of the range.</summary>
        public float High { get; }

        /// <summary>The value until the game gives one.</summary>
        public float Default { get; }

        /// <summary>Whether the value is fetched only when a choice depends on it.</summary>
        public bool IsLazy { get; }

        /// <summary>Whether the whole crowd shares one value.</summary>
        public bool IsShared { get; }

        /// <summary>Whether the value is only ever 0 or 1.</summary>
        public bool IsFlag { get; }

        /// <summary>Whether the value is only ever a whole number, as a flag and a named value are too.</summary>
        public bool IsWhole { get; }

        /// <summary>Whether the crowd works the value out, so that the game cannot set it.</summary>
        public bool IsMeasured { get; }

        /// <summary>The names of the values, each of which stands for its index. Empty for a plain number.</summary>
        public IReadOnlyList<string> Values { get; }

        internal static InputInfo OfInput(Handle brain, int input)
        {
            var info = Sized<Native.InputInfo>();
            Check(appetite_brain_input(brain, input, ref info));
            var values = Sized<ValuesInfo>();
            Check(appetite_brain_input_values(brain, input, ref values));
            return new InputInfo(info, values);
        }

        internal static InputInfo OfField(Handle brain, int kind, int field)
        {
            var info = Sized<Native.InputInfo>();
            Check(appetite_brain_field(brain, kind, field, ref info));
            var values = Sized<ValuesInfo>();
            Check(appetite_brain_field_values(brain, kind, field, ref values));
            return new InputInfo(info, values);
        }
    }

    /// <summary>A kind of target.</summary>
    public sealed class KindInfo
    {
        internal KindInfo(Handle brain, int kind)
        {
            var info = Sized<Native.KindInfo>();
            Check(appetite_brain_kind(brain, kind, ref info));
            Name = Text(info.Name);
            Meta = OptionalText(info.Meta);
            IsAgents = info.IsAgents != 0;
            Capacity = info.Capacity < 0 ? null : (int)System.Math.Min(info.Capacity, int.MaxValue);
            Fields = ReadArray(info.FieldCount, field => InputInfo.OfField(brain, kind, field));
            var senses = Sized<KindSensesInfo>();
            Check(appetite_brain_kind_senses(brain, kind, ref senses));
            Sight = senses.HasSight != 0 ? new SightInfo(senses) : null;
            Forget = senses.Forget > 0 ? senses.Forget : null;
            Grid = senses.Spacing > 0 ? new GridInfo(senses) : null;
        }

        /// <summary>The kind's name.</summary>
        public string Name { get; }

        /// <summary>The kind's <c>meta</c>, as JSON.</summary>
        public string? Meta { get; }

        /// <summary>How many agents may claim one target, or null for no limit.</summary>
        public int? Capacity { get; }

        /// <summary>Whether the kind's targets are agents.</summary>
        public bool IsAgents { get; }

        /// <summary>The kind's fields, in file order.</summary>
        public IReadOnlyList<InputInfo> Fields { get; }

        /// <summary>How agents see these targets, if they know only those that they have seen or heard.</summary>
        public SightInfo? Sight { get; }

        /// <summary>How many seconds a memory lasts, if goals of this kind are memories.</summary>
        public double? Forget { get; }

        /// <summary>Where the targets are, if they are the points of a grid.</summary>
        public GridInfo? Grid { get; }
    }

    /// <summary>An action.</summary>
    public sealed unsafe class ActionInfo
    {
        internal ActionInfo(Handle brain, int action)
        {
            var info = Sized<Native.ActionInfo>();
            Check(appetite_brain_action(brain, action, ref info));
            Name = Text(info.Name);
            Meta = OptionalText(info.Meta);
            Kind = OptionalText(info.Kind);
            Steps = ReadArray(info.StepCount, step => new StepInfo(brain, action, step));
            var job = Sized<ActionJobInfo>();
            Check(appetite_brain_action_job(brain, action, ref job));
            Exits = ReadTexts(job.Exits, job.ExitCount);
            Needs = ReadArray(job.NeedCount, need => new NeedInfo(brain, action, need));
            Partner = OptionalText(job.Partner);
            IsInvited = job.IsInvited != 0;
        }

        /// <summary>The action's name.</summary>
        public string Name { get; }

        /// <summary>The action's <c>meta</c>, as JSON.</summary>
        public string? Meta { get; }

        /// <summary>The kind of the action's target, or null if the action takes none.</summary>
        public string? Kind { get; }

        /// <summary>The steps in order. Empty if the action has no <c>steps</c>.</summary>
        public IReadOnlyList<StepInfo> Steps { get; }

        /// <summary>The names of the action's exit steps, each once.</summary>
        public IReadOnlyList<string> Exits { get; }

        /// <summary>The needs, in file order.</summary>
        public IReadOnlyList<NeedInfo> Needs { get; }

        /// <summary>The action that the target is invited to.</summary>
        public string? Partner { get; }

        /// <summary>Whether the action starts only by invitation or by order.</summary>
        public bool IsInvited { get; }
    }

    /// <summary>One of an action's needs.</summary>
    public sealed class NeedInfo
    {
        internal NeedInfo(Handle brain, int action, int need)
        {
            var info = Sized<Native.NeedInfo>();
            Check(appetite_brain_need(brain, action, need, ref info));
            Label = Text(info.Label);
            Kind = Text(info.Kind);
            Count = (int)info.Count;
            Action = OptionalText(info.Action);
        }

        /// <summary>The need's key under <c>needs</c>.</summary>
        public string Label { get; }

        /// <summary>The kind of target that is picked.</summary>
        public string Kind { get; }

        /// <summary>How many are picked.</summary>
        public int Count { get; }

        /// <summary>The action that each pick is invited to.</summary>
        public string? Action { get; }
    }

    /// <summary>A step of an action.</summary>
    public sealed class StepInfo
    {
        internal StepInfo(Handle brain, int action, int step)
        {
            var info = Sized<Native.StepInfo>();
            Check(appetite_brain_step(brain, action, step, ref info));
            Name = Text(info.Name);
            Meta = OptionalText(info.Meta);
            var job = Sized<StepJobInfo>();
            Check(appetite_brain_step_job(brain, action, step, ref job));
            To = OptionalText(job.To);
            FinishesByItself = job.FinishesByItself != 0;
        }

        /// <summary>The step's name.</summary>
        public string Name { get; }

        /// <summary>The step's <c>meta</c>, as JSON.</summary>
        public string? Meta { get; }

        /// <summary>The label of the need at whose first pick the step takes place.</summary>
        public string? To { get; }

        /// <summary>Whether the step finishes by <c>seconds</c> or by <c>meet</c>.</summary>
        public bool FinishesByItself { get; }
    }

    /// <summary>A switch over several actions.</summary>
    public sealed class GroupInfo
    {
        internal GroupInfo(Handle brain, int group)
        {
            var info = Sized<Native.GroupInfo>();
            Check(appetite_brain_group(brain, group, ref info));
            Name = Text(info.Name);
            IsEnabled = info.IsEnabled != 0;
        }

        /// <summary>The group's name.</summary>
        public string Name { get; }

        /// <summary>Whether the group is on for a new agent.</summary>
        public bool IsEnabled { get; }
    }
}
