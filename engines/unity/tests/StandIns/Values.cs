#nullable disable
using System;
using System.Linq;

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;

        public Vector2(float x, float y) => (this.x, this.y) = (x, y);
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public static Vector3 up => new(0, 1, 0);
        public float magnitude => MathF.Sqrt(x * x + y * y + z * z);

        public static Vector3 operator +(Vector3 a, Vector3 b) => new(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => a + b * -1;
        public static Vector3 operator *(Vector3 a, float d) => new(a.x * d, a.y * d, a.z * d);
        public static float Distance(Vector3 a, Vector3 b) => (a - b).magnitude;

        public static Vector3 MoveTowards(Vector3 current, Vector3 target, float maxDistanceDelta)
        {
            var distance = Distance(current, target);
            return distance <= maxDistanceDelta ? target : current + (target - current) * (maxDistanceDelta / distance);
        }
    }

    public struct Rect
    {
        public float x, y, width, height;

        public Rect(float x, float y, float width, float height) => (this.x, this.y, this.width, this.height) = (x, y, width, height);
    }

    public struct Color
    {
        public Color(float r, float g, float b) { }
    }

    public struct Mathf
    {
        public static float Clamp(float value, float min, float max) => Math.Clamp(value, min, max);
        public static float Clamp01(float value) => Clamp(value, 0, 1);
    }

    public enum WeightedMode { None, In, Out, Both }

    public struct Keyframe
    {
        public Keyframe(float time, float value, float inTangent, float outTangent) : this() =>
            (this.time, this.value, this.inTangent, this.outTangent) = (time, value, inTangent, outTangent);

        public float time { get; set; }
        public float value { get; set; }
        public float inTangent { get; set; }
        public float outTangent { get; set; }
        public float inWeight { get; set; }
        public float outWeight { get; set; }
        public WeightedMode weightedMode { get; set; }
    }

    /// <summary>Cubic Bézier segments, whose handles reach a third of the way unless they are weighted.</summary>
    public class AnimationCurve
    {
        public AnimationCurve(params Keyframe[] keys) => this.keys = keys.OrderBy(key => key.time).ToArray();

        public Keyframe[] keys { get; }
        public int length => keys.Length;

        public float Evaluate(float time)
        {
            var next = Array.FindIndex(keys, key => key.time > time);
            if (next <= 0) return (next == 0 ? keys.First() : keys.Last()).value;
            var from = keys[next - 1];
            var to = keys[next];
            if (float.IsPositiveInfinity(from.outTangent) || float.IsPositiveInfinity(to.inTangent)) return from.value;
            if (float.IsNegativeInfinity(from.outTangent) || float.IsNegativeInfinity(to.inTangent)) return to.value;

            double width = to.time - from.time, low = 0, high = 1;
            var leaving = width * (from.weightedMode.HasFlag(WeightedMode.Out) ? from.outWeight : 1 / 3.0);
            var arriving = width * (to.weightedMode.HasFlag(WeightedMode.In) ? to.inWeight : 1 / 3.0);
            while (high - low > 1e-9)
            {
                var middle = (low + high) / 2;
                if (Bezier(from.time, from.time + leaving, to.time - arriving, to.time, middle) < time) low = middle;
                else high = middle;
            }
            return (float)Bezier(from.value, from.value + leaving * from.outTangent, to.value - arriving * to.inTangent, to.value, low);
        }

        static double Bezier(double a, double b, double c, double d, double t) =>
            (1 - t) * (1 - t) * ((1 - t) * a + 3 * t * b) + t * t * (3 * (1 - t) * c + t * d);
    }
}
