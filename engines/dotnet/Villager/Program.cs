using Appetite;
using System;
using System.Numerics;
using System.Threading;

namespace Village
{
    /// <summary>A minute of a villager's life. On a terminal it is drawn as it goes; into a pipe, each step is a line.</summary>
    internal static class Program
    {
        private const int Frames = 600, BarWidth = 12;
        private const float Frame = 0.1f;

        private static void Main()
        {
            using var crowd = new Crowd();
            var villager = new Villager();
            var agent = crowd.Spawn(crowd.LoadBrain("villager.toml"), villager);
            crowd.AddTarget("inn", new Place("the inn", new Vector3(6, 0, 0)));
            crowd.AddTarget("house", new Place("the house", new Vector3(0, 5, 0)));
            crowd.AddTarget("field", new Place("the field", new Vector3(-4, -3, 0)));
            crowd.StepStarted += run => Console.WriteLine($"\r{Status(villager, run)}");

            for (int frame = 0; frame < Frames; frame++)
            {
                villager.Live(Frame);
                crowd.Tick(Frame);
                if (!Console.IsOutputRedirected && agent.Run is Run run)
                {
                    Console.Write($"\r{Status(villager, run)}");
                    Thread.Sleep(40);
                }
            }
            Console.WriteLine($"\n{agent.Explain().Summary}");
        }

        private static string Status(Villager villager, Run run) =>
            $"hunger {Bar(villager.Hunger / 100)} fatigue {Bar(villager.Fatigue / 100)} money {Bar(villager.Money / 50)} {run.Step,-5} {run.TargetAs<Place>().Name,-9}";

        private static string Bar(float share) => new string('#', (int)(Math.Clamp(share, 0, 1) * BarWidth)).PadRight(BarWidth, '.');
    }
}
