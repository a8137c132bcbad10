using System.Linq;
using StandIns;
using static Appetite.Tests.Helpers;

namespace Appetite.Tests
{
    /// <summary>Brains, includes and folders that move, and the saves that were made before.</summary>
    static class MoveTests
    {
        public static void AMovedBrainHasTheNameThatAFreshCloneGivesIt()
        {
            Project.Save("Assets/old/npc.brain.toml", Eater);
            Project.Move("Assets/old/npc.brain.toml", "Assets/ai/npc.brain.toml");
            Equal("Assets:ai:npc.brain.toml", Npc(Project.At("Assets/ai/npc.brain.toml")).Agent.Brain.Name);
            Project.Move("Assets/ai", "Assets/minds");
            Equal("Assets:minds:npc.brain.toml", Npc(Project.At("Assets/minds/npc.brain.toml")).Agent.Brain.Name);
        }

        public static void AMovedBrainReadsTheIncludesOfItsNewFolder()
        {
            Project.Save("Assets/a/moods.toml", "constants.calm = 0.25");
            Project.Save("Assets/b/moods.toml", "constants.calm = 0.75");
            var npc = Npc(Project.Save("Assets/a/npc.brain.toml", "include = 'moods.toml'\nactions.idle.weight = 'calm'"));
            Engine.Frames();
            Project.Move("Assets/a/npc.brain.toml", "Assets/b/npc.brain.toml");
            Engine.Frames();
            Equal(("idle", 0.75f), (npc.Events, npc.Score("idle")));
        }

        public static void MovingAnIncludeAwayIsAMistakeAndMovingItBackMendsThat()
        {
            Project.Save("Assets/base.toml", "actions.idle = {}");
            var npc = Npc(Import("include = 'base.toml'"));
            Engine.Frames();
            Project.Move("Assets/base.toml", "Assets/parts/base.toml");
            Engine.Frames();
            Logged("Assets/base.toml");
            Project.Save("Assets/parts/base.toml", "actions.dance = {}");
            Project.Move("Assets/parts/base.toml", "Assets/base.toml");
            Engine.Frames();
            Equal("idle, Reloaded, dance", npc.Events);
        }

        public static void AgentsFollowARenamedBrainAndNotANewFileOfItsOldName()
        {
            var npc = Npc(Import());
            Engine.Frames();
            Project.Move("Assets/npc.brain.toml", "Assets/cook.brain.toml");
            Import("actions.lurk = {}");
            Engine.Frames();
            Project.Save("Assets/cook.brain.toml", "actions.stir = {}");
            Engine.Frames();
            Equal("idle, Reloaded, stir", npc.Events);
        }

        public static void ASaveOutlastsAMoveAndNewOverrides()
        {
            var ann = Named("ann", Import());
            Named("absent", Project.Save("Assets/boss.brain.toml", "actions.gloat = {}"));
            var pie = Food();
            pie.stableId = "pie";
            ann.Agent.Order("eat", pie.gameObject);
            using var save = SaveAndPlayAgain();
            Project.Move("Assets/npc.brain.toml", "Assets/ai/cook.brain.toml");

            ann = Named("ann", Project.At("Assets/ai/cook.brain.toml"));
            ann.Component.overrides.overrideInterval = true;
            Food().stableId = "pie";
            var brain = ann.Agent.Brain.Name;
            AppetiteWorld.Load(save);
            Engine.Frames();
            Equal(("eat pie", true, brain), (ann.Events, ann.Agent.IsOrdered, ann.Agent.Brain.Name));
            Equal((1, false), (AppetiteWorld.Crowd.Agents.Count, AppetiteWorld.Crowd.HasBrain("Assets:npc.brain.toml")));
        }

        public static void ASaveOfTheFirstReleaseResumesThoughItsPathIsStale()
        {
            var ann = Named("ann", Project.Save("Assets/ai/npc.brain.toml", Eater));
            Food().stableId = "pie";
            using var save = Save.Read("engines/unity/tests/fixtures/meal-1.save");
            AppetiteWorld.Load(save);
            Engine.Frames();
            Equal(("eat pie", true), (ann.Events, ann.Agent.IsOrdered));
        }

        public static void ASaveThatSharesNothingWithTheSceneIsRefused()
        {
            Named("ann", Import());
            using var save = SaveAndPlayAgain();
            var bob = Named("bob", Asset(null, "actions.nap = {}"));
            Engine.Frames();
            Contains("Assets:npc.brain.toml", Refusal(() => AppetiteWorld.Load(save)));
            Equal("nap", bob.Events);
        }

        public static void AssetsOfOneNameAreToldApartInWhateverOrderTheyAreMet()
        {
            var cat = Asset(null, "actions = { nap = {}, purr.weight = 0.1 }");
            var dog = Asset(null, "actions = { sit = {}, bark.weight = 0.1 }");
            var pets = new[] { Named("cat", cat), Named("dog", dog) };
            pets[0].Agent.Order("purr");
            pets[1].Agent.Order("bark");
            var names = string.Join(", ", pets.Select(pet => pet.Agent.Brain.Name));
            using var save = SaveAndPlayAgain();

            pets = new[] { Named("dog", dog), Named("cat", cat) };
            AppetiteWorld.Load(save);
            Engine.Frames();
            Equal(("bark", "purr"), (pets[0].Events, pets[1].Events));
            Equal(names, string.Join(", ", Enumerable.Reverse(pets).Select(pet => pet.Agent.Brain.Name)));
        }

        public static void ASaveThatKnewOneAssetOfANameIsNotGivenAnother()
        {
            var cat = Asset(null, "actions = { nap = {}, purr.weight = 0.1 }");
            Named("cat", cat).Agent.Order("purr");
            using var save = SaveAndPlayAgain();

            Named("dog", Asset(null, "actions.sit = {}"));
            var loaded = Named("cat", cat);
            AppetiteWorld.Load(save);
            Engine.Frames();
            Equal("purr", loaded.Events);
        }

        static Body Named(string id, AppetiteBrain brain)
        {
            var npc = Npc(brain);
            npc.Component.stableId = id;
            return npc;
        }

        static Save SaveAndPlayAgain()
        {
            Engine.Frames();
            var save = AppetiteWorld.Crowd.Save();
            Engine.ExitPlayMode();
            Engine.EnterPlayMode();
            return save;
        }
    }
}
