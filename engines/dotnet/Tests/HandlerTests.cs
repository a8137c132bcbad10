using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using static Appetite.Tests.Check;

namespace Appetite.Tests
{
    internal static class HandlerTests
    {
        public static void AnActionStartsUpdatesAndEnds(Fixture fixture)
        {
            var calls = new List<string>();
            var person = new Person { Start = _ => calls.Add("start"), End = _ => calls.Add("end") };
            person.Update = run =>
            {
                calls.Add($"{run.Step} {run.StepIndex} {run.Elapsed} {run.Meta}{run.StepMeta}");
                run.Done();
            };
            fixture.Spawn(person);
            fixture.Crowd.AddTarget("food", new Food("pie"));
            Equal("1 walk pie, 1 chew pie", fixture.Tick());
            Equal("1 Done pie", fixture.Tick());
            Equal("start|walk 0 0 {'color':'red'}|chew 1 1 {'color':'red'}{'sound':'crunch'}|end", string.Join('|', calls).Replace('"', '\''));
        }

        public static void AStepKeepsItsMetaWhenAReloadMovesIt(Fixture fixture)
        {
            const string Steps = "{ name = 'walk', meta.to = 1 }, 'pick', { name = 'walk', meta.to = 2 }";
            var agent = fixture.Spawn(null, $"name = 'hauler'\nactions.haul.steps = [{Steps}]");
            fixture.Tick();
            var first = agent.Run!.Value;
            fixture.Crowd.Reload(Brain.Parse($"name = 'hauler'\nactions.haul.steps = ['rise', 'yawn', {Steps}]"));
            Equal((true, 2, "{\"to\":1}"), (first.IsCurrent, first.StepIndex, first.StepMeta));
            first.Done();
            agent.Run!.Value.Done();
            Equal(("{\"to\":1}", "{\"to\":2}"), (first.StepMeta, agent.Run!.Value.StepMeta));
        }

        public static void AStaleRunIsHarmless(Fixture fixture)
        {
            var agent = fixture.Spawn();
            fixture.Tick();
            var old = agent.Run!.Value;
            old.Done();
            Equal("1 Done, 1 idle", fixture.Tick());
            old.Fail();
            That(!old.IsCurrent && agent.Run!.Value.IsCurrent);
            var last = agent.Run!.Value;
            fixture.Crowd.Dispose();
            last.Done();
            Equal("1 Removed", fixture.TakeEvents());
        }

        public static void AHandlerThatThrowsStopsNobody(Fixture fixture)
        {
            int updates = 0;
            fixture.Spawn(new Person { Start = _ => throw new FormatException("one"), Update = _ => throw new FormatException("two") });
            fixture.Spawn(new Person { Update = _ => updates++ });
            Equal("1 idle, 2 idle", fixture.Tick());
            Equal(("one, two", 1), (fixture.TakeErrors(), updates));
        }

        public static void AHandlerMayDisposeOfItsAgentAndSpawnAnother(Fixture fixture)
        {
            var person = new Person { Start = run => run.Agent.Dispose(), Update = _ => That(false), End = _ => fixture.Spawn() };
            var agent = fixture.Spawn(person);
            Equal("1 idle, 1 Removed", fixture.Tick());
            Equal("2 idle", fixture.Tick());
            That(fixture.Crowd.AgentOf(person) is null);
            Throws<ObjectDisposedException>(agent.Wake);
        }

        public static void AHandlerMayDisposeOfTheCrowd(Fixture fixture)
        {
            fixture.Spawn(new Person { Update = _ => fixture.Crowd.Dispose() });
            fixture.Spawn(new Person { Update = _ => That(false) });
            Equal("1 idle, 2 idle, 1 Removed, 2 Removed", fixture.Tick());
            Throws<ObjectDisposedException>(() => fixture.Tick());
        }

        public static void AHandlerCannotTick(Fixture fixture)
        {
            fixture.Spawn(new Person { Start = _ => fixture.Crowd.Tick(1) });
            fixture.Tick();
            Holds("cannot tick", fixture.TakeErrors());
        }

        public static void HandlersThatFeedEachOtherDoNotHangTheGame(Fixture fixture)
        {
            var person = new Person { Start = run => run.Done(), End = run => run.Agent.Order("idle") };
            fixture.Spawn(person);
            Holds("1 Done, 1 idle, 1 Done", fixture.Tick());
            person.End = null;
        }

        public static void CommandsShowInQuestions(Fixture fixture)
        {
            int updates = 0;
            var agent = fixture.Spawn(new Person { Update = _ => updates++ });
            var pie = fixture.Crowd.AddTarget("food", new Food("pie"));
            agent.Order("eat", pie);
            agent.IsLocked = true;
            agent.IsPaused = true;
            agent.SetEnabled("idle", false);
            Equal("1 walk pie", fixture.Tick());
            Equal((true, true, true, false, 0), (agent.IsOrdered, agent.IsLocked, agent.IsPaused, agent.IsEnabled("idle"), updates));
            Equal(agent, pie.GetClaimants()[0]);
            Refuses(Status.Refused, () => agent.Order("eat", new Food("nothing")));
            Refuses(Status.Refused, () => agent.Order("idle", pie));
            Holds("hunger", Throws<AppetiteException>(() => agent.Set("hungr", 1)).Message);
        }

        public static void NothingGlobalKeepsACrowdAlive()
        {
            WeakReference? actor = null;
            // On another thread, since Mono takes any old word on a stack for a reference.
            var thread = new System.Threading.Thread(() => actor = Abandon());
            thread.Start();
            thread.Join();
            GC.Collect();
            GC.WaitForPendingFinalizers();
            That(!actor!.IsAlive);
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static WeakReference Abandon()
        {
            var crowd = new Crowd();
            var person = new Person();
            var agent = crowd.Spawn(crowd.AddBrain(Brain.Parse(Fixture.Eater, "eater.toml")), person);
            crowd.Tick(1);
            agent.Explain();
            return new WeakReference(person);
        }
    }
}
