using System;
using System.IO;
using System.Linq;
using System.Numerics;
using static Appetite.Tests.Check;

namespace Appetite.Tests
{
    internal static class SaveTests
    {
        public static void ANewGameResumesByStableIds(Fixture fixture)
        {
            ulong ann = StableId.Of("ann"), pie = StableId.Of("pie");
            fixture.Spawn(new Person(), id: ann);
            fixture.Crowd.AddTarget("food", new Food("pie"), pie);
            fixture.Tick();
            fixture.Crowd.FindAgent(ann)!.Run!.Value.Done();
            byte[] bytes = fixture.Crowd.Save().ToBytes();

            using var later = new Fixture();
            var stranger = later.Spawn();
            var stray = later.Crowd.AddTarget("food", "stray");
            later.Crowd.AddTarget("food", "new pie", pie);
            bool isResumed = false;
            later.Crowd.Load(Save.FromBytes(bytes), _ => new Person { Start = run => isResumed = run.IsResumed });
            Equal(($"{ann} chew new pie", true, false, false), (later.TakeEvents(), isResumed, stranger.IsAlive, stray.IsAlive));
            bytes[^1] ^= 1;
            Refuses(Status.BadSave, () => Save.FromBytes(bytes));
        }

        public static void ASaveOfTheFirstReleaseResumes(Fixture fixture)
        {
            ulong ann = StableId.Of("ann");
            fixture.Spawn(new Person(), id: ann);
            fixture.Crowd.AddTarget("food", "pie", StableId.Of("pie"));
            fixture.Crowd.Load(Save.Read("engines/dotnet/Tests/fixtures/meal-1.save"));
            Equal($"{ann} chew pie", fixture.Tick());
        }

        public static void AGoalComesBackWithItsTargetEvenAfterARestore(Fixture fixture)
        {
            var agent = fixture.Spawn(new Person());
            fixture.Crowd.AddTarget("food", "pie");
            var goal = agent.SetGoal("food", new Goal("pie") { Payload = "mine" });
            fixture.Crowd.RemoveTargets("food");
            using var snapshot = fixture.Crowd.Snapshot();
            fixture.Tick();
            fixture.Crowd.AddTarget("food", "pie");
            That(!goal.IsAlive);
            fixture.Crowd.Restore(snapshot);
            fixture.Crowd.AddTarget("food", "pie");
            fixture.Tick();
            Equal((true, "mine"), (goal.IsAlive, agent.Run!.Value.Payload as string));
        }

        public static void ARemovedBrainComesBackWithASnapshot(Fixture fixture)
        {
            var agent = fixture.Spawn();
            using var snapshot = fixture.Crowd.Snapshot();
            Refuses(Status.Refused, () => fixture.Crowd.RemoveBrain("eater"));
            agent.Dispose();
            fixture.Crowd.RemoveBrain("eater");
            That(!fixture.Crowd.HasBrain("eater"));
            fixture.Crowd.Restore(snapshot);
            Equal("1 idle", fixture.Tick());
        }

        public static void AStableIdNeverChanges() => Equal((0xAF63DC4C8601EC8CUL >> 2) | (1UL << 62), StableId.Of("a"));

        public static void GoalsThatASaveBroughtHaveNoItemAndCanBeReplaced(Fixture fixture)
        {
            fixture.Spawn(new Person()).SetGoals("food", new[] { new Goal(Vector3.One), new Goal(new Vector3(2)) });
            fixture.Tick();
            using var later = new Fixture();
            var agent = later.Spawn();
            later.Crowd.Load(fixture.Crowd.Save());
            Equal((null, Vector3.One), (agent.Run!.Value.Target, agent.Run.Value.TargetPosition!.Value));
            agent.SetGoals("food", new[] { new Goal("fig") });
            Equal("2 4", string.Join(' ', agent.GetNearest("food", 9).Select(goal => goal.Id).OrderBy(id => id)));
        }

