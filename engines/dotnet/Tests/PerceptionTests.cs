using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using System.Runtime.CompilerServices;
using static Appetite.Tests.Check;

namespace Appetite.Tests
{
    internal static class PerceptionTests
    {
        private const string Watch = @"
            name = 'guard'
            decide.interval = 1
            inputs.threats = { range = [0, 4], over = 'intruder' }
            targets.noise = { forget = 3, fields.cause.values = ['step', 'shot'] }
            [targets.intruder]
            fields.in_view = { lazy = true, default = 1 }
            sight = { range = 20, angle = 90, near = 1, when = 'target.in_view' }
            forget = 4
            [actions]
            chase = { target = 'intruder', claim = false }
            listen = { target = 'noise', claim = false }";

        private const string Hide = @"
            name = 'hider'
            decide.interval = 1
            targets.wolf = {}
            [targets.spot]
            grid = 2
            plane = 'xz'
            within = 2
            capacity = 1
            fields = { hidden = { lazy = true }, gap = { range = [0, 20], over = 'wolf', min = 'distance' } }
            [actions.hide]
            target = 'spot'
            when = 'target.hidden'
            consider.'target.gap' = 'rising'";

        private static readonly Vector3 InFront = new(8, 0, 0), BehindTheWall = new(12, 0, 0);

        public static void NothingThatAnAgentIsAskedLeaksThroughAWall(Fixture fixture)
        {
            var (guard, thief, _) = Spot(fixture);
            var chase = guard.Run!.Value;
            thief.Position = BehindTheWall;
            Equal("", fixture.Tick());
            var known = guard.GetTargets("intruder").Concat(guard.GetGoals("intruder")).Concat(guard.GetNearest("intruder", 1));
            var places = known.Select(target => target.Position).Append(chase.TargetPosition).Append(chase.DestinationPosition);
            Equal((5, InFront), (places.Count(), places.Distinct().Single()!.Value));
            var memory = guard.GetMemories("intruder").Single();
            Equal((thief, InFront, 0.75f, 1.0, false), ((Food)memory.Item!, memory.Position!.Value, memory.Awareness, memory.Age, memory.IsSeen));
            Equal((memory, memory), (chase.Memory!.Value, guard.GetMemory("intruder", thief)!.Value));

            guard.GetGoals("intruder")[0].Dispose();
            That(guard.GetMemory("intruder", thief) is null && fixture.Crowd.FindTarget("intruder", thief) is not null);
            Equal("1 TargetLost loot", fixture.Tick());
            Equal(InFront, chase.TargetPosition);
        }

        public static void AnExplanationSaysWhyATargetIsNotSeen(Fixture fixture)
        {
            var (guard, thief, _) = Spot(fixture);
            thief.Position = BehindTheWall;
            fixture.Tick();
            var sight = guard.ExplainSight("intruder", thief);
            Equal(("when", 12, thief), (sight.Unseen, (int)sight.Distance, (Food)sight.Target!));
            guard.Facing = -Vector3.UnitX;
            var why = guard.Explain();
            Equal(("outside_cone", "threats", thief), (why.Sights.Single().Unseen, why.Measures.Single().Name, (Food)why.Measures[0].Contributors.Single().Target!));
            Equal((20, 90, 1, 4), ((int)guard.GetSightRange("intruder")!, (int)guard.Brain.Kinds[1].Sight!.Angle, (int)guard.Get("threats"), (int)guard.Brain.Kinds[1].Forget!));
            That(guard.GetSightRange("noise") is null && guard.Brain.Inputs[0].IsMeasured);
            Holds("`threats` is measured", fixture.TakeWarnings());
            Refuses(Status.Refused, () => guard.Set("threats", 1));
            Refuses(Status.BadArgument, () => guard.Facing = Vector3.Zero);
        }

        public static void AMemoryKeepsTheObjectAndThePayloadOfARemovedTarget(Fixture fixture)
        {
            var (guard, thief, target) = Spot(fixture);
            thief.Position = BehindTheWall;
            fixture.Tick();
            target.Dispose();
            guard.Cancel();
            guard.SetEnabled("chase", false);
            Play(fixture, 0);
            using var snapshot = fixture.Crowd.Snapshot();
            Play(fixture, 1);
            fixture.Crowd.Restore(snapshot);
            fixture.Crowd.Load(fixture.Crowd.Save(), dropsUnknownTargets: true);

            var other = fixture.Spawn(toml: Watch);
            guard.Tell("intruder", thief, 5);
            Equal($"{other.Id} chase thief", fixture.Tick());
            Equal(("loot", InFront), ((string)other.Run!.Value.Payload!, other.Run!.Value.DestinationPosition!.Value));
        }

