#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Appetite
{
    /// <summary>Changes that are laid over a brain, as a file is over what it includes.</summary>
    [Serializable]
    public sealed class Overrides
    {
        /// <summary>Whether <see cref="commitment"/> is used.</summary>
        public bool overrideCommitment;

        /// <summary>Multiplies the running option's score, so that the agent does not dither. At least 1.</summary>
        [Min(1), Tooltip("Multiplies the running option's score, so that the agent does not dither.")]
        public float commitment = 1.25f;

        /// <summary>Whether <see cref="interval"/> is used.</summary>
        public bool overrideInterval;

        /// <summary>The seconds between the agent's regular turns. 0 is every frame.</summary>
        [Min(0), Tooltip("The seconds between the agent's regular turns. 0 is every frame.")]
        public float interval = 0.25f;

        /// <summary>How an action's scores become one.</summary>
        [Tooltip("How an action's scores become one.")]
        public CombineOverride combine;

        /// <summary>Considerations to add or replace.</summary>
        public List<CurveConsideration> curves = new();

        /// <summary>Empty if nothing is overridden.</summary>
        internal string ToToml()
        {
            var lines = new List<string>();
            if (overrideCommitment) lines.Add($"decide.commitment = {Toml.Number(commitment)}");
            if (overrideInterval) lines.Add($"decide.interval = {Toml.Number(interval)}");
            if (combine != CombineOverride.Inherit) lines.Add($"decide.combine = {Toml.Text(combine.ToString().ToLowerInvariant())}");
            lines.AddRange(curves.Where(curve => curve.IsFilledIn).Select(curve => curve.ToToml()));
            return string.Join("\n", lines);
        }
    }

    /// <summary>A brain file's <c>combine</c>. Scenes store the numbers, so new ones go last.</summary>
    public enum CombineOverride
    {
        /// <summary>As the brain says.</summary>
        Inherit,
        /// <summary>All multiplied.</summary>
        Product,
        /// <summary>A product that is fair to actions with many considerations.</summary>
        Compensated,
        /// <summary>The n-th root of the product.</summary>
        Geomean,
        /// <summary>The lowest.</summary>
        Min,
        /// <summary>The average.</summary>
        Mean,
        /// <summary>The highest.</summary>
        Max,
    }
}
