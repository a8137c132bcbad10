#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Appetite
{
    /// <summary>The words that the Inspector and the overlay share.</summary>
    internal static class ScoreText
    {
        public static string Doing(Agent agent)
        {
            if (agent.Run is not Run run) return "(no action)";
            var step = run.Step == run.Action ? "" : $": {run.Step}";
            var exit = run.ExitReason is { } reason ? $" (exit: {Names.SnakeCase(reason.ToString())})" : "";
            return Name(run.Action, run.Kind, run.TargetItem, run.TargetId) + step + exit + (agent.IsPaused ? " (paused)" : "");
        }

        /// <summary>An input's value: a named one by its name, a flag as a word, and a whole number with no decimals.</summary>
        public static string Input(Agent agent, InputInfo input)
        {
            float value = agent.Get(input.Name);
            string text = agent.GetName(input.Name)
                ?? (input.IsFlag && value is 0 or 1 ? (value == 1 ? "true" : "false")
                : input.IsWhole && value % 1 == 0 ? value.ToString("0")
                : Number(value));
            return $"{input.Name} = {text}";
        }

        /// <summary>The agent's waiting orders, first to last.</summary>
        public static IEnumerable<string> Orders(Agent agent) => agent.GetOrders().Select(order => $"Waiting: {Name(order.Action, order.Target)}");

        public static string Sight(ExplainedSight sight) =>
            $"{(sight.Unseen == null ? "Sees" : "Does not see")} {Name(sight.Kind, sight.Target)}: {sight.Because}";

        public static IEnumerable<string> Memories(Agent agent) => agent.Brain.Kinds.Where(kind => kind.Forget != null).SelectMany(
            kind => agent.GetMemories(kind.Name),
            (kind, memory) => $"Remembers {Name(kind.Name, memory.Item)}: awareness {Number(memory.Awareness)}, age {memory.Age:0.0} s");

        /// <summary>The chosen option, and then the highest scores.</summary>
        public static IEnumerable<ExplainedOption> Best(Explanation explanation, int count) =>
            explanation.Options.OrderByDescending(option => option.IsChosen).ThenByDescending(option => option.Score).Take(count);

        public static string Line(ExplainedOption option) =>
            $"{Number(option.Score)}  {Name(option.Action, option.Kind, option.Target, option.TargetId)}" + (option.Blocked == null ? "" : $" ({option.Blocked})");

        public static string Number(float number) => float.IsNaN(number) ? "-" : number.ToString("0.00");

        /// <summary>A point of a grid has no object, so it goes by its place on the ground.</summary>
        static string Name(string action, string? kind, object? target, ulong? id)
        {
            var crowd = AppetiteWorld.Crowd;
            if (kind == null || id == null || !crowd.KindOf(kind).IsGrid || crowd.GetPointPosition(kind, id.Value) is not { } point) return Name(action, target);
            // The coordinate that is off the plane is 0.
            return System.FormattableString.Invariant($"{action} ({point.X}, {point.Y + point.Z})");
        }

        static string Name(string action, object? target) => target switch
        {
            null => action,
            Object item => item != null ? $"{action} {item.name}" : action,
            _ => $"{action} {target}",
        };
    }
}
