using System;
using System.Linq;
using System.Numerics;
using static Appetite.Tests.Check;

namespace Appetite.Tests
{
    internal static class SenseTests
    {
        private const string Wary = @"
            inputs.fear = [0, 1]
            inputs.is_seen = { range = [0, 1], lazy = true }
            targets.cover.fields.safety = { range = [0, 1], lazy = true }
            actions.idle.weight = 0.1
            [actions.hide]
            target = 'cover'
            consider = { fear = 'rising', is_seen = 'rising', 'target.safety' = 'rising' }";

        public static void EverySortOfMemberIsRead(Fixture fixture)
        {
            string[] names = { "inherited", "is_armed", "ammo", "health", "speed", "other_name" };
            var actor = new Soldier();
            var agent = fixture.Spawn(actor, "actions.idle = {}\n" + string.Concat(names.Select(name => $"inputs.{name} = [0, 100]\n")));
            fixture.Tick();
            Equal("7 1 30 50 4 9", string.Join(' ', names.Select(agent.Get)));
            actor.IsArmed = false;
            actor.Ammo = -2;
            GC.Collect();
            fixture.Tick();
            Equal("7 0 -2 50 4 9", string.Join(' ', names.Select(agent.Get)));
        }

        public static void AMemberThatIsNoNumberIsRefused(Fixture fixture)
        {
            Holds("Mistaken.Name", Throws<AppetiteException>(() => fixture.Spawn(new Mistaken())).Message);
            Equal(0, fixture.Crowd.Agents.Count);
        }

        public static void AMisspeltNameGetsOneWarningWithTheNearest(Fixture fixture)
        {
            fixture.Spawn(new Careless(), Wary).SetSensor("faer", () => 1);
            fixture.Spawn(new Careless(), Wary);
            fixture.Crowd.AddTarget("cover", "cave").SetSensor("safty", () => 1);
            fixture.Tick();
            string warnings = fixture.TakeWarnings();
            Holds("[Sense] Careless.IsSeem has no effect yet: there is no input `is_seem`: did you mean `is_seen`?", warnings);
            Holds("`covre`: did you mean `cover`?", warnings);
            Holds("`faer`: did you mean `fear`?", warnings);
            Holds("`safty`: did you mean `safety`?", warnings);
            Equal(4, warnings.Count(letter => letter == '?'));
            fixture.Spawn(new Careless(), Wary).SetSensor("faer", () => 1);
            fixture.Tick();
            Equal("", fixture.TakeWarnings());
        }

        public static void ANameThatAnyBrainHasGetsNoWarning(Fixture fixture)
        {
            fixture.Spawn(new Scout());
            fixture.Spawn(new Food("pie"), Wary);
            fixture.Tick();
            Equal("", fixture.TakeWarnings());
        }

        public static void OnlyAgentsThatAreDueAreRead(Fixture fixture)
        {
            int reads = 0;
            var agent = fixture.Spawn();
            agent.SetSensor("hunger", () => ++reads);
            fixture.Tick(0.001);
            fixture.Tick(0.001);
            Equal((1, 0), (reads, fixture.Crowd.GetDue(0.001).Count));
            agent.Wake();
            Equal(agent, fixture.Crowd.GetDue(0.001)[0]);
            fixture.Tick(0.001);
            Equal(2f, agent.Get("hunger"));
            agent.Set("hunger", 50);
            fixture.Tick();
            Equal((2, 50f), (reads, agent.Get("hunger")));
        }

        public static void LazyValuesAreFetchedOnlyWhenTheyMatter(Fixture fixture)
        {
            var scout = new Scout();
            var agent = fixture.Spawn(scout, Wary);
            fixture.Crowd.AddTarget("cover", "bush");
            fixture.Crowd.AddTarget("cover", "cave");
            Equal(("1 idle", 0), (fixture.Tick(), scout.Looks));
            agent.Set("fear", 1);
            Equal(("1 Outscored, 1 hide cave", 1), (fixture.Tick(), scout.Looks));
            Equal("cave", agent.Explain().Choice!.Target);
        }

        public static void ALazyFieldFallsBackOnTheTarget(Fixture fixture)
        {
            var agent = fixture.Spawn(null, Wary);
            agent.Set("fear", 1);
            agent.Set("is_seen", true);
            fixture.Crowd.AddTarget("cover", "bush").Set("safety", 0.5f);
            fixture.Crowd.AddTarget("cover", "cave").SetSensor("safety", () => 0.7f);
            Equal("1 hide cave", fixture.Tick());
        }

