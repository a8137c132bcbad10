#nullable enable

namespace Appetite
{
    /// <summary>The cone in which agents see a kind. Its length is each agent's own: see <see cref="Agent.GetSightRange"/>.</summary>
    public sealed class SightInfo
    {
        internal SightInfo(in Native.KindSensesInfo info) => (Angle, Near) = (info.Angle, info.NearRange);

        /// <summary>The whole cone, in degrees.</summary>
        public float Angle { get; }

        /// <summary>The distance within which the cone does not matter.</summary>
        public float Near { get; }
    }

    /// <summary>The ground on which a kind has a target at every multiple of a spacing.</summary>
    public sealed class GridInfo
    {
        internal GridInfo(in Native.KindSensesInfo info) => (Spacing, Plane) = (info.Spacing, Native.Text(info.Plane));

        /// <summary>The distance between two neighbours.</summary>
        public float Spacing { get; }

        /// <summary>"xy" or "xz".</summary>
        public string Plane { get; }
    }
}
