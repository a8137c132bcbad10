using Appetite;
using System;
using System.IO;
using System.Linq;
using System.Numerics;
using static Appetite.Tests.Check;

namespace Appetite.Tests
{
    /// <summary>The examples of docs/engines/csharp.md, which the suite holds to this file word for word.</summary>
    internal static class ManualTests
    {
        private const string VillagerBrain = "engines/dotnet/Tests/manual/villager.toml";

        private const string Soldier = @"
            inputs = { fear = [0, 1], health = [0, 100], stance.values = ['fight', 'hold_fire'] }
            targets = { bed = {}, enemy = {} }
            actions = { attack.target = 'enemy', sleep = { target = 'bed', weight = 0.1 } }";

        private const string Watch = @"
            targets.intruder.fields.in_view = { lazy = true, default = 1 }
            targets.intruder.sight = { range = 20, angle = 90, when = 'target.in_view' }
            actions.chase.target = 'intruder'";

        private enum Stance { HoldFire }

        public static void TheVillagerGoesToEat(Fixture fixture)
        {
            using var folder = new ProjectFolder(fixture);
            using var printed = new StringWriter();
            var console = Console.Out;
            Console.SetOut(printed);
            try
            {
                using var crowd = new Crowd();
                var villager = new Villager();
                Agent agent = crowd.Spawn(crowd.LoadBrain("villager.toml"), villager);
                crowd.AddTarget("inn", "The Green Dragon");

                for (int frame = 0; frame < 300; frame++)
                {
                    villager.Hunger += 0.25f;
                    crowd.Tick(0.1); // Once a frame, for all agents.
                }

                That(villager.Hunger < 50 && agent.Run?.Action == "wander");
            }
            finally
            {
                Console.SetOut(console);
            }
            Equal("Off to The Green Dragon", printed.ToString().Trim());
        }

        public static void ThePackagesReadmeShowsTheSameExamples()
        {
            string manual = File.ReadAllText("docs/engines/csharp.md");
            var blocks = File.ReadAllText("engines/dotnet/Appetite/README.md").Split("```").Where((_, index) => index % 2 == 1);
            That(blocks.Any() && blocks.All(manual.Contains));
        }

        public static void InputsAreWrittenOrRead(Fixture fixture)
        {
            var agent = fixture.Spawn(toml: Soldier);
            var body = new { Health = 70f };

            agent.Set("fear", 0.8f);
            agent.SetSensor("health", () => body.Health);
            agent.Set("stance", Stance.HoldFire); // The brain's "hold_fire".

            fixture.Tick();
            Equal((0.8f, 70f, "hold_fire"), (agent.Get("fear"), agent.Get("health"), agent.GetName("stance")));
        }

        public static void AnyObjectIsATargetOrAGoal(Fixture fixture)
        {
            var crowd = fixture.Crowd;
            var agent = fixture.Spawn(toml: Soldier);
            string attic = "attic";
            string[] enemies = { "wolf" };

            Target bed = crowd.AddTarget("bed", attic);
            agent.SetGoals("enemy", enemies.Select(enemy => new Goal(enemy)));
            agent.GiveOrder("sleep", attic, priority: 5, isQueued: true);

            Equal("1 sleep attic", fixture.Tick());
            bed.Dispose();
            Equal("1 TargetLost attic, 1 attack wolf", fixture.Tick());
        }

        public static void TheGuardWalksToWhatItSeesOrHears(Fixture fixture)
        {
            var crowd = fixture.Crowd;
            var guard = new Guard { Facing = Vector3.UnitX };
            var thief = new Food("thief") { Position = new Vector3(Level.WallX + 1, 0, 0) };
            fixture.Spawn(guard, Watch);
            crowd.AddTarget("intruder", thief);
            Equal("", fixture.Tick());

            crowd.Emit("intruder", thief, thief.Position, radius: 8); // A footstep.

            Equal("1 chase thief, 1 Done thief", fixture.Tick());
            Equal(thief.Position, guard.Position);

            thief.Position += 2 * Vector3.UnitX;
            fixture.Tick();
            Equal(thief.Position, guard.Position);
        }

        public static void ALaterGameResumesTheSavedAction(Fixture fixture)
        {
            using var folder = new ProjectFolder(fixture);
            using (var crowd = NewGame(new Person(), "inn"))
            {
                crowd.Tick(1);
                using (var save = crowd.Save()) save.Write("slot1.save");
            }

            Run? resumed = null;
            using (var crowd = NewGame(new Person { Start = run => resumed = run }, "the same inn"))
            {
                // In a later game, after adding the same objects under the same ids:
                using (var save = Save.Read("slot1.save")) crowd.Load(save);
            }
            Equal((true, "eat", "the same inn"), (resumed?.IsResumed, resumed?.Action, resumed?.Target as string));
        }

        private static Crowd NewGame(Person ann, string inn)
        {
            var crowd = new Crowd();
            string brain = crowd.LoadBrain("villager.toml");
            crowd.Spawn(brain, ann, StableId.Of("ann"));
            crowd.AddTarget("inn", inn, StableId.Of("the inn"));
            return crowd;
        }

        sealed class Villager : IActionHandler
        {
            [Sense] public float Hunger;

            public void OnActionUpdate(Run run, float deltaTime)
            {
                switch (run.Step)
                {
                    case "walk": Console.WriteLine($"Off to {run.Target}"); run.Done(); break;
                    case "eat": Hunger -= 20 * deltaTime; break;
                }
            }
        }

        sealed class Guard : IPositioned, IFacing, IActionHandler
        {
            public Vector3 Position { get; set; }
            public Vector3 Facing { get; set; }

            [Sense("intruder.in_view")]
            bool IsInView(Target intruder) => Level.IsClear(Position, intruder.Position!.Value);

            public void OnActionUpdate(Run run, float deltaTime)
            {
                if (run.DestinationPosition is Vector3 place && Level.Walk(this, place)) run.Done();
            }
        }

        private static class Level
        {
            public const float WallX = 5;

            public static bool IsClear(Vector3 from, Vector3 to) => from.X < WallX == to.X < WallX;

            public static bool Walk(Guard guard, Vector3 place)
            {
                guard.Position = place;
                return true;
            }
        }

        /// <summary>Until it is disposed of, the current folder has only the page's brain, as a reader's has.</summary>
        private sealed class ProjectFolder : IDisposable
        {
            private readonly string repository = Environment.CurrentDirectory;

            public ProjectFolder(Fixture fixture)
            {
                File.Copy(VillagerBrain, fixture.PathOf("villager.toml"));
                Environment.CurrentDirectory = fixture.PathOf("");
            }

            public void Dispose() => Environment.CurrentDirectory = repository;
        }
    }
}
