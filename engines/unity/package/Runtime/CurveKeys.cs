#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Appetite
{
    /// <summary>From Unity's keys to a brain's: x from 0 to 1, and neither weights nor infinite slopes.</summary>
    internal sealed class CurveKeys
    {
        const int MostKeys = 256;
        const int MostHalvings = 16;
        const int Probes = 8;
        static readonly float[] Tolerances = { 0.001f, 0.004f, 0.016f };

        readonly AnimationCurve curve;
        readonly List<(float time, float value, float arriving, float leaving)> keys = new();

        /// <param name="curve">A curve with at least one key.</param>
        public CurveKeys(AnimationCurve curve)
        {
            this.curve = curve;
            var drawn = curve.keys;
            Start = drawn[0].time;
            End = drawn.Last().time > Start ? drawn.Last().time : Start + 1;
            foreach (var tolerance in Tolerances)
            {
                keys.Clear();
                keys.Add((Start, drawn[0].value, 0, 0));
                for (var index = 1; index < drawn.Length; index++) AddSegment(drawn[index - 1], drawn[index], tolerance);
                if (keys.Count == 1) keys.Add((End, drawn[0].value, 0, 0));
                if (keys.Count <= MostKeys) break;
            }
        }

        /// <summary>The time that becomes x = 0.</summary>
        public float Start { get; }

        /// <summary>The time that becomes x = 1.</summary>
        public float End { get; }

        public string ToToml()
        {
            var width = End - Start;
            var entries = keys.Select(key => Toml.Numbers((key.time - Start) / width, key.value, key.arriving * width, key.leaving * width));
            return $"[{string.Join(", ", entries)}]";
        }

        void AddSegment(Keyframe from, Keyframe to, float tolerance)
        {
            // In Unity, +∞ holds the left key's value, and −∞ takes the right key's at once.
            if (float.IsPositiveInfinity(from.outTangent) || float.IsPositiveInfinity(to.inTangent) || from.time == to.time)
            {
                Extend(0, to.time, from.value, 0);
                Extend(0, to.time, to.value, 0);
            }
            else if (float.IsNegativeInfinity(from.outTangent) || float.IsNegativeInfinity(to.inTangent))
            {
                Extend(0, from.time, to.value, 0);
                Extend(0, to.time, to.value, 0);
            }
            else if (from.weightedMode is WeightedMode.Out or WeightedMode.Both || to.weightedMode is WeightedMode.In or WeightedMode.Both)
            {
                Trace(to.time, to.value, tolerance, MostHalvings);
            }
            else
            {
                Extend(from.outTangent, to.time, to.value, to.inTangent);
            }
        }

        /// <summary>Follows Unity's own curve with straight lines, halving each until it fits.</summary>
        void Trace(float time, float value, float tolerance, int halvings)
        {
            var from = keys.Last();
            var width = time - from.time;
            var slope = (value - from.value) / width;
            var middle = from.time + width / 2;
            bool Deviates(float offset) => Math.Abs(curve.Evaluate(from.time + offset) - (from.value + slope * offset)) > tolerance;

            var canHalve = halvings > 0 && from.time < middle && middle < time;
            if (canHalve && Enumerable.Range(1, Probes - 1).Any(probe => Deviates(width * probe / Probes)))
            {
                Trace(middle, curve.Evaluate(middle), tolerance, halvings - 1);
                Trace(time, value, tolerance, halvings - 1);
            }
            else
            {
                Extend(slope, time, value, slope);
            }
        }

        /// <summary>Leaves the last key at one slope, and arrives at a new key at another.</summary>
        void Extend(float leaving, float time, float value, float arriving)
        {
            var last = keys.Last();
            keys[keys.Count - 1] = (last.time, last.value, last.arriving, leaving);
            keys.Add((time, value, arriving, 0));
        }
    }
}
