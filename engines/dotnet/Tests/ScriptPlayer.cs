using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Text.RegularExpressions;

namespace Appetite.Tests
{
    /// <summary>Plays the lines of a handler script through the public API, as the handler of every agent.</summary>
    internal sealed class ScriptPlayer : IActionHandler
    {
        public const string Folder = "engines/scripts";
        private const int Many = 100;

        private readonly Crowd crowd;
        private readonly List<(ulong Agent, string Text)> calls = new();
        private readonly Dictionary<ulong, Run> lastRuns = new();
        private readonly Dictionary<ulong, string> loops = new();
        private readonly Dictionary<(ulong Agent, string Kind), (Goal[] Goals, bool KeepsPursued)> goalLists = new();
        private string brain = "";
        private byte[] save = Array.Empty<byte>();

        public ScriptPlayer(Crowd crowd) => this.crowd = crowd;

        /// <summary>Returns the lines of calls that follow this line in a script.</summary>
        public string[] Play(string line)
        {
            string[] words = line.Split(' ');
            ulong Id(int place) => ulong.Parse(words[place], CultureInfo.InvariantCulture);
            float Number(int place) => float.Parse(words[place], CultureInfo.InvariantCulture);
            Agent Agent() => crowd.FindAgent(Id(1))!;
            Goal GoalAt(int place) => new(Id(place)) { Id = Id(place), Position = new Vector3(Id(place), 0, 0) };
            switch (words[0])
            {
                case "brain": brain = crowd.AddBrain(Brain.Load(Path.Combine(Folder, words[1]))); break;
                case "reload": crowd.Reload(Brain.Load(Path.Combine(Folder, words[1]))); break;
                case "spawn": crowd.Spawn(brain, id: Id(1)).AddHandler(this); break;
                case "despawn": Agent().Dispose(); break;
                case "set": Agent().Set(words[2], Number(3)); break;
                case "target": crowd.AddTarget(words[1], Id(2), Id(2)).SetPosition(new Vector3(Id(2), 0, 0)); break;
                case "remove": crowd.FindTarget(words[1], Id(2))!.Dispose(); break;
                case "goals": goalLists[(Id(1), words[2])] = (Enumerable.Range(4, words.Length - 4).Select(GoalAt).ToArray(), words[3] == "keep"); break;
                case "done": lastRuns[Id(1)].Done(); break;
                case "fail": lastRuns[Id(1)].Fail(); break;
                case "order": Agent().Order(words[2]); break;
                case "cancel": Agent().Cancel(); break;
                case "pause" or "unpause": Agent().IsPaused = words[0] == "pause"; break;
                case "loop": loops[Id(1)] = words[2]; break;
                case "save": save = crowd.Save().ToBytes(); break;
                case "load": crowd.Load(Save.FromBytes(save)); break;
                case "frame": return Frame(double.Parse(words[1], CultureInfo.InvariantCulture));
                default: throw new NotSupportedException($"there is no command {words[0]}");
            }
            return Array.Empty<string>();
        }

        public void OnActionStart(Run run) =>
            Record(run, $"start {run.Action} {run.TargetId as object ?? "-"} {run.Step}{(run.IsResumed ? " resumed" : "")}");

        public void OnActionUpdate(Run run, float deltaTime) => Record(run, $"update {run.Step} {Math.Round(run.StepElapsed * 1000)}");

        public void OnActionEnd(Run run, Reason reason)
        {
            Record(run, $"end {run.Action} {Regex.Replace(reason.ToString(), "(?<=.)[A-Z]", "_$0").ToLowerInvariant()}");
            if (run.Agent.IsAlive && loops.TryGetValue(run.Agent.Id, out string? action))
            {
                run.Agent.Order(action);
            }
        }

        private void Record(Run run, string text)
        {
            calls.Add((run.Agent.Id, text));
            lastRuns[run.Agent.Id] = run;
        }

        private string[] Frame(double seconds)
        {
            foreach (var ((agent, kind), (goals, keepsPursued)) in goalLists)
            {
                crowd.FindAgent(agent)?.SetGoals(kind, goals, keepsPursued);
            }
            crowd.Tick(seconds);
            string[] lines = calls.OrderBy(call => call.Agent).Select(call => $"> {call.Agent} {call.Text}").ToArray();
            calls.Clear();
            return lines.Length >= Many ? new[] { "> many" } : lines;
        }
    }
}