        public static void AForgottenObjectIsLetGo(Fixture fixture)
        {
            fixture.Spawn(toml: Watch);
            // Mono scans its stack conservatively, so a few may be kept by chance.
            var noises = MakeNoises(fixture.Crowd);
            Play(fixture, 0);
            GC.Collect();
            That(noises.All(noise => noise.IsAlive));
            Play(fixture, 1);
            GC.Collect();
            That(noises.Count(noise => noise.IsAlive) < 5);
        }

        public static void AStimulusHasAnObjectFieldsAndAnAwareness(Fixture fixture)
        {
            var (crowd, guard) = (fixture.Crowd, fixture.Spawn(toml: Watch));
            var fields = new Dictionary<string, float> { ["cause"] = crowd.GetFieldValue("noise", "cause", "shot") };
            crowd.Emit("noise", "bang", InFront, 10, 0.25f, fields);
            crowd.Emit("noise", "bang", Vector3.UnitY, 10, 0.25f);
            crowd.Emit("noise", "whisper", InFront, 1);
            Equal("1 listen bang", fixture.Tick(0));
            Equal((0.5f, Vector3.UnitY), (guard.Run!.Value.Memory!.Value.Awareness, guard.Run!.Value.TargetPosition!.Value));
            Equal("shot", guard.GetGoals("noise").Single().GetName("cause"));
            guard.Tell("noise", "unheard of", 5);
            Refuses(Status.BadArgument, () => crowd.Emit("noise", "bang", InFront, 10, 2));
        }

        public static void AGoalThatIsAMemoryFadesThoughItsObjectMoves(Fixture fixture)
        {
            var guard = fixture.Spawn(toml: Watch);
            var cat = new Food("cat") { Position = InFront };
            var goal = guard.SetGoal("noise", new Goal(cat));
            cat.Position = BehindTheWall;
            fixture.Tick();
            Equal(InFront, goal.Position);
            Equal(goal, guard.SetGoal("noise", new Goal(cat)));
            Equal((BehindTheWall, 0.0), (goal.Position!.Value, guard.GetMemory("noise", cat)!.Value.Age));
            Play(fixture, 1);
            That(!goal.IsAlive && guard.GetGoals("noise").Count == 0);
        }

        public static void SettingGoalsLeavesWhatWasSensed(Fixture fixture)
        {
            var (guard, thief, target) = Spot(fixture);
            guard.SetGoals("intruder", new[] { new Goal("rumour"), new Goal("tip") }, keepsPursued: false);
            guard.SetGoals("intruder", new[] { new Goal("tip") }, keepsPursued: false);
            Equal("thief tip", string.Join(" ", guard.GetMemories("intruder").Select(memory => memory.Item)));

            thief.Position = BehindTheWall;
            fixture.Tick();
            var plan = guard.SetGoal("intruder", new Goal(thief) { Payload = "plan" });
            target.Dispose();
            fixture.Tick();
            That(plan.IsAlive && guard.GetGoals("intruder")[0] == plan);
        }

        public static void ASeenMemoryIsNotConsumed(Fixture fixture)
        {
            var guard = fixture.Spawn(new Guard(), Watch.Replace("chase = {", "chase = { consumes = true,"));
            var thief = new Food("thief") { Position = InFront };
            fixture.Crowd.AddTarget("intruder", thief);
            var plan = guard.SetGoal("intruder", new Goal(thief) { Payload = "plan" });
            fixture.Tick();
            guard.Run!.Value.Done();
            That(plan.IsAlive);
            thief.Position = BehindTheWall;
            fixture.Tick();
            guard.Run!.Value.Done();
            That(!plan.IsAlive);
        }

