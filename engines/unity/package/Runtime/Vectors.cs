#nullable enable
namespace Appetite
{
    /// <summary>Between Unity's vectors and those of the C# library.</summary>
    public static class Vectors
    {
        /// <summary>As the library takes it, for a goal's position.</summary>
        public static System.Numerics.Vector3 ToNumerics(this UnityEngine.Vector3 vector) => new(vector.x, vector.y, vector.z);

        /// <summary>As Unity takes it.</summary>
        public static UnityEngine.Vector3 ToUnity(this System.Numerics.Vector3 vector) => new(vector.X, vector.Y, vector.Z);
    }
}
