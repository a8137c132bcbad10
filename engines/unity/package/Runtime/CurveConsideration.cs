#nullable enable
using System;
using UnityEngine;

namespace Appetite
{
    /// <summary>A consideration that scores as <c>curve.Evaluate</c> does, clamped to 0..1.</summary>
    /// <remarks>
    /// Plain and stepped keys carry over as they are, except a jump at the very first key. A weighted segment is traced with lines to about 0.001,
    /// or up to 0.016 if the curve would need more than 256 keys. Wrap modes are ignored: the curve is flat beyond its ends.
    /// An entry with no action, no label or no keys is ignored. One that names an action that the brain lacks adds that action.
    /// </remarks>
    [Serializable]
    public sealed class CurveConsideration
    {
        /// <summary>The action that the curve scores.</summary>
        [Tooltip("The action that the curve scores.")]
        public string action = "";

        /// <summary>The consideration's name. An existing consideration of this name is replaced.</summary>
        [Tooltip("The consideration's name. An existing consideration of this name is replaced.")]
        public string label = "";

        /// <summary>An input or an expression. If it is empty, the label is read.</summary>
        [Tooltip("An input or an expression, such as distance or target.quality. If it is empty, the label is read.")]
        public string input = "";

        /// <summary>The score at each value. A curve with no keys is ignored.</summary>
        public AnimationCurve curve = new();

        /// <summary>The values at the curve's times 0 and 1. If they are equal, time is in the input's own units.</summary>
        [Tooltip("The values at the curve's times 0 and 1. If they are equal, time is in the input's own units.")]
        public Vector2 range;

        /// <summary>False for a slot that has been added in the Inspector, and not yet filled in.</summary>
        internal bool IsFilledIn => action != "" && label != "" && curve.length > 0;

        internal string ToToml()
        {
            var keys = new CurveKeys(curve);
            var reads = input == "" ? "" : $"input = {Toml.Text(input)}, ";
            return $"actions.{Toml.Text(action)}.consider.{Toml.Text(label)} = "
                + $"{{ {reads}range = {Toml.Numbers(ValueAt(keys.Start), ValueAt(keys.End))}, keys = {keys.ToToml()} }}";
        }

        float ValueAt(float time) => range.x == range.y ? time : range.x + (range.y - range.x) * time;
    }
}
