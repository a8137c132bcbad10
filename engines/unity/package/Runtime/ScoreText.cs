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
            return Name(run.Action, run.TargetItem) + step + exit + (agent.IsPaused ? " (paused)" : "");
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

        /// <summary>The chosen option, and then the highest scores.</summary>
        public static IEnumerable<ExplainedOption> Best(Explanation explanation, int count) =>
            explanation.Options.OrderByDescending(option => option.IsChosen).ThenByDescending(option => option.Score).Take(count);

        public static string Line(ExplainedOption option) =>
            $"{Number(option.Score)}  {Name(option.Action, option.Target)}" + (option.Blocked == null ? "" : $" ({option.Blocked})");

        public static string Number(float number) => float.IsNaN(number) ? "-" : number.ToString("0.00");

        static string Name(string action, object? target) => target switch
        {
            null => action,
            Object item => item != null ? $"{action} {item.name}" : action,
            _ => $"{action} {target}",
        };
    }
}
