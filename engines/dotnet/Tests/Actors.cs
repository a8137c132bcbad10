using System;
using System.Numerics;

namespace Appetite.Tests
{
    internal sealed class Person : IActionHandler, IPositioned
    {
        [Sense] public float Hunger = 90;

        public Vector3 Position { get; set; }

        public Action<Run>? Start { get; set; }

        public Action<Run>? Update { get; set; }

        public Action<Run>? End { get; set; }

        public void OnActionStart(Run run) => Start?.Invoke(run);

        public void OnActionUpdate(Run run, float deltaTime) => Update?.Invoke(run);

        public void OnActionEnd(Run run, Reason reason) => End?.Invoke(run);
    }

    internal sealed class Food : IPositioned
    {
        private readonly string name;

        public Food(string name, float taste = 1)
        {
            this.name = name;
            Taste = taste;
        }

        [Sense] public float Taste { get; set; }

        public Vector3 Position { get; set; }

        public override string ToString() => name;
    }
}
