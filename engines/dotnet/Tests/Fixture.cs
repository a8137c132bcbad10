using System;
using System.Collections.Generic;
using System.IO;

namespace Appetite.Tests
{
    /// <summary>A crowd that notes its events and errors, and a folder to write in.</summary>
    internal sealed class Fixture : IDisposable
    {
        public const string Eater = @"
            name = 'eater'
            decide.interval = 1
            inputs.hunger = [0, 100]
            targets.food.fields.taste = { range = [0, 1], default = 1 }
            actions.idle.weight = 0.1
            [actions.eat]
            target = 'food'
            claim = true
            consider.hunger = 'rising'
            consider.'target.taste' = 'rising'
            steps = ['walk', { name = 'chew', meta.sound = 'crunch' }]
            meta.color = 'red'";

        private readonly List<string> events = new(), errors = new(), warnings = new();
        private readonly DirectoryInfo folder = Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), Path.GetRandomFileName()));

        public Fixture()
        {
            Crowd.Log = error => errors.Add(error.Message);
            Crowd.Warn = warnings.Add;
            Crowd.StepStarted += run => events.Add($"{run.Agent.Id} {run.Step} {run.Target}".Trim());
            Crowd.ActionEnded += (run, reason) => events.Add($"{run.Agent.Id} {reason} {run.Payload}".Trim());
        }

        public Crowd Crowd { get; } = new();

        public Agent Spawn(object? actor = null, string toml = Eater, ulong? id = null)
        {
            using var brain = Brain.Parse(toml);
            return Crowd.Spawn(Crowd.HasBrain(brain.Name) ? brain.Name : Crowd.AddBrain(brain), actor, id);
        }

        /// <summary>Ticks, and tells what has happened since it last told.</summary>
        public string Tick(double seconds = 1)
        {
            Crowd.Tick(seconds);
            return TakeEvents();
        }

        public string TakeEvents() => Take(events);

        public string TakeErrors() => Take(errors);

        public string TakeWarnings() => Take(warnings);

        public string PathOf(string name) => Path.Combine(folder.FullName, name);

        public string Write(string name, string text)
        {
            Directory.CreateDirectory(Path.GetDirectoryName(PathOf(name)));
            File.WriteAllText(PathOf(name), text);
            return PathOf(name);
        }

        public void Dispose()
        {
            Crowd.Dispose();
            folder.Delete(recursive: true);
        }

        private static string Take(List<string> lines)
        {
            string text = string.Join(", ", lines);
            lines.Clear();
            return text;
        }
    }
}
