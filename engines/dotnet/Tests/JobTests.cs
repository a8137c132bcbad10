using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using static Appetite.Tests.Check;

namespace Appetite.Tests
{
    internal static class JobTests
    {
        private const string Colonist = @"
            name = 'colonist'
            inputs.lonely = 'flag'
            targets = { crate = {}, shelf.capacity = 1, noise = {}, colonist.agents = true }
            [actions]
            chat = { target = 'colonist', partner = 'listen', when = 'lonely' }
            listen = { target = 'colonist', invited = true }
            look = { target = 'noise', consumes = true }
            [actions.haul]
            target = 'crate'
            needs.shelf = {}
            steps = [{ name = 'fetch', seconds = 2 }, { name = 'carry', to = 'shelf', exit = 'put_down' }]";

        public static void ARunHasPicksADestinationAndAnExitStep(Fixture fixture)
        {
            Run ended = default;
            var agent = fixture.Spawn(new Person { End = run => ended = run }, Colonist);
            var pantry = new Food("pantry") { Position = new Vector3(4, 0, 0) };
            fixture.Crowd.AddTarget("crate", "box");
            fixture.Crowd.AddTarget("shelf", pantry);
            Equal("1 fetch box", fixture.Tick());
            var fetch = agent.Run!.Value;
            Equal(("box", 2.0, true), (fetch.Destination as string, fetch.StepSeconds, fetch.FinishesByItself));

            Equal("1 carry box", fixture.Tick(2));
            var carry = agent.Run!.Value;
            Equal<(object?, Vector3?)>((pantry, pantry.Position), (carry.Destination, carry.DestinationPosition));
            That(carry.StepSeconds is null && carry.ExitReason is null && fetch.Destination is null);
            fetch.Release("shelf", pantry);
            Equal(pantry, agent.GetPicks("shelf").Single().Item);
            carry.Release("shelf", pantry);
            Equal(0, agent.GetPicks("shelf").Count);

            agent.Cancel();
            Equal("1 put_down box", fixture.Tick());
            Equal(Reason.Cancelled, agent.Run!.Value.ExitReason);
            agent.Run!.Value.Done();
            Equal("1 Cancelled box", fixture.TakeEvents());
            Equal(pantry, ended.GetPicks("shelf").Single().Item);
        }

        public static void AnExitStepThatNobodyHearsOfIsFinishedUnlessItIsTimed()
        {
            using var crowd = new Crowd();
            using var brain = Brain.Parse("name = 'a'\nactions.sit.exit = 'rise'\nactions.lie.exit = { name = 'rise', seconds = 2 }");
            var agent = crowd.Spawn(crowd.AddBrain(brain));
            var ends = new List<string>();
            crowd.ActionEnded += (run, _) => ends.Add(run.Action);
            string EndsAfterCancelling(string action)
            {
                agent.Order(action);
                agent.Cancel();
                crowd.Tick(1);
                return string.Join(' ', ends);
            }
            Equal("sit", EndsAfterCancelling("sit"));
            Equal("sit", EndsAfterCancelling("lie"));
            crowd.Tick(1);
            Equal("sit lie", string.Join(' ', ends));
        }

        public static void AGuestKnowsItsLeaderAndCanBeAbandoned(Fixture fixture)
        {
            var (leader, guest) = (fixture.Spawn(null, Colonist), fixture.Spawn(null, Colonist));
            fixture.Crowd.AddTarget("colonist", leader);
            fixture.Crowd.AddTarget("colonist", guest);
            leader.Set("lonely", true);
            fixture.Tick();
            That(guest.Run!.Value.Leader == leader && guest.Leader == leader && leader.Run!.Value.Leader is null);
            That(guest.GetParty().SequenceEqual(new[] { leader, guest }));
            leader.Cancel();
            Holds("2 Abandoned", fixture.Tick());
        }

        public static void ADroppedOrderLeavesTheRunAlone(Fixture fixture)
        {
            var agent = fixture.Spawn(null, Colonist);
            var dropped = new List<Run>();
            fixture.Crowd.OrderDropped += dropped.Add;
            fixture.Crowd.AddTarget("noise", "bang");
            fixture.Tick();
            var crate = fixture.Crowd.AddTarget("crate", "box");
            agent.GiveOrder("haul", "box", priority: 5, isQueued: true);
            var order = agent.GetOrders().Single();
            Equal(("haul", "box", 5f), (order.Action, order.Target as string, order.Priority));
            crate.Dispose();
            agent.IsPaused = true;
            fixture.Tick();
            agent.IsPaused = false;
            Equal((0, ""), (dropped.Count, fixture.Tick()));
            Equal(("haul", "box", false), (dropped.Single().Action, dropped[0].Target as string, dropped[0].IsCurrent));
            Equal("look", agent.Run?.Action);

            agent.GiveOrder("look", "bang", isQueued: true);
            agent.CancelAll();
            Equal(("1 Cancelled bang", 0), (fixture.TakeEvents(), agent.GetOrders().Count));
        }

        public static void AConsumedGoalIsNotWrittenBack(Fixture fixture)
        {
            var agent = fixture.Spawn(null, Colonist);
            var bang = new Food("bang");
            var goal = agent.SetGoal("noise", new Goal(bang));
            fixture.Tick();
            agent.Run!.Value.Done();
            bang.Position = Vector3.One;
            Equal(("1 Done bang", false), (fixture.Tick(), goal.IsAlive));
        }

        public static void ABrainDescribesItsJobs()
        {
            using var brain = Brain.Parse(Colonist);
            var (chat, listen, haul) = (brain.Actions[0], brain.Actions[1], brain.Actions[3]);
            Equal(("listen", false, true), (chat.Partner, chat.IsInvited, listen.IsInvited));
            Equal(("put_down", "shelf", 1), (haul.Exits.Single(), haul.Needs.Single().Kind, haul.Needs[0].Count));
            Equal((true, "shelf", true), (haul.Steps[0].FinishesByItself, haul.Steps[1].To, brain.Inputs[0].IsFlag));
        }
    }
}
