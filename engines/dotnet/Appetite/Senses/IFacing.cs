#nullable enable
using System.Numerics;

namespace Appetite
{
    /// <summary>An actor that knows which way it looks.</summary>
    public interface IFacing
    {
        /// <summary>A direction of any length. Zero leaves the facing as it was, so a velocity will do.</summary>
        Vector3 Facing { get; }
    }
}