        public static void AnActorThatIsStillRememberedCanBeSpawnedAgain(Fixture fixture)
        {
            string toml = Watch.Replace("forget = 4", "forget = 4\nagents = true");
            var (guard, actor) = (fixture.Spawn(toml: toml), new Person { Position = new Vector3(50) });
            var first = fixture.Spawn(actor, toml);
            fixture.Crowd.AddTarget("intruder", actor);
            var memory = guard.SetGoal("intruder", new Goal(actor));
            first.Dispose();
            var second = fixture.Spawn(actor, toml);
            Equal((true, second.Id), (memory.IsAlive, fixture.Crowd.AddTarget("intruder", actor).Id));
            fixture.Spawn(toml: toml, id: first.Id);
            That(!memory.IsAlive);
        }

        public static void APointGoesByItsPosition(Fixture fixture)
        {
            var (crowd, hider) = (fixture.Crowd, fixture.Spawn(toml: Hide));
            hider.Position = Vector3.UnitY;
            hider.SetSensor("spot", "hidden", spot => spot.Position!.Value.Z == 0 ? 1 : 0);
            crowd.AddTarget("wolf", new Food("wolf") { Position = InFront });
            crowd.AddTarget("spot", new Vector3(-2.2f, 9, 0.4f)).SetCapacity(0);
            crowd.Load(crowd.Save(), dropsUnknownTargets: true);
            Equal("1 hide", fixture.Tick());
            var run = hider.Run!.Value;
            Equal((crowd.GetNearestPoint("spot", Vector3.Zero), Vector3.UnitY), (run.TargetId, run.DestinationPosition!.Value));
            Equal("gap", hider.Explain().Options.First(option => option.IsChosen).Measures.Single().Name);

            hider.Order("hide", new Vector3(40, 0, 40));
            Equal(new Vector3(40, 1, 40), hider.Run!.Value.TargetPosition);
            Equal(new Vector3(40, 5, 40), crowd.GetPointPosition("spot", hider.Run!.Value.TargetId!.Value, 5));
            Equal((5, "xz"), (hider.GetTargets("spot").Count, hider.Brain.Kinds[1].Grid!.Plane));
            Holds("no point of the grid", Throws<AppetiteException>(() => crowd.AddTarget("spot", "bush")).Message);
        }

        public static void LookingAndAskingAboutPointsMakesNoGarbage(Fixture fixture)
        {
            var (guard, _, _) = Spot(fixture);
            fixture.Spawn(toml: Hide).SetSensor("spot", "hidden", spot => spot.Position!.Value.X == 9 ? 1 : 0);
            var memories = new List<Memory>();
            guard.SetSensor("intruder", "in_view", _ =>
            {
                guard.GetMemories("intruder", memories);
                return memories[0].Position == InFront ? 1 : 0;
            });
            Play(fixture, 1);
            int sensed = 0;
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int tick = 0; tick < 40; tick++)
            {
                sensed += fixture.Crowd.Tick(1).Sensed + (guard.Run!.Value.DestinationPosition.HasValue ? 0 : -99);
            }
            long garbage = GC.GetAllocatedBytesForCurrentThread() - before;
            Equal((0L, 40 * 6), (garbage, sensed));
        }

        private static (Agent Guard, Food Thief, Target Target) Spot(Fixture fixture)
        {
            var guard = fixture.Spawn(new Guard(), Watch);
            var thief = new Food("thief") { Position = InFront };
            var target = fixture.Crowd.AddTarget("intruder", thief);
            target.Payload = "loot";
            Equal("1 chase thief", fixture.Tick());
            return (guard, thief, target);
        }

        /// <summary>Long enough for a look at what is still remembered.</summary>
        private static void Play(Fixture fixture, double seconds)
        {
            for (int tick = 0; tick < 40; tick++)
            {
                fixture.Tick(seconds);
            }
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static WeakReference[] MakeNoises(Crowd crowd) => Enumerable.Range(0, 20).Select(_ =>
        {
            object noise = new();
            crowd.Emit("noise", noise, InFront, 10);
            return new WeakReference(noise);
        }).ToArray();

        private sealed class Guard : IFacing
        {
            [Sense] public float Threats = 3;

            private readonly float wall = 10;

            public Vector3 Facing => Vector3.UnitX;

            [Sense("intruder.in_view")] private bool IsInView(Target intruder) => intruder.Position!.Value.X < wall;
        }
    }
}
