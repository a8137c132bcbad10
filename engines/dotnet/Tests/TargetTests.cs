using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using static Appetite.Tests.Check;

namespace Appetite.Tests
{
    internal static class TargetTests
    {
        public static void ATargetIsReadUnlessItIsStatic(Fixture fixture)
        {
            var agent = fixture.Spawn(new Person());
            Food pie = new("pie"), bun = new("bun", 0.5f);
            fixture.Crowd.AddTarget("food", pie);
            var still = fixture.Crowd.AddTarget("food", bun);
            still.IsDynamic = false;
            pie.Position = Vector3.UnitX;
            bun.Taste = 0.25f;
            fixture.Tick();
            Equal((pie, Vector3.UnitX, 0.5f), (agent.Run!.Value.TargetAs<Food>(), agent.Run.Value.TargetPosition!.Value, still.Get("taste")));
            still.Refresh();
            Equal(0.25f, agent.GetField("food", bun, "taste"));
            Equal("bun pie", string.Join(' ', agent.GetNearest("food", 5).Select(target => target.Item)));
        }

        public static void APayloadOutlivesItsGoal(Fixture fixture)
        {
            var agent = fixture.Spawn(new Person());
            var goal = agent.SetGoal("food", new Goal(Vector3.One) { Payload = "a rumour" });
            fixture.Tick();
            Equal(Vector3.One, agent.Run!.Value.TargetPosition);
            goal.Dispose();
            Equal("1 TargetLost a rumour, 1 idle", fixture.Tick());
        }

        public static void NewGoalsKeepTheSameAndTheRunningOne(Fixture fixture)
        {
            var agent = fixture.Spawn(new Person());
            Goal pie = new(new Food("pie")), bun = new(new Food("bun", 0.5f)), nut = new(new Food("nut", 0.4f)), fig = new(new Food("fig", 0.3f));
            agent.SetGoals("food", new[] { pie, bun, nut });
            Equal("1 walk pie", fixture.Tick());
            agent.SetGoals("food", new[] { fig, nut });
            Equal("", fixture.Tick());
            Equal("2 pie, 4 nut, 5 fig", string.Join(", ", agent.GetNearest("food", 9).Select(goal => $"{goal.Id} {goal.Item}")));
        }

        public static void GoalsAndTargetsAreListedAndRemoved(Fixture fixture)
        {
            static string Items(IEnumerable<Target> targets) => string.Join(' ', targets.Select(target => target.Item));
            var agent = fixture.Spawn(new Person());
            var other = fixture.Spawn();
            fixture.Crowd.AddTarget("food", "pie").SetCapacity(0);
            agent.SetGoals("food", new[] { new Goal("fig"), new Goal("nut") });
            var fig = other.SetGoal("food", new Goal("fig"));
            Equal(("pie", "fig nut", "pie fig nut"), (Items(fixture.Crowd.GetTargets("food")), Items(agent.GetGoals("food")), Items(agent.GetTargets("food"))));
            fixture.Crowd.RemoveGoalsOn("food", "fig");
            Equal(("nut", "", false), (Items(agent.GetGoals("food")), Items(other.GetGoals("food")), fig.IsAlive));
            fixture.Tick();
            var nut = agent.GetGoals("food")[0];
            agent.SetGoals("food", Array.Empty<Goal>());
            That(nut.IsAlive);
            agent.SetGoals("food", Array.Empty<Goal>(), keepsPursued: false);
            Equal(("", false), (Items(agent.GetGoals("food")), nut.IsAlive));
            Holds("did you mean `food`", Throws<AppetiteException>(() => agent.GetGoals("fod")).Message);
        }

        public static void AGoalIsTheSameThingForEverybody(Fixture fixture)
        {
            var pie = new Goal(new Food("pie")) { Capacity = 1 };
            fixture.Spawn(new Person()).SetGoal("food", pie);
            fixture.Spawn(new Person()).SetGoal("food", pie);
            Equal("1 walk pie, 3 idle", string.Join(", ", fixture.Tick().Split(", ").OrderBy(it => it)));
        }

        public static void ATargetThatIsPutBackInterruptsNothing(Fixture fixture)
        {
            var agent = fixture.Spawn(new Person());
            var pie = new Food("pie");
            var target = fixture.Crowd.AddTarget("food", pie);
            var goal = agent.SetGoal("food", new Goal(pie));
            fixture.Tick();
            target.Dispose();
            That(!goal.IsAlive);
            fixture.Crowd.AddTarget("food", pie);
            Equal("", fixture.Tick());
        }

        public static void AGoalThatIsDisposedOfDoesNotComeBackWithItsTarget(Fixture fixture)
        {
            var agent = fixture.Spawn();
            fixture.Crowd.AddTarget("food", "pie");
            var goal = agent.SetGoal("food", new Goal("pie"));
            fixture.Crowd.RemoveTargets("food");
            goal.Dispose();
            fixture.Crowd.AddTarget("food", "pie");
            That(!goal.IsAlive);
        }

        public static void ARemovedObjectIsForgotten(Fixture fixture)
        {
            fixture.Spawn();
            var first = fixture.Crowd.AddTarget("food", "pie");
            first.Dispose();
            fixture.Tick();
            That(fixture.Crowd.AddTarget("food", "pie").Id != first.Id);
        }

        public static void AnIdStandsForOneObject(Fixture fixture)
        {
            fixture.Spawn();
            fixture.Crowd.AddTarget("food", "pie", 2);
            Refuses(Status.Refused, () => fixture.Crowd.AddTarget("food", "bun", 2));
            Refuses(Status.Refused, () => fixture.Crowd.AddTarget("food", "pie", 9));
            Equal(3UL, fixture.Crowd.AddTarget("food", "bun").Id);
        }

        public static void AnAgentIsATargetUntilItGoes(Fixture fixture)
        {
            const string Hunter = "targets.prey.agents = true\nactions.chase.target = 'prey'";
            Agent hunter = fixture.Spawn("wolf", Hunter), prey = fixture.Spawn("hare", Hunter);
            prey.Position = Vector3.UnitY;
            var goal = hunter.SetGoal("prey", new Goal("hare"));
            Equal(("1 chase hare", prey.Id, Vector3.UnitY), (fixture.Tick(), goal.Id, hunter.Run!.Value.TargetPosition!.Value));
            prey.Dispose();
            Equal(("1 TargetLost hare", false), (fixture.Tick(), goal.IsAlive));
        }
    }
}
