using System.Globalization;
using UnityEngine;
using static Appetite.Tests.Helpers;

namespace Appetite.Tests
{
    static class CurveTests
    {
        const float Step = float.PositiveInfinity;

        public static void PlainKeys() => Check(new(10, 0.1f, 0, 0.05f), new(40, 0.9f, 0, -0.01f), new(90, 0.2f, 0.02f, 0));

        public static void SteppedKeys() => Check(new(0, 0.2f, 0, Step), new(30, 0.9f, 0, 0), new(70, 0.4f, -Step, 0), new(100, 1, 0, 0));

        public static void TheSignOfAnInfiniteTangentSaysWhichKeyAStepTakes()
        {
            foreach (var (leaving, arriving, level) in new[] { (Step, 0f, 0.25), (-Step, 0f, 0.75), (0f, -Step, 0.75), (-Step, Step, 0.25) })
            {
                var curve = new AnimationCurve(new(0, 0.25f, 0, leaving), new(100, 0.75f, arriving, 0));
                var npc = With(new() { action = "eat", label = "hunger", curve = curve });
                npc.Agent.Set("hunger", 50);
                Near(level, npc.Score("eat"));
            }
        }

        public static void OneKey() => Check(new Keyframe(50, 0.4f, 1, 1));

        public static void WeightedKeys() => Check(
            new(0, 0, 0, 0) { weightedMode = WeightedMode.Out, outWeight = 0.9f },
            new(50, 1, 0, -0.1f) { weightedMode = WeightedMode.None, inWeight = 0.9f },
            new(100, 0.5f, 0.01f, 0) { weightedMode = WeightedMode.Both, inWeight = 0.8f });

        public static void ARangeStretchesTheCurveInAnyLocaleUnderAnyName()
        {
            var locale = CultureInfo.CurrentCulture;
            var commas = (CultureInfo)locale.Clone();
            commas.NumberFormat.NumberDecimalSeparator = ",";
            CultureInfo.CurrentCulture = commas;
            var curve = new AnimationCurve(new(0.5f, 0, 2, 2), new(1, 1, 2, 2));
            var npc = With(new() { action = "eat", label = "a \"b\"\\.\n", input = "hunger", curve = curve, range = new Vector2(100, 0) });
            npc.Agent.Set("hunger", 10);
            CultureInfo.CurrentCulture = locale;
            Near(0.1 * 0.8, npc.Score("eat"));
        }

        static void Check(params Keyframe[] keys)
        {
            var curve = new AnimationCurve(keys);
            var npc = With(new() { action = "eat", label = "hunger", curve = curve });
            for (var hunger = -5f; hunger <= 105; hunger += 0.25f)
            {
                npc.Agent.Set("hunger", hunger);
                Near(Mathf.Clamp01(curve.Evaluate(hunger)), npc.Score("eat"), 0.002);
            }
        }

        static Body With(CurveConsideration consideration)
        {
            var npc = Npc(Import("inputs.hunger = [0, 100]\nactions.eat.consider.hunger = 'rising'"));
            npc.Component.overrides.curves.Add(consideration);
            return npc;
        }
    }
}
