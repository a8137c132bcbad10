using System;
using System.Collections.Generic;
using System.Linq;
using static Appetite.Tests.Check;

namespace Appetite.Tests
{
    internal static class BrainTests
    {
        public static void FilesOfOneNameDoNotCollide(Fixture fixture)
        {
            string cat = fixture.Write("cat/brain.toml", "actions.purr = {}"), dog = fixture.Write("dog/brain.toml", "actions.bark = {}");
            Array.ForEach(new[] { cat, dog, cat }, path => fixture.Crowd.Spawn(fixture.Crowd.LoadBrain(path)));
            Equal("purr bark purr", string.Join(' ', fixture.Crowd.Agents.Select(agent => agent.Explain().Choice!.Action)));
        }

        public static void AnEditIsFollowedAndABrokenOneReported(Fixture fixture)
        {
            fixture.Write("base.toml", "actions.purr = {}");
            var agent = fixture.Crowd.Spawn(fixture.Crowd.LoadBrain(fixture.Write("cat.toml", "include = ['base.toml']")));
            fixture.Tick();
            fixture.Write("base.toml", "\nactions.purr.wieght = 1");
            Holds("base.toml:2", Await(fixture, fixture.TakeErrors));
            Equal("purr", agent.Run?.Action);
            fixture.TakeEvents();
            fixture.Write("base.toml", "actions.hiss = {}");
            Equal("1 Reloaded, 1 hiss", Await(fixture, fixture.TakeEvents));
        }

        public static void AResolverServesPackedFiles(Fixture fixture)
        {
            var files = new Dictionary<string, string> { ["pets/cat.toml"] = "include = ['bäse.toml']", ["pets/bäse.toml"] = "actions.purr = {}" };
            fixture.Crowd.Spawn(fixture.Crowd.LoadBrain("pets/cat.toml", files.GetValueOrDefault));
            Equal("1 purr", fixture.Tick());
            string? reloaded = null;
            fixture.Crowd.BrainReloaded += name => reloaded = name;
            files["pets/bäse.toml"] = "actions.hiss = {}";
            fixture.Crowd.ReloadBrains();
            Equal(("1 Reloaded, 1 hiss", "pets:cat.toml"), (fixture.Tick(), reloaded));
            Refuses(Status.BadBrain, () => Brain.Parse("include = ['gone.toml']", "cat.toml"));
            Throws<FormatException>(() => Brain.Parse("include = ['gone.toml']", "cat.toml", _ => throw new FormatException()));
        }

        public static void ABrainDescribesItselfAndTakesALayer()
        {
            using var brain = Brain.Parse(Fixture.Eater);
            Equal(("eater", 1.0, 100f, "taste"), (brain.Name, brain.Interval, brain.Inputs[0].High, brain.Kinds[0].Fields[0].Name));
            Equal(("food", "chew"), (brain.Actions[1].Kind, brain.Actions[1].Steps[1].Name));
            using var layered = brain.WithLayer("actions.nap = {}");
            Equal("nap", Brain.Parse(layered.Toml).Decide(new Situation())!.Action);
            brain.Dispose();
            Throws<ObjectDisposedException>(() => brain.Decide(new Situation()));
        }

        public static void ABrainAloneDecidesAndExplains()
        {
            using var brain = Brain.Parse(Fixture.Eater);
            var situation = new Situation { Inputs = { ["hunger"] = 50 } };
            situation.AddTarget("food", "bun", fields: new Dictionary<string, float> { ["taste"] = 0.5f });
            situation.AddTarget("food", "pie");
            Equal(("pie", 0.5f), (brain.Decide(situation)!.Target as string, brain.Decide(situation)!.Score));
            (situation.Running, situation.RunningTarget) = ("eat", "bun");
            var running = brain.Explain(situation).Options.Single(option => option.IsRunning);
            Equal(("bun", 50f), (running.Target as string, running.Considerations[0].Value));
            situation.Switches["eat"] = situation.Switches["idle"] = false;
            That(brain.Decide(situation) is null);
        }

        public static void ASharedInputReachesEverybodyOnAnyThreads(Fixture fixture)
        {
            fixture.Crowd.UseThreads(2);
            fixture.Spawn(null, "inputs.rain = { range = [0, 1], shared = true }\nactions.shelter.consider.rain = 'rising'");
            Equal("", fixture.Tick());
            fixture.Crowd.SetShared("rain", 1);
            Equal(("1 shelter", 1f), (fixture.Tick(), fixture.Crowd.GetShared("rain")));
        }

        private static string Await(Fixture fixture, Func<string> take)
        {
            for (int attempt = 0; attempt < 200; attempt++)
            {
                System.Threading.Thread.Sleep(50);
                fixture.Crowd.Tick(0.05);
                if (take() is { Length: > 0 } text)
                {
                    return text;
                }
            }
            return "nothing";
        }
    }
}
