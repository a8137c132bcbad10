using System.Linq;
using StandIns;
using UnityEngine;
using static Appetite.Tests.Helpers;

namespace Appetite.Tests
{
    static class JobTests
    {
        const string Hauler = @"inputs.hunger = [0, 100]
            inputs.armed = 'flag'
            inputs.potions = { range = [0, 5], whole = true, default = 3 }
            inputs.stance.values = ['calm', 'alert']
            targets = { food = {}, shelf = {} }
            actions.haul = { target = 'food', needs.shelf = {}, steps = ['fetch', { name = 'carry', to = 'shelf', exit = 'put_down' }] }";

        public static void AStepTakesPlaceAtItsPick()
        {
            var npc = Hauling();
            Equal("pie", npc.Agent.Run!.Value.Destination.name);
            npc.Agent.Run!.Value.Done();
            Equal(("pie", "pantry"), (npc.Agent.Run!.Value.Target.name, npc.Agent.Run!.Value.Destination.name));
        }

        public static void ADestroyedScriptDoesNotHoldItsAgentInAnExitStep()
        {
            var npc = Hauling();
            var agent = npc.Agent;
            agent.Run!.Value.Done();
            agent.Cancel();
            var exit = agent.Run!.Value;
            Engine.Frames(3);
            Equal(true, exit.IsCurrent);
            Object.Destroy(npc);
            Engine.Frames(2);
            Equal(false, exit.IsCurrent);
        }

        public static void TheInspectorShowsExitsOrdersAndEachKindOfValue()
        {
            var npc = Hauling();
            var run = npc.Agent.Run!.Value;
            run.Done();
            npc.Agent.Cancel();
            npc.Agent.GiveOrder("haul", run.Target, isQueued: true);
            npc.Agent.Set("stance", "alert");
            var inspector = new AgentInspector { target = npc.Component };
            string shown = string.Join("\n", Engine.Paint(inspector.OnInspectorGUI).Select(item => item.text));
            Contains("Doing: haul pie: put_down (exit: cancelled)", shown);
            Contains($"Waiting: haul pie\nhunger = {0:0.00}\narmed = false\npotions = 3\nstance = alert", shown);
        }

        static Body Hauling()
        {
            Food("pie");
            Food("pantry").kind = "shelf";
            var npc = Npc(Import(Hauler));
            Engine.Frames();
            return npc;
        }
    }
}
