using System;
using System.Collections.Generic;
using System.Linq;
using StandIns;
using UnityEngine;

namespace Appetite.Tests
{
    /// <summary>What the tests set up, and how they check it.</summary>
    static class Helpers
    {
        public const string Eater = @"inputs.hunger = [0, 100]
            targets.food.fields.quality = { default = 1 }
            actions.eat = { target = 'food', consider = { hunger = 'rising', quality = { input = 'target.quality' } } }
            actions.idle.weight = 0.3";

        public static AppetiteBrain Import(string text = Eater) => Project.Save("Assets/npc.brain.toml", text);

        public static AppetiteBrain Asset(AppetiteBrain? basis, string text)
        {
            var asset = ScriptableObject.CreateInstance<AppetiteBrain>();
            asset.name = "New Brain";
            asset.basis = basis;
            asset.text = text;
            return asset;
        }

        public static Body Npc(AppetiteBrain? brain, float hunger = 0)
        {
            var body = new GameObject("npc").AddComponent<Body>();
            body.Component.brain = brain;
            body.hunger = hunger;
            return body;
        }

        public static AppetiteTarget Food(string name = "pie", float x = 0)
        {
            var target = new GameObject(name).AddComponent<AppetiteTarget>();
            target.kind = "food";
            target.transform.position = new Vector3(x, 0, 0);
            return target;
        }

        public static void Equal<T>(T expected, T actual)
        {
            if (!Equals(expected, actual)) throw new Exception($"expected <{expected}>, got <{actual}>");
        }

        public static string Refusal(Action action)
        {
            try
            {
                action();
            }
            catch (AppetiteException refusal)
            {
                return refusal.Message;
            }
            throw new Exception("expected a refusal");
        }

        public static void Near(double expected, double actual, double tolerance = 1e-4)
        {
            if (!(Math.Abs(expected - actual) <= tolerance)) throw new Exception($"expected about {expected}, got {actual}");
        }

        public static void Contains(string part, string text)
        {
            if (!text.Contains(part)) throw new Exception($"expected <{part}> in <{text}>");
        }

        /// <summary>Takes the one error that was logged. Any that is left fails the test.</summary>
        public static void Logged(string part)
        {
            Equal(1, Engine.Errors.Count);
            Contains(part, Engine.Errors[0]);
            Engine.Errors.Clear();
        }
    }

    [RequireComponent(typeof(AppetiteAgent))]
    sealed class Body : MonoBehaviour, IActionHandler
    {
        [Sense] public float hunger;
        public float secondsActed;
        public Action<Run>? onUpdate;
        readonly List<string> events = new();

        public AppetiteAgent Component => GetComponent<AppetiteAgent>();
        public Agent Agent => Component.Agent!;
        public string Events => string.Join(", ", events);

        public float Score(string action) => Agent.Explain().Options.First(option => option.Action == action).Score;

        public void OnActionStart(Run run) => events.Add(run.Target == null ? run.Action : $"{run.Action} {run.Target.name}");
        public void OnActionEnd(Run run, Reason reason) => events.Add(reason.ToString());

        public void OnActionUpdate(Run run, float deltaTime)
        {
            secondsActed += deltaTime;
            onUpdate?.Invoke(run);
        }
    }

    sealed class Dish : MonoBehaviour
    {
        [Sense] public float quality;
    }
}
