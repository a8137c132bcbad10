#nullable disable
using System;
using System.Linq;

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;

        public Vector2(float x, float y) => (this.x, this.y) = (x, y);

        public static implicit operator Vector2(Vector3 v) => new(v.x, v.y);
        public static implicit operator Vector3(Vector2 v) => new(v.x, v.y, 0);
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public static Vector3 up => new(0, 1, 0);
        public static Vector3 right => new(1, 0, 0);
        public static Vector3 forward => new(0, 0, 1);
        public Vector3 normalized => this * (1 / magnitude);
        public float magnitude => MathF.Sqrt(x * x + y * y + z * z);

        public static Vector3 operator +(Vector3 a, Vector3 b) => new(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => a + b * -1;
        public static Vector3 operator *(Vector3 a, float d) => new(a.x * d, a.y * d, a.z * d);
        public static float Dot(Vector3 lhs, Vector3 rhs) => lhs.x * rhs.x + lhs.y * rhs.y + lhs.z * rhs.z;
        public static float Distance(Vector3 a, Vector3 b) => (a - b).magnitude;

        public static Vector3 MoveTowards(Vector3 current, Vector3 target, float maxDistanceDelta)
        {
            var distance = Distance(current, target);
            return distance <= maxDistanceDelta ? target : current + (target - current) * (maxDistanceDelta / distance);
        }
    }

    public struct Quaternion
    {
        System.Numerics.Quaternion turn;

        public static Quaternion AngleAxis(float angle, Vector3 axis) =>
            new() { turn = System.Numerics.Quaternion.CreateFromAxisAngle(new(axis.x, axis.y, axis.z), angle * MathF.PI / 180) };

        public static Vector3 operator *(Quaternion rotation, Vector3 point)
        {
            var turned = System.Numerics.Vector3.Transform(new(point.x, point.y, point.z), rotation.turn);
            return new(turned.X, turned.Y, turned.Z);
        }
    }

    public struct Rect
    {
        public float x, y, width, height;

        public Rect(float x, float y, float width, float height) => (this.x, this.y, this.width, this.height) = (x, y, width, height);
    }

    public struct Color
    {
        public float r, g, b;

        public Color(float r, float g, float b) => (this.r, this.g, this.b) = (r, g, b);

        public static Color red => new(1, 0, 0);
        public static Color yellow => new(1, .92f, .016f);
        public static Color cyan => new(0, 1, 1);
    }

    public struct Mathf
    {
        public static float Clamp(float value, float min, float max) => Math.Clamp(value, min, max);
        public static float Sign(float f) => f >= 0 ? 1 : -1;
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