        public static void ASensorMayAskButNotCommand(Fixture fixture)
        {
            var agent = fixture.Spawn(null, Wary);
            fixture.Crowd.AddTarget("cover", "cave").Set("safety", 1);
            fixture.Tick();
            fixture.Tick();
            agent.Set("fear", 1);
            string seen = "";
            agent.SetSensor("is_seen", () =>
            {
                seen = $"{agent.Get("fear")} {agent.Run?.Action} {agent.IsLocked} {agent.Run?.StepElapsed}";
                agent.Cancel();
                return 1;
            });
            Equal(("", "1 idle False 1"), (fixture.Tick(), seen));
            Holds("can give no command", fixture.TakeErrors());
        }

        public static void ABadReadingSpoilsNothingElse(Fixture fixture)
        {
            fixture.Spawn().SetSensor("hunger", () => throw new FormatException("broken"));
            fixture.Spawn(new Person { Position = new Vector3(float.NaN) });
            fixture.Crowd.AddTarget("food", new Food("pie"));
            Holds("2 walk pie", fixture.Tick());
            Holds("broken, ", fixture.TakeErrors());
        }

        public static void AnInvalidOptionIsReportedWithItsObjects(Fixture fixture)
        {
            var agent = fixture.Spawn(new Person());
            var pie = new Food("pie", float.NaN);
            fixture.Crowd.AddTarget("food", pie);
            Equal(1, fixture.Crowd.Tick(1).Invalid);
            var invalid = fixture.Crowd.GetInvalid().Single();
            Equal((agent, "eat", (object?)pie), (invalid.Agent, invalid.Action, invalid.Target));
            Holds("taste", invalid.Message);
        }

        public static void AWarmTickMakesNoGarbage()
        {
            using var crowd = new Crowd { Log = error => Environment.FailFast(error.ToString()) };
            using var fixture = new Fixture();
            string eater = crowd.LoadBrain(fixture.Write("eater.toml", Fixture.Eater)), wary = crowd.AddBrain(Brain.Parse(Wary));
            int ends = 0, sensed = 0;
            crowd.ActionEnded += (_, _) => ends++;
            for (int index = 0; index < 20; index++)
            {
                crowd.AddTarget("food", new Food("pie") { Position = new Vector3(index) });
                crowd.AddTarget("cover", index);
                crowd.Spawn(eater, new Person { Update = run => run.Done() }).SetGoal("food", new Goal(new Food("crumb")));
                crowd.Spawn(wary, new Scout()).Set("fear", 1);
            }
            long Play()
            {
                long before = GC.GetAllocatedBytesForCurrentThread();
                // Long enough for a look at the brain's file.
                System.Threading.Thread.Sleep(300);
                for (int tick = 0; tick < 200; tick++)
                {
                    sensed += crowd.Tick(0.1).Sensed;
                }
                return GC.GetAllocatedBytesForCurrentThread() - before;
            }
            That(Play() > 0, "the runtime counts no garbage");
            (ends, sensed) = (0, 0);
            Equal(0, Play());
            That(ends > 1000 && sensed > 1000, $"only {ends} ends and {sensed} lazy values");
        }

        private class Creature
        {
            [Sense] private readonly float inherited = 7;

            public override string ToString() => $"{inherited}";
        }

        private sealed class Soldier : Creature
        {
            public string Rank = "private";
            [Sense] public bool IsArmed = true;
            [Sense] public int Ammo = 30;
            [Sense] public double Health = 50;

            [Sense] public int Speed { get; } = 4;

            [Sense("other_name")] public float Count() => Rank.Length + 2;
        }

        private sealed class Scout
        {
            private readonly string favourite = "cave";

            public int Looks { get; private set; }

            [Sense] public bool IsSeen() => ++Looks > 0;

            [Sense("cover.safety")] public float Safety(Target cover) => favourite.Equals(cover.Item) ? 1 : 0.5f;
        }

        private sealed class Careless
        {
            [Sense] public float Fear = 1;
            [Sense] public bool IsSeem = true;

            [Sense("covre.safety")] public float Safety(Target cover) => cover.IsAlive ? Fear : 0;
        }

        private sealed class Mistaken
        {
            [Sense] public string Name = "";
        }
    }
}
