using System;
using System.Linq;
using System.Numerics;
using static Appetite.Tests.Check;

namespace Appetite.Tests
{
    internal static class TargetTests
    {
        public static void ATargetIsReadUnlessItIsStatic(Stage stage)
        {
            var agent = stage.Spawn(new Person());
            Food pie = new("pie"), bun = new("bun", 0.5f);
            stage.Crowd.AddTarget("food", pie);
            var still = stage.Crowd.AddTarget("food", bun);
            still.IsDynamic = false;
            (pie.Position, bun.Taste) = (Vector3.UnitX, 0.25f);
            stage.Tick();
            Equal((pie, Vector3.UnitX, 0.5f), (agent.Run!.Value.TargetAs<Food>(), agent.Run.Value.TargetPosition!.Value, still.Get("taste")));
            still.Refresh();
            Equal(0.25f, agent.GetField("food", bun, "taste"));
            Equal("bun pie", string.Join(' ', agent.GetNearest("food", 5).Select(target => target.Item)));
        }

        public static void APayloadOutlivesItsGoal(Stage stage)
        {
            var agent = stage.Spawn(new Person());
            var goal = agent.SetGoal("food", new Goal(Vector3.One) { Payload = "a rumour" });
            stage.Tick();
            Equal(Vector3.One, agent.Run!.Value.TargetPosition);
            goal.Dispose();
            Equal("1 TargetLost a rumour, 1 idle", stage.Tick());
        }

        public static void NewGoalsKeepTheSameAndTheRunningOne(Stage stage)
        {
            var agent = stage.Spawn(new Person());
            Goal pie = new(new Food("pie")), bun = new(new Food("bun", 0.5f)), nut = new(new Food("nut", 0.4f)), fig = new(new Food("fig", 0.3f));
            agent.SetGoals("food", new[] { pie, bun, nut });
            Equal("1 walk pie", stage.Tick());
            agent.SetGoals("food", new[] { fig, nut });
            Equal("", stage.Tick());
            Equal("2 pie, 4 nut, 5 fig", string.Join(", ", agent.GetNearest("food", 9).Select(goal => $"{goal.Id} {goal.Item}")));
        }

        public static void AGoalIsTheSameThingForEverybody(Stage stage)
        {
            var pie = new Goal(new Food("pie")) { Capacity = 1 };
            stage.Spawn(new Person()).SetGoal("food", pie);
            stage.Spawn(new Person()).SetGoal("food", pie);
            Equal("1 walk pie, 3 idle", string.Join(", ", stage.Tick().Split(", ").OrderBy(it => it)));
        }

        public static void ATargetThatIsPutBackInterruptsNothing(Stage stage)
        {
            var agent = stage.Spawn(new Person());
            var pie = new Food("pie");
            var target = stage.Crowd.AddTarget("food", pie);
            var goal = agent.SetGoal("food", new Goal(pie));
            stage.Tick();
            target.Dispose();
            That(!goal.IsAlive);
            stage.Crowd.AddTarget("food", pie);
            Equal("", stage.Tick());
        }

        public static void ARemovedObjectIsForgotten(Stage stage)
        {
            stage.Spawn();
            var first = stage.Crowd.AddTarget("food", "pie");
            first.Dispose();
            stage.Tick();
            That(stage.Crowd.AddTarget("food", "pie").Id != first.Id);
        }

        public static void AnIdStandsForOneObject(Stage stage)
        {
            stage.Spawn();
            stage.Crowd.AddTarget("food", "pie", 2);
            Refuses(Status.Refused, () => stage.Crowd.AddTarget("food", "bun", 2));
            Refuses(Status.Refused, () => stage.Crowd.AddTarget("food", "pie", 9));
            Equal(3UL, stage.Crowd.AddTarget("food", "bun").Id);
        }

        public static void AnAgentIsATargetUntilItGoes(Stage stage)
        {
            const string Hunter = "targets.prey.agents = true\nactions.chase.target = 'prey'";
            Agent hunter = stage.Spawn("wolf", Hunter), prey = stage.Spawn("hare", Hunter);
            prey.Position = Vector3.UnitY;
            var goal = hunter.SetGoal("prey", new Goal("hare"));
            Equal(("1 chase hare", prey.Id, Vector3.UnitY), (stage.Tick(), goal.Id, hunter.Run!.Value.TargetPosition!.Value));
            prey.Dispose();
            Equal(("1 TargetLost hare", false), (stage.Tick(), goal.IsAlive));
        }
    }
}
