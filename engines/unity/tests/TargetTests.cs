using System.Linq;
using StandIns;
using UnityEngine;
using static Appetite.Tests.Helpers;
using Object = UnityEngine.Object;

namespace Appetite.Tests
{
    static class TargetTests
    {
        public static void ATargetsFieldsAreItsScriptsSenses()
        {
            Food("gruel").gameObject.AddComponent<Dish>().quality = 0.5f;
            Food("pie").gameObject.AddComponent<Dish>().quality = 0.9f;
            var npc = Npc(Import(), 90);
            Engine.Frames();
            Equal("eat pie", npc.Events);
        }

        public static void AMisspeltKindOrSenseGetsOneWarning()
        {
            Food("pie").kind = Food("tart").kind = "fod";
            Food("stew").gameObject.AddComponent<Dish>();
            Npc(Import(Eater.Replace("hunger", "hungry")));
            Engine.Frames(3);
            Equal(2, Engine.Warnings.Count);
            Contains("`fod`: did you mean `food`?", Engine.Warnings[0]);
            Contains("`hunger`: did you mean `hungry`?", Engine.Warnings[1]);
        }

        public static void OnlyADynamicTargetIsFollowedUnasked()
        {
            var moving = Food("moving", 1);
            var still = Food("still", 1);
            still.isDynamic = false;
            Npc(Import());
            Engine.Frames();
            moving.transform.position = still.transform.position = new Vector3(5, 0, 0);
            Engine.Frames(5);
            Equal((5f, 1f), (moving.Target!.Position!.Value.X, still.Target!.Position!.Value.X));
            still.Refresh();
            Equal(5f, still.Target!.Position!.Value.ToUnity().x);
        }

        public static void ACapacityCanBeSetAndGivenUp()
        {
            var brain = Import();
            var pie = Food();
            pie.capacity = 1;
            var npcs = new[] { Npc(brain, 90), Npc(brain, 90) };
            Engine.Frames();
            Equal(1, pie.Target!.GetClaimants().Count);
            pie.capacity = -1;
            Engine.Send(pie, "OnValidate");
            Engine.Frames(5);
            Equal(true, npcs.All(npc => npc.Events.EndsWith("eat pie")));
        }

        public static void DestroyingATargetEndsTheActionsOnIt()
        {
            var npc = Npc(Import(), 90);
            var pie = Food();
            Engine.Frames();
            Object.Destroy(pie.gameObject);
            Engine.Frames(2);
            Equal("eat pie, TargetLost, idle", npc.Events);
        }

        public static void AnAgentNeverTargetsItselfWhicheverComponentComesFirst()
        {
            var brain = Import("targets.food.agents = true\nactions.bite.target = 'food'");
            Npc(brain);
            var wolf = Food("wolf").gameObject.AddComponent<Body>();
            wolf.Component.brain = brain;
            Engine.Frames(3);
            wolf.Component.enabled = false;
            wolf.Component.enabled = true;
            Engine.Frames(3);
            Equal("", wolf.Events);
            Equal(wolf.Agent.Id, wolf.GetComponent<AppetiteTarget>().Target!.Id);
        }

        public static void AComponentMayBeAGoal()
        {
            var npc = Npc(Import(), 90);
            npc.Agent.SetGoal("food", new Goal(new GameObject("apple").transform));
            Engine.Frames();
            Equal("eat apple", npc.Events);
        }
    }
}
