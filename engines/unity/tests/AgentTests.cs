using System;
using System.Linq;
using StandIns;
using UnityEngine;
using static Appetite.Tests.Helpers;
using Object = UnityEngine.Object;

namespace Appetite.Tests
{
    static class AgentTests
    {
        public static void AnAgentFollowsItsSensedFields()
        {
            Food();
            var npc = Npc(Import());
            Engine.Frames(3);
            npc.hunger = 90;
            Engine.Frames(5);
            Equal("idle, Outscored, eat pie", npc.Events);
        }

        public static void TimeScaleScalesUpdatesAndZeroStopsChoices()
        {
            var npc = Npc(Import());
            Time.timeScale = 0;
            Engine.Frames(5);
            Equal("", npc.Events);
            Time.timeScale = 2;
            Engine.Frames(5);
            Near(1, npc.secondsActed);
        }

        public static void APausedAgentKeepsItsActionAndIsNotUpdated()
        {
            var npc = Npc(Import());
            Engine.Frames();
            npc.Agent.IsPaused = true;
            Engine.Frames(5);
            npc.Agent.IsPaused = false;
            Engine.Frames();
            Near(0.2, npc.secondsActed);
            Equal("idle", npc.Events);
        }

        public static void DisablingEndsTheActionAndEnablingStartsAfresh()
        {
            var npc = Npc(Import());
            Engine.Frames();
            npc.Component.enabled = false;
            Equal("idle, Removed", npc.Events);
            Engine.Frames(3);
            Equal(null, npc.Component.Agent);
            npc.Component.enabled = true;
            Engine.Frames();
            Equal("idle, Removed, idle", npc.Events);
        }

        public static void ADisabledScriptIsNotUpdatedAndADestroyedOneHearsNothing()
        {
            var npc = Npc(Import());
            var agent = npc.Agent;
            npc.enabled = false;
            Engine.Frames(2);
            Object.Destroy(npc);
            Engine.Frames();
            agent.Cancel();
            Engine.Frames(2);
            Equal(("idle", 0f), (npc.Events, npc.secondsActed));
        }

        public static void HandlersMayRemoveThemselvesOrThrowAndTheOthersGoOn()
        {
            var brain = Import();
            var destroyed = Npc(brain);
            var hidden = Npc(brain);
            var thrower = Npc(brain);
            var last = Npc(brain);
            destroyed.onUpdate = _ => Object.Destroy(destroyed.gameObject);
            hidden.onUpdate = _ => hidden.gameObject.SetActive(false);
            thrower.onUpdate = _ => throw new Exception("stubbed toe");
            Engine.Frames();
            Logged("stubbed toe");
            Equal("idle, Removed", destroyed.Events);
            Equal("idle, Removed", hidden.Events);
            Near(0.1, last.secondsActed);
        }

        public static void AnAgentThatItsSensorDisablesLeavesAfterTheTick()
        {
            var npc = Npc(Import());
            npc.Agent.SetSensor("hunger", () =>
            {
                npc.gameObject.SetActive(false);
                return 0;
            });
            Engine.Frames(2);
            Equal(("idle, Removed", 0), (npc.Events, AppetiteWorld.Crowd.Agents.Count));
        }

        public static void ASceneChangeRemovesAllButWhatIsKept()
        {
            var brain = Import();
            var kept = Npc(brain, 90);
            var lost = Npc(brain);
            Food();
            Object.DontDestroyOnLoad(kept.gameObject);
            Engine.Frames();
            Engine.UnloadScene();
            Food("cake");
            Engine.Frames();
            Equal("eat pie, TargetLost, eat cake", kept.Events);
            Equal("idle, Removed", lost.Events);
            Equal(1, AppetiteWorld.Crowd.Agents.Count);
        }

        public static void EachPlayStartsAfreshWithoutADomainReload()
        {
            var brain = Import();
            var first = Npc(brain);
            Engine.Frames();
            var agent = first.Agent;
            var id = first.Agent.Id;
            AppetiteWorld.AutoTick = false;
            Engine.ExitPlayMode();
            Equal(("idle, Removed", false), (first.Events, agent.IsAlive));

            Engine.EnterPlayMode();
            var second = Npc(brain);
            Engine.Frames();
            Equal(("idle", id), (second.Events, second.Agent.Id));
        }

        public static void AGameMayTickForItself()
        {
            var npc = Npc(Import());
            AppetiteWorld.AutoTick = false;
            Engine.Frames(3);
            AppetiteWorld.Crowd.Tick(2);
            Near(2, npc.secondsActed);
        }

        public static void AnAgentWaitsForABrain()
        {
            var npc = Npc(null);
            Engine.Frames();
            npc.Component.brain = Import();
            npc.Component.Refresh();
            Engine.Frames();
            npc.Component.brain = null;
            npc.Component.Refresh();
            Engine.Frames();
            Equal("idle, Removed", npc.Events);
        }

        public static void ASaveFindsItsAgentsByStableId()
        {
            var brain = Import();
            var saved = Npc(brain);
            saved.Component.stableId = "ann";
            var pie = Food();
            pie.stableId = "pie";
            Npc(brain).Component.stableId = "absent";
            saved.Agent.Order("eat", pie.gameObject);
            Engine.Frames();
            using var save = AppetiteWorld.Crowd.Save();
            Engine.UnloadScene();

            var stranger = Npc(brain);
            var loaded = Npc(brain);
            loaded.Component.stableId = "ann";
            Food("same pie").stableId = "pie";
            AppetiteWorld.Load(save);
            Engine.Frames();
            Equal(("eat same pie", "idle"), (loaded.Events, stranger.Events));
            Equal(2, AppetiteWorld.Crowd.Agents.Count);
        }

        public static void ASaveOfTheFirstReleaseResumes()
        {
            var npc = Npc(Import());
            npc.Component.stableId = "ann";
            Food("same pie").stableId = "pie";
            using var save = Save.Read("engines/unity/tests/fixtures/meal-1.save");
            AppetiteWorld.Load(save);
            Engine.Frames();
            Equal(("eat same pie", true), (npc.Events, npc.Agent.IsOrdered));
        }

        public static void ASavedTargetThatTheSceneLacksIsDropped()
        {
            var npc = Npc(Import());
            var pie = Food();
            Engine.Frames();
            using var save = AppetiteWorld.Crowd.Save();
            UnityEngine.Object.Destroy(pie.gameObject);
            Engine.Frames();

            AppetiteWorld.Load(save);
            var eat = System.Linq.Enumerable.Single(npc.Agent.Explain().Options, option => option.Action == "eat");
            Equal("no_target", eat.Blocked);
        }

        public static void ARefusedAgentLeavesTheOthersAlone()
        {
            var brain = Import();
            var first = Npc(brain);
            var twin = Npc(brain);
            var last = Npc(brain);
            first.Component.stableId = twin.Component.stableId = "ann";
            Engine.Frames();
            Contains(StableId.Of("ann").ToString(), Engine.Errors[0]);
            Engine.Errors.Clear();
            Equal(("idle", "", "idle"), (first.Events, twin.Events, last.Events));
        }
    }
}
