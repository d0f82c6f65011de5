using System;

namespace Pickwise
{
    public partial struct Vec2
    {
        /// <summary>From its coordinates.</summary>
        public Vec2(double x, double y) => (X, Y) = (x, y);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    public partial struct Vec3
    {
        /// <summary>From its coordinates.</summary>
        public Vec3(double x, double y, double z) => (X, Y, Z) = (x, y, z);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    public partial struct Quat
    {
        /// <summary>From its components.</summary>
        public Quat(double x, double y, double z, double w) => (X, Y, Z, W) = (x, y, z, w);
    }

    public partial struct PickRay
    {
        /// <summary>From a point, along a direction of any length but zero.</summary>
        public PickRay(Vec3 from, Vec3 dir) => (From, Dir) = (from, dir);
    }

    public partial struct Segment
    {
        /// <summary>Between two points.</summary>
        public Segment(Vec3 from, Vec3 to) => (From, To) = (from, to);
    }

    public partial struct PickBounds
    {
        /// <summary>Between its least and its greatest corner.</summary>
        public PickBounds(Vec3 min, Vec3 max) => (Min, Max) = (min, max);
    }

    public partial struct PickPlane
    {
        /// <summary>Through a point, with the inner side where the normal points.</summary>
        public PickPlane(Vec3 normal, Vec3 point) =>
            (A, B, C, D) =
                (normal.X, normal.Y, normal.Z, -(normal.X * point.X + normal.Y * point.Y + normal.Z * point.Z));
    }

    public partial struct Viewport
    {
        /// <summary>From its top left corner and its size.</summary>
        public Viewport(double x, double y, double width, double height) =>
            (X, Y, Width, Height) = (x, y, width, height);
    }

    public unsafe partial struct Matrix
    {
        /// <summary>From 16 values, column after column.</summary>
        public Matrix(ReadOnlySpan<float> columns)
        {
            if (columns.Length != 16)
            {
                throw new ArgumentException($"A matrix has 16 values, not {columns.Length}.", nameof(columns));
            }
            for (int at = 0; at < 16; at++)
            {
                Columns[at] = columns[at];
            }
        }

        internal Vec3 Column(int column) =>
            new Vec3(Columns[4 * column], Columns[4 * column + 1], Columns[4 * column + 2]);

        internal double Scale(int axis)
        {
            Vec3 column = Column(axis);
            return Math.Sqrt(column.X * column.X + column.Y * column.Y + column.Z * column.Z);
        }

        internal Vec3 Apply(Vec3 point)
        {
            (Vec3 x, Vec3 y, Vec3 z, Vec3 move) = (Column(0), Column(1), Column(2), Column(3));
            return new Vec3(
                x.X * point.X + y.X * point.Y + z.X * point.Z + move.X,
                x.Y * point.X + y.Y * point.Y + z.Y * point.Z + move.Y,
                x.Z * point.X + y.Z * point.Y + z.Z * point.Z + move.Z);
        }
    }
}
