using System;
using System.IO;
using System.Linq;
using System.Numerics;
using static Appetite.Tests.Check;

namespace Appetite.Tests
{
    internal static class SaveTests
    {
        public static void ANewGameResumesByStableIds(Stage stage)
        {
            ulong ann = StableId.Of("ann"), pie = StableId.Of("pie");
            stage.Spawn(new Person(), id: ann);
            stage.Crowd.AddTarget("food", new Food("pie"), pie);
            stage.Tick();
            stage.Crowd.FindAgent(ann)!.Run!.Value.Done();
            byte[] bytes = stage.Crowd.Save().ToBytes();

            using var later = new Stage();
            var stranger = later.Spawn();
            var stray = later.Crowd.AddTarget("food", "stray");
            later.Crowd.AddTarget("food", "new pie", pie);
            bool isResumed = false;
            later.Crowd.Load(Save.FromBytes(bytes), _ => new Person { Start = run => isResumed = run.IsResumed });
            Equal(($"{ann} chew new pie", true, false, false), (later.TakeEvents(), isResumed, stranger.IsAlive, stray.IsAlive));
            bytes[^1] ^= 1;
            Refuses(Status.BadSave, () => Save.FromBytes(bytes));
        }

        public static void ASaveOfTheFirstReleaseResumes(Stage stage)
        {
            ulong ann = StableId.Of("ann");
            stage.Spawn(new Person(), id: ann);
            stage.Crowd.AddTarget("food", "pie", StableId.Of("pie"));
            stage.Crowd.Load(Save.Read("engines/dotnet/Tests/fixtures/meal-1.save"));
            Equal($"{ann} chew pie", stage.Tick());
        }

        public static void AGoalComesBackWithItsTargetEvenAfterARestore(Stage stage)
        {
            var agent = stage.Spawn(new Person());
            stage.Crowd.AddTarget("food", "pie");
            var goal = agent.SetGoal("food", new Goal("pie") { Payload = "mine" });
            stage.Crowd.RemoveTargets("food");
            using var snapshot = stage.Crowd.Snapshot();
            stage.Tick();
            stage.Crowd.AddTarget("food", "pie");
            That(!goal.IsAlive);
            stage.Crowd.Restore(snapshot);
            stage.Crowd.AddTarget("food", "pie");
            stage.Tick();
            Equal((true, "mine"), (goal.IsAlive, agent.Run!.Value.Payload as string));
        }

        public static void ARemovedBrainComesBackWithASnapshot(Stage stage)
        {
            var agent = stage.Spawn();
            using var snapshot = stage.Crowd.Snapshot();
            Refuses(Status.Refused, () => stage.Crowd.RemoveBrain("eater"));
            agent.Dispose();
            stage.Crowd.RemoveBrain("eater");
            That(!stage.Crowd.HasBrain("eater"));
            stage.Crowd.Restore(snapshot);
            Equal("1 idle", stage.Tick());
        }

        public static void AStableIdNeverChanges() => Equal((0xAF63DC4C8601EC8CUL >> 2) | (1UL << 62), StableId.Of("a"));

        public static void GoalsThatASaveBroughtHaveNoItemAndCanBeReplaced(Stage stage)
        {
            stage.Spawn(new Person()).SetGoals("food", new[] { new Goal(Vector3.One), new Goal(new Vector3(2)) });
            stage.Tick();
            using var later = new Stage();
            var agent = later.Spawn();
            later.Crowd.Load(stage.Crowd.Save());
            Equal((null, Vector3.One), (agent.Run!.Value.Target, agent.Run.Value.TargetPosition!.Value));
            agent.SetGoals("food", new[] { new Goal("fig") });
            Equal("2 4", string.Join(' ', agent.GetNearest("food", 9).Select(goal => goal.Id).OrderBy(id => id)));
        }

        public static void AGoalStillFollowsItsSharedTargetAfterALoad(Stage stage)
        {
            var agent = stage.Spawn(new Person());
            var pie = stage.Crowd.AddTarget("food", "pie");
            pie.SetPosition(Vector3.UnitX);
            agent.SetGoal("food", new Goal("pie"));
            stage.Tick();
            stage.Crowd.Load(stage.Crowd.Save());
            pie.SetPosition(Vector3.UnitY);
            Equal(Vector3.UnitY, agent.Run!.Value.TargetPosition);
        }

        public static void ASaveCanBeGivenOtherIds(Stage stage)
        {
            stage.Spawn();
            stage.Tick();
            using var save = stage.Crowd.Save();
            Throws<FormatException>(() => save.Remap((_, _) => throw new FormatException()));
            stage.Crowd.Load(save.Remap((_, id) => id + 10));
            Equal("1 Removed, 11 idle", stage.TakeEvents());
        }

        public static void ARestoreBringsObjectsBackAndTheSameFuture(Stage stage)
        {
            var agent = stage.Spawn(new Person());
            var pie = stage.Crowd.AddTarget("food", new Food("pie"));
            stage.Tick();
            using var snapshot = stage.Crowd.Snapshot();
            (string, ulong) Play()
            {
                agent.Run!.Value.Done();
                pie.Dispose();
                stage.Spawn();
                stage.Crowd.Tick(1);
                agent.Dispose();
                return (stage.TakeEvents(), stage.Crowd.StateHash());
            }
            var first = Play();
            var latecomer = stage.Crowd.Agents.Single();
            stage.Crowd.Restore(snapshot);
            Equal(("", true, true, false), (stage.TakeEvents(), agent.IsAlive, pie.IsAlive, latecomer.IsAlive));
            Equal(first, Play());
            using var other = new Crowd();
            Refuses(Status.Refused, () => other.Restore(snapshot));
        }

        public static void ARecordingHoldsWhatWasRead(Stage stage)
        {
            stage.Crowd.StartRecording(stage.PathOf("game.jsonl"));
            stage.Spawn(new Person { Hunger = 73 });
            stage.Tick();
            That(stage.Crowd.IsRecording);
            stage.Crowd.StopRecording();
            Holds("\"hunger\":73", File.ReadAllText(stage.PathOf("game.jsonl")).Replace(" ", ""));
            Refuses(Status.System, () => stage.Crowd.StartRecording(stage.PathOf("gone/game.jsonl")));
        }
    }
}
