#nullable enable
using System.Numerics;

namespace Appetite
{
    /// <summary>An actor or a target's object that knows where it is.</summary>
    public interface IPositioned
    {
        /// <summary>The object's position. In 2D, give 0 for z.</summary>
        Vector3 Position { get; }
    }
}
