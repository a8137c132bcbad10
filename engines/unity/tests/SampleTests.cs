using System.Collections.Generic;
using System.IO;
using System.Linq;
using StandIns;
using UnityEngine;
using static Appetite.Tests.Helpers;

namespace Appetite.Tests
{
    static class SampleTests
    {
        public static void EveryVillagerWorksEatsAndSleeps()
        {
            using var file = new StreamReader(typeof(SampleTests).Assembly.GetManifestResourceStream("villager.brain.toml")!);
            Project.Save("Assets/Resources/Village/villager.brain.toml", file.ReadToEnd());
            new GameObject("Village").AddComponent<Samples.Village>();
            var steps = new HashSet<(Agent, string step)>();
            AppetiteWorld.Crowd.StepStarted += run => steps.Add((run.Agent, run.Step));
            Engine.Frames(2000);
            foreach (var step in new[] { "work", "eat", "sleep" }) Equal(4, steps.Count(seen => seen.step == step));
            Equal(4, Engine.Paint().Count);
        }
    }
}
