using System.Linq;
using StandIns;
using UnityEngine;
using static Appetite.Tests.Helpers;

namespace Appetite.Tests
{
    static class BrainTests
    {
        public static void EditingAnIncludeReachesTheRunningAgents()
        {
            Project.Save("Assets/parts/moods.toml", "constants.calm = 0.25");
            var npc = Npc(Project.Save("Assets/npcs/a.brain.toml", "include = '../parts/moods.toml'\nactions.idle.weight = 'calm'"));
            Engine.Frames();
            Project.Save("Assets/parts/moods.toml", "constants.calm = 0.75");
            Engine.Frames();
            Equal(("idle", 0.75f), (npc.Events, npc.Score("idle")));
        }

        public static void OtherTomlFilesAreLeftAlone()
        {
            Project.Save("Assets/Cargo.toml", "[package]");
            Equal(0, Project.Assets.Count);
        }

        public static void ABrokenEditGivesItsLineAndTheOldBrainRunsOn()
        {
            var npc = Npc(Import());
            Engine.Frames();
            Import("[actions.idle]\nweight = 'helth'");
            Engine.Frames(3);
            Logged("Assets/npc.brain.toml:2");
            Near(0.4, npc.secondsActed);
            Import("actions.dance = {}");
            Engine.Frames();
            Equal("idle, Reloaded, dance", npc.Events);
        }

        public static void AgentsWaitUntilAMissingIncludeIsMade()
        {
            var brain = Import("include = 'base.toml'");
            Logged("base.toml");
            var npcs = new[] { Npc(brain), Npc(brain) };
            Engine.Frames(3);
            Logged("base.toml");
            Project.Save("Assets/base.toml", "actions.idle = {}");
            Engine.Frames();
            Equal("idle", npcs[1].Events);
        }

        public static void BrainsOfOneNameDoNotCollide()
        {
            var brains = new[]
            {
                Project.Save("Assets/a/npc.brain.toml", "actions.a = {}"),
                Project.Save("Assets/b/npc.brain.toml", "actions.b = {}"),
                Asset(null, "actions.c = {}"),
                Asset(null, "actions.d = {}"),
            };
            var npcs = brains.Select(brain => Npc(brain)).ToList();
            Engine.Frames();
            Equal("abcd", string.Concat(npcs.Select(npc => npc.Events)));
        }

        public static void AnAssetFollowsItsBasisAndItsOwnEdits()
        {
            var variant = Asset(Import(), "actions.dance.weight = 0.5");
            var npc = Npc(variant);
            Engine.Frames();
            Import("actions.idle.weight = 0.125");
            Equal((0.125f, 0.5f), (npc.Score("idle"), npc.Score("dance")));
            variant.text = "actions.dance.weight = 2";
            Engine.Send(variant, "OnValidate");
            Equal(2f, npc.Score("dance"));
        }

        public static void AnAssetCannotBeItsOwnBasis()
        {
            var first = Asset(null, "actions.idle = {}");
            first.basis = Asset(first, "");
            Equal(null, Npc(first).Component.Agent);
            Logged("its own basis");
        }

        public static void OverridesChangeOneAgentAndLikeOnesShareABrain()
        {
            var brain = Import("inputs.hunger = [0, 100]\nactions.eat.consider = { hunger = 'rising', again = { input = 'hunger' } }");
            var plain = Npc(brain, 50);
            var tuned = Npc(brain, 50);
            var twin = Npc(brain, 50);
            tuned.Component.overrides = twin.Component.overrides = new Overrides
            {
                overrideInterval = true,
                interval = 2,
                overrideCommitment = true,
                commitment = 3,
                combine = CombineOverride.Mean,
                curves = { new CurveConsideration() },
            };
            Engine.Frames();
            Equal((0.25f, 0.25), (plain.Score("eat"), plain.Agent.Brain.Interval));
            Equal((0.5f, 2.0), (tuned.Score("eat"), tuned.Agent.Brain.Interval));
            Near(1.5, tuned.Agent.Explain().Options[0].Competes);
            Equal(tuned.Agent.Brain.Name, twin.Agent.Brain.Name);
        }

        public static void AnOverrideEditedInPlayKeepsTheActionEvenIfItIsBroken()
        {
            var npc = Npc(Import());
            foreach (var interval in new[] { 0.5f, 1, -1 })
            {
                npc.Component.overrides = new Overrides { overrideInterval = true, interval = interval };
                Engine.Send(npc.Component, "OnValidate");
                Engine.Frames(2);
            }
            Logged("interval");
            Equal(("idle", 1.0), (npc.Events, npc.Agent.Brain.Interval));
        }

        public static void AMistakeIsNotReadAsRichText()
        {
            Import("actions.'<b>'.wieght = 1");
            Logged("<\u200Bb>");
        }
    }
}
