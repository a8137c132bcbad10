#nullable enable
namespace Appetite
{
    /// <summary>Between Unity's vectors and those of the C# library.</summary>
    public static class Vectors
    {
        /// <summary>Converts to the library's vector, as for a goal's position.</summary>
        public static System.Numerics.Vector3 ToNumerics(this UnityEngine.Vector3 vector) => new(vector.x, vector.y, vector.z);

        /// <summary>Converts to Unity's vector.</summary>
        public static UnityEngine.Vector3 ToUnity(this System.Numerics.Vector3 vector) => new(vector.X, vector.Y, vector.Z);
    }
}
