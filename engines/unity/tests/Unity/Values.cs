using System;
using N = System.Numerics;

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) => (this.x, this.y) = (x, y);
        public static implicit operator Vector2(Vector3 v) => new Vector2(v.x, v.y);
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
        public static Vector3 one => new Vector3(1, 1, 1);
        public static Vector3 forward => new Vector3(0, 0, 1);
        public static Vector3 operator +(Vector3 a, Vector3 b) => Of(a.Raw + b.Raw);
        public static Vector3 operator -(Vector3 a, Vector3 b) => Of(a.Raw - b.Raw);
        public static Vector3 operator *(Vector3 a, float d) => Of(a.Raw * d);

        public static Vector3 MoveTowards(Vector3 current, Vector3 target, float maxDistanceDelta)
        {
            float length = (target - current).Raw.Length();
            return length <= maxDistanceDelta ? target : current + (target - current) * (maxDistanceDelta / length);
        }

        internal N.Vector3 Raw => new N.Vector3(x, y, z);
        internal float this[int axis] => axis == 0 ? x : axis == 1 ? y : z;
        internal static Vector3 Of(N.Vector3 v) => new Vector3(v.X, v.Y, v.Z);
    }

    public struct Quaternion
    {
        public float x, y, z, w;
        public static Vector3 operator *(Quaternion q, Vector3 v) => Vector3.Of(N.Vector3.Transform(v.Raw, q.Raw));

        public static Quaternion Euler(float x, float y, float z) =>
            Of(N.Quaternion.CreateFromYawPitchRoll(y * MathF.PI / 180, x * MathF.PI / 180, z * MathF.PI / 180));

        internal N.Quaternion Raw => new N.Quaternion(x, y, z, w);
        internal static Quaternion Of(N.Quaternion q) => new Quaternion { x = q.X, y = q.Y, z = q.Z, w = q.W };
    }

    // Unity's fields run m00, m10, m20, m30, m01 and so on, which is how System.Numerics lays out its transpose.
    public struct Matrix4x4
    {
        internal N.Matrix4x4 Raw;
        public static Matrix4x4 identity => new Matrix4x4 { Raw = N.Matrix4x4.Identity };
        public float determinant => Raw.GetDeterminant();
        public static Matrix4x4 operator *(Matrix4x4 lhs, Matrix4x4 rhs) => new Matrix4x4 { Raw = rhs.Raw * lhs.Raw };
        public bool Equals(Matrix4x4 other) => Raw == other.Raw;
        public Vector3 MultiplyPoint3x4(Vector3 point) => Vector3.Of(N.Vector3.Transform(point.Raw, Raw));
    }

    public struct Bounds
    {
        public Bounds(Vector3 center, Vector3 size) => (this.center, extents) = (center, size * 0.5f);
        public Vector3 center { get; set; }
        public Vector3 extents { get; set; }
        public Vector3 min => center - extents;
        public Vector3 max => center + extents;

        public void Encapsulate(Vector3 point)
        {
            (N.Vector3 least, N.Vector3 most) = (N.Vector3.Min(min.Raw, point.Raw), N.Vector3.Max(max.Raw, point.Raw));
            this = new Bounds(Vector3.Of((least + most) / 2), Vector3.Of(most - least));
        }

        internal Bounds Under(Transform transform)
        {
            (N.Matrix4x4 m, N.Vector3 size) = (transform.localToWorldMatrix.Raw, extents.Raw);
            N.Vector3 Reach(N.Vector3 axis) => N.Vector3.Abs(N.Vector3.TransformNormal(axis * size, m));
            N.Vector3 half = Reach(N.Vector3.UnitX) + Reach(N.Vector3.UnitY) + Reach(N.Vector3.UnitZ);
            return new Bounds(Vector3.Of(N.Vector3.Transform(center.Raw, m)), Vector3.Of(2 * half));
        }
    }

    public struct Rect
    {
        public Rect(float x, float y, float width, float height) =>
            (this.x, this.y, this.width, this.height) = (x, y, width, height);

        public float x { get; set; }
        public float y { get; set; }
        public float width { get; set; }
        public float height { get; set; }
        public Vector2 center => new Vector2(x + width / 2, y + height / 2);
    }

    public struct Ray
    {
        public Ray(Vector3 origin, Vector3 direction) => (this.origin, this.direction) = (origin, direction);
        public Vector3 origin { get; set; }
        public Vector3 direction { get; set; }
    }

    public struct LayerMask
    {
        public int value { get; set; }
        public static implicit operator LayerMask(int intVal) => new LayerMask { value = intVal };
    }

    public struct Color
    {
        internal string Name;
        public static Color green => new Color { Name = "green" };
        public static Color red => new Color { Name = "red" };
        public static Color yellow => new Color { Name = "yellow" };
    }

    public struct Mathf
    {
        public static float Sin(float f) => MathF.Sin(f);
        public static float Cos(float f) => MathF.Cos(f);
    }
}