        public static void ALoadDropsOnlyWhatTheGameHasNotAdded(Fixture fixture)
        {
            var agent = fixture.Spawn();
            fixture.Crowd.AddTarget("food", "pie");
            var bun = fixture.Crowd.AddTarget("food", "bun");
            agent.SetGoals("food", new[] { new Goal("fig"), new Goal("nut") });
            fixture.Spawn(null, "name = 'cat'\ntargets.mouse = {}\nactions.purr = {}");
            using var save = fixture.Crowd.Save();
            bun.Dispose();
            agent.RemoveGoal("food", "nut");
            fixture.Tick();
            string Known() => string.Join(' ', agent.GetTargets("food").Select(target => target.Item ?? target.Id));
            fixture.Crowd.Load(save);
            Equal(("pie 3 fig 5", 2), (Known(), fixture.Crowd.GetTargets("food").Count));
            fixture.Crowd.Load(save, dropsUnknownTargets: true);
            Equal("pie fig", Known());
        }

        public static void ANewObjectNeverTakesTheIdOfASavedGoal(Fixture fixture)
        {
            ulong saved = fixture.Spawn().SetGoal("food", new Goal("fig")).Id;
            using var later = new Fixture();
            later.Spawn();
            later.Crowd.Load(fixture.Crowd.Save());
            Equal(saved + 1, later.Crowd.AddTarget("food", "pie").Id);
        }

        public static void AGoalStillFollowsItsSharedTargetAfterALoad(Fixture fixture)
        {
            var agent = fixture.Spawn(new Person());
            var pie = fixture.Crowd.AddTarget("food", "pie");
            pie.SetPosition(Vector3.UnitX);
            agent.SetGoal("food", new Goal("pie"));
            fixture.Tick();
            fixture.Crowd.Load(fixture.Crowd.Save());
            pie.SetPosition(Vector3.UnitY);
            Equal(Vector3.UnitY, agent.Run!.Value.TargetPosition);
        }

        public static void ASaveCanBeGivenOtherIds(Fixture fixture)
        {
            fixture.Spawn();
            fixture.Tick();
            using var save = fixture.Crowd.Save();
            Throws<FormatException>(() => save.Remap((_, _) => throw new FormatException()));
            fixture.Crowd.Load(save.Remap((_, id) => id + 10));
            Equal("1 Removed, 11 idle", fixture.TakeEvents());
        }

        public static void ARestoreBringsObjectsBackAndTheSameFuture(Fixture fixture)
        {
            var agent = fixture.Spawn(new Person());
            var pie = fixture.Crowd.AddTarget("food", new Food("pie"));
            fixture.Tick();
            using var snapshot = fixture.Crowd.Snapshot();
            (string, ulong) Play()
            {
                agent.Run!.Value.Done();
                pie.Dispose();
                fixture.Spawn();
                fixture.Crowd.Tick(1);
                agent.Dispose();
                return (fixture.TakeEvents(), fixture.Crowd.StateHash());
            }
            var first = Play();
            var latecomer = fixture.Crowd.Agents.Single();
            fixture.Crowd.Restore(snapshot);
            Equal(("", true, true, false), (fixture.TakeEvents(), agent.IsAlive, pie.IsAlive, latecomer.IsAlive));
            Equal(first, Play());
            using var other = new Crowd();
            Refuses(Status.Refused, () => other.Restore(snapshot));
        }

        public static void ARecordingHoldsWhatWasRead(Fixture fixture)
        {
            fixture.Crowd.StartRecording(fixture.PathOf("game.jsonl"));
            fixture.Spawn(new Person { Hunger = 73 });
            fixture.Tick();
            That(fixture.Crowd.IsRecording);
            fixture.Crowd.StopRecording();
            Holds("\"hunger\":73", File.ReadAllText(fixture.PathOf("game.jsonl")).Replace(" ", ""));
            Refuses(Status.System, () => fixture.Crowd.StartRecording(fixture.PathOf("gone/game.jsonl")));
        }
    }
}
