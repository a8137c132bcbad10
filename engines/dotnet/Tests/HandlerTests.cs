using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using static Appetite.Tests.Check;

namespace Appetite.Tests
{
    internal static class HandlerTests
    {
        public static void AnActionStartsUpdatesAndEnds(Stage stage)
        {
            var calls = new List<string>();
            var person = new Person { Start = _ => calls.Add("start"), End = _ => calls.Add("end") };
            person.Update = run =>
            {
                calls.Add($"{run.Step} {run.StepIndex} {run.Elapsed} {run.Meta}{run.StepMeta}");
                run.Done();
            };
            stage.Spawn(person);
            stage.Crowd.AddTarget("food", new Food("pie"));
            Equal("1 walk pie, 1 chew pie", stage.Tick());
            Equal("1 Done pie", stage.Tick());
            Equal("start|walk 0 0 {'color':'red'}|chew 1 1 {'color':'red'}{'sound':'crunch'}|end", string.Join('|', calls).Replace('"', '\''));
        }

        public static void AStaleRunIsHarmless(Stage stage)
        {
            var agent = stage.Spawn();
            stage.Tick();
            var old = agent.Run!.Value;
            old.Done();
            Equal("1 Done, 1 idle", stage.Tick());
            old.Fail();
            That(!old.IsCurrent && agent.Run!.Value.IsCurrent);
            var last = agent.Run!.Value;
            stage.Crowd.Dispose();
            last.Done();
            Equal("1 Removed", stage.TakeEvents());
        }

        public static void AHandlerThatThrowsStopsNobody(Stage stage)
        {
            int updates = 0;
            stage.Spawn(new Person { Start = _ => throw new FormatException("one"), Update = _ => throw new FormatException("two") });
            stage.Spawn(new Person { Update = _ => updates++ });
            Equal("1 idle, 2 idle", stage.Tick());
            Equal(("one, two", 1), (stage.TakeErrors(), updates));
        }

        public static void AHandlerMayDisposeOfItsAgentAndSpawnAnother(Stage stage)
        {
            var person = new Person { Start = run => run.Agent.Dispose(), Update = _ => That(false), End = _ => stage.Spawn() };
            var agent = stage.Spawn(person);
            Equal("1 idle, 1 Removed", stage.Tick());
            Equal("2 idle", stage.Tick());
            That(stage.Crowd.AgentOf(person) is null);
            Throws<ObjectDisposedException>(agent.Wake);
        }

        public static void AHandlerMayDisposeOfTheCrowd(Stage stage)
        {
            stage.Spawn(new Person { Update = _ => stage.Crowd.Dispose() });
            stage.Spawn(new Person { Update = _ => That(false) });
            Equal("1 idle, 2 idle, 1 Removed, 2 Removed", stage.Tick());
            Throws<ObjectDisposedException>(() => stage.Tick());
        }

        public static void AHandlerCannotTick(Stage stage)
        {
            stage.Spawn(new Person { Start = _ => stage.Crowd.Tick(1) });
            stage.Tick();
            Holds("cannot tick", stage.TakeErrors());
        }

        public static void HandlersThatFeedEachOtherDoNotHangTheGame(Stage stage)
        {
            var person = new Person { Start = run => run.Done(), End = run => run.Agent.Order("idle") };
            stage.Spawn(person);
            Holds("1 Done, 1 idle, 1 Done", stage.Tick());
            person.End = null;
        }

        public static void CommandsShowInQuestions(Stage stage)
        {
            int updates = 0;
            var agent = stage.Spawn(new Person { Update = _ => updates++ });
            var pie = stage.Crowd.AddTarget("food", new Food("pie"));
            agent.Order("eat", pie);
            (agent.IsLocked, agent.IsPaused) = (true, true);
            agent.SetEnabled("idle", false);
            Equal("1 walk pie", stage.Tick());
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
            var (crowd, person) = (new Crowd(), new Person());
            var agent = crowd.Spawn(crowd.AddBrain(Brain.Parse(Stage.Eater, "eater.toml")), person);
            crowd.Tick(1);
            agent.Explain();
            return new WeakReference(person);
        }
    }
}
