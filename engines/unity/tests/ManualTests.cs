using System.IO;
using Appetite;
using UnityEngine;
using StandIns;
using static Appetite.Tests.Helpers;

namespace Appetite.Tests
{
    /// <summary>The code of <c>docs/engines/unity.md</c>.</summary>
    static class ManualTests
    {
        public static void AHungryVillagerWalksToFoodAndEats()
        {
            var villager = NewVillager();
            Food("inn", 6);
            Engine.Frames(60);
            Near(6, villager.transform.position.x);
            Equal((true, "rest"), (villager.hunger <= 0, villager.GetComponent<AppetiteAgent>().Agent!.Run!.Value.Action));
        }

        public static void AnOrderOutlastsASave()
        {
            var villager = NewVillager();
            Food("inn", 6);
            var agent = villager.GetComponent<AppetiteAgent>().Agent!;
            agent.Order("rest");
            Debug.Log(agent.Explain().Summary);

            var path = Path.Combine(Project.Folder, "game.save");
            using (var save = AppetiteWorld.Crowd.Save()) save.Write(path);
            agent.Cancel();
            Engine.Frames();
            Equal(false, agent.IsOrdered);
            using (var save = Save.Read(path)) AppetiteWorld.Load(save);
            Equal(true, agent.IsOrdered);
        }

        public static void AGuardHearsAPlayerBehindItAndSeesOneInFront()
        {
            var guard = Npc(ImportFile("guard.toml"));
            guard.gameObject.AddComponent<AppetiteLineOfSight>().kind = "intruder";
            var player = new GameObject("player");
            player.AddComponent<AppetiteTarget>().kind = "intruder";
            player.transform.position = new Vector3(0, 0, -5);
            Engine.Frames(5);
            Equal("", guard.Events);
            AppetiteWorld.Emit("intruder", player, radius: 8);
            Engine.Frames();
            Equal(("chase player", false), (guard.Events, guard.Agent.GetMemories("intruder")[0].IsSeen));
            player.transform.position = new Vector3(0, 0, 5);
            Engine.Frames(5);
            Equal(true, guard.Agent.GetMemories("intruder")[0].IsSeen);
        }

        static AppetiteBrain ImportFile(string name) => Import(File.ReadAllText($"engines/unity/tests/manual/{name}"));

        static Villager NewVillager()
        {
            var villager = new GameObject("villager").AddComponent<Villager>();
            villager.GetComponent<AppetiteAgent>().brain = ImportFile("villager.toml");
            return villager;
        }
    }

    [RequireComponent(typeof(AppetiteAgent))]
    public class Villager : MonoBehaviour, IActionHandler
    {
        [Sense] public float hunger = 80;

        public void OnActionUpdate(Run run, float dt)
        {
            if (run.Step == "walk" && run.DestinationPosition is { } place)
            {
                transform.position = Vector3.MoveTowards(transform.position, place.ToUnity(), 3 * dt);
                if (Vector3.Distance(transform.position, place.ToUnity()) < .1f) run.Done();
            }
            else if (run.Step == "eat")
            {
                hunger -= 30 * dt;
                if (hunger <= 0) run.Done();
            }
        }
    }
}
