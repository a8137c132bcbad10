using System;
using System.Globalization;
using System.IO;
using System.Linq;
using static Appetite.Tests.Check;

namespace Appetite.Tests
{
    /// <summary>The core's named cases, compared as its own cases.rs compares them.</summary>
    internal static class ConformanceTests
    {
        /// <summary>The variable names another folder of cases to try.</summary>
        private static string Folder => Environment.GetEnvironmentVariable("APPETITE_CASES") ?? "crates/appetite/tests/cases";

        public static void EveryCaseGetsTheAnswersThatItWants()
        {
            string[] wants = Directory.GetFiles(Folder, "want.jsonl", SearchOption.AllDirectories);
            That(wants.Length > 0, "no case was found");
            Equal("", string.Join("\n", wants.Select(want => Play(Path.GetDirectoryName(want))).OfType<string>()));
            Console.WriteLine($"{wants.Length} conformance cases");
        }

        private static string? Play(string folder)
        {
            using var fixture = new Fixture();
            var player = new CasePlayer(fixture, folder);
            string[] script = Lines(folder, "script.jsonl"), wants = Lines(folder, "want.jsonl");
            Equal(wants.Length, script.Length);
            foreach (var (command, want) in script.Zip(wants, (command, want) => (command, Json.Parse(want))))
            {
                try
                {
                    Compare(player, Json.Parse(command), want);
                    Equal("", fixture.TakeErrors());
                }
                catch (Exception error)
                {
                    return $"{folder}: {command}: {error.Message}";
                }
            }
            return null;
        }

        private static string[] Lines(string folder, string name) =>
            File.ReadLines(Path.Combine(folder, name)).Where(line => line.Trim() is { Length: > 0 } text && text[0] != '#').ToArray();

        private static void Compare(CasePlayer player, Json command, Json want)
        {
            if (want["error"].Exists)
            {
                Throws<AppetiteException>(() => player.Play(command));
                Equal(0, player.Events.Count);
                return;
            }
            object? answer = player.Play(command);
            if (answer is Explanation explanation)
            {
                Compare(player.AgentOf(command)!, explanation, want);
                return;
            }
            Equal(want["turns"].Exists ? (int)want["turns"].Id : null, (answer as TickReport?)?.Turns);
            That(answer is null || player.Events.SkipWhile(it => it.Name != "start").All(it => it.Name == "start"), "a start comes before an end");
            Equal(want["events"].Items.Count, player.Events.Count);
            var wanted = want["events"].Items.OrderBy(it => it["agent"].Id);
            foreach (var (it, (name, run, reason)) in wanted.Zip(player.Events.OrderBy(it => it.Run.Agent.Id), ValueTuple.Create))
            {
                Equal((it["event"].Text, it["agent"].Id, it["action"].Text, it["ticket"].Exists ? it["ticket"].Id : 0), (name, run.Agent.Id, run.Action, run.Ticket));
                Equal((it["step"].Text ?? it["action"].Text, CasePlayer.Item(it["target"])), (run.Step, CasePlayer.ItemOf(run.Agent, run.Kind, run.Target, run.TargetId)));
                Equal(it["reason"].Text?.Replace("_", ""), reason?.ToString().ToLowerInvariant());
                Equal(it["resumed"].Exists, name == "start" && run.IsResumed);
                Near(it["score"].Number, name == "start" ? run.Score : float.NaN);
                Equal(it["leader"].Text, name == "start" ? run.Leader?.Id.ToString(CultureInfo.InvariantCulture) : null);
                if (CasePlayer.Vector(it["position"]) is { } position)
                {
                    Equal(position, run.DestinationPosition ?? run.TargetPosition);
                }
                foreach (var (label, picks) in it["needs"].Members)
                {
                    That(picks.Items.Select(pick => pick.Id).SequenceEqual(run.GetPicks(label).Select(pick => pick.Id)), $"the picks of {label} differ");
                }
            }
        }

        private static void Compare(Agent agent, Explanation got, Json want)
        {
            string? kind = got.Options.FirstOrDefault(option => option.Action == got.Choice?.Action)?.Kind;
            Equal(want["choice"]["action"].Text, got.Choice?.Action);
            Equal(CasePlayer.Item(want["choice"]["target"]), CasePlayer.ItemOf(agent, kind, got.Choice?.Target, got.Choice?.TargetId));
            Equal(want["options"].Items.Count, got.Options.Count);
            foreach (var (it, option) in want["options"].Items.Zip(got.Options, ValueTuple.Create))
            {
                Equal((it["action"].Text, it["blocked"].Text), (option.Action, option.Blocked));
                Equal(CasePlayer.Item(it["target"]), CasePlayer.ItemOf(agent, option.Kind, option.Target, option.TargetId));
                Near(it["score"].Number, option.Score);
            }
        }

        private static void Near(double want, double got) =>
            That(want.Equals(got) || Math.Abs(want - got) <= 1e-4 * Math.Max(Math.Abs(want), 1), $"want the score {want}, got {got}");
    }
}
