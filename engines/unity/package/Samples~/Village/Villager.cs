#nullable enable
using UnityEngine;

namespace Appetite.Samples
{
    /// <summary>A body with needs. Every choice comes from villager.brain.toml.</summary>
    [RequireComponent(typeof(AppetiteAgent))]
    public class Villager : MonoBehaviour, IActionHandler
    {
        [Sense, Range(0, 100)] public float hunger, fatigue;
        [Sense, Range(0, 50)] public float money = 10;

        public void OnActionUpdate(Run run, float dt)
        {
            switch (run.Step)
            {
                case "walk": if (run.DestinationPosition is { } place && WalkTo(place.ToUnity(), dt)) run.Done(); break;
                case "eat": hunger -= 10 * dt; break;
                case "sleep": fatigue -= 5 * dt; break;
                case "work": money += .5f * dt; fatigue += .8f * dt; break;
            }
        }

        public void OnStepStart(Run run)
        {
            if (run.Step == "eat") money -= 5;
        }

        void Update()
        {
            hunger = Mathf.Clamp(hunger + .8f * Time.deltaTime, 0, 100);
            fatigue = Mathf.Clamp(fatigue + .4f * Time.deltaTime, 0, 100);
        }

        bool WalkTo(Vector3 place, float dt)
        {
            place.y = transform.position.y;
            transform.position = Vector3.MoveTowards(transform.position, place, 3 * dt);
            return Vector3.Distance(transform.position, place) < 1.5f;
        }
    }
}
