using Appetite;
using System;
using System.Numerics;

namespace Village
{
    internal sealed record Place(string Name, Vector3 Position) : IPositioned;

    /// <summary>Has needs, and performs whatever its brain chooses.</summary>
    internal sealed class Villager : IActionHandler, IPositioned
    {
        private const float Speed = 4;

        [Sense] public float Hunger = 30, Fatigue = 20, Money = 10;

        public Vector3 Position { get; private set; }

        public void OnActionUpdate(Run run, float deltaTime)
        {
            switch (run.Step)
            {
                case "walk": Walk(run, Speed * deltaTime); break;
                case "eat": Hunger -= 20 * deltaTime; Money -= 1.5f * deltaTime; break;
                case "sleep": Fatigue -= 12 * deltaTime; break;
                case "work": Money += deltaTime; Fatigue += 2 * deltaTime; break;
            }
        }

        public void Live(float deltaTime)
        {
            Hunger = Math.Clamp(Hunger + 2.5f * deltaTime, 0, 100);
            Fatigue = Math.Clamp(Fatigue + deltaTime, 0, 100);
            Money = Math.Clamp(Money, 0, 50);
        }

        private void Walk(Run run, float stride)
        {
            var way = run.TargetAs<Place>().Position - Position;
            if (way.Length() <= stride)
            {
                run.Done();
            }
            else
            {
                Position += Vector3.Normalize(way) * stride;
            }
        }
    }
}
