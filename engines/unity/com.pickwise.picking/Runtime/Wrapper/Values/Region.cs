using System;
using Pickwise.Raw;

namespace Pickwise
{
    /// <summary>A region of the screen, in device pixels.</summary>
    public readonly ref struct Region
    {
        internal readonly PwRegion Raw;
        internal readonly ReadOnlySpan<Vec2> Corners;

        private Region(PwRegion raw, ReadOnlySpan<Vec2> corners = default)
        {
            Raw = raw;
            Raw.CornerCount = (nuint)corners.Length;
            Corners = corners;
        }

        /// <summary>A lasso through 3 to 10,000 corners, by the even-odd rule.</summary>
        public static Region Polygon(ReadOnlySpan<Vec2> corners) => new Region(PwRegion.Default, corners);

        /// <summary>The upright rectangle between two opposite corners.</summary>
        public static Region Rectangle(Vec2 from, Vec2 to)
        {
            PwRegion raw = PwRegion.Default;
            (raw.Kind, raw.From, raw.To) = (RegionKind.Rectangle, from, to);
            return new Region(raw);
        }

        /// <summary>A circle.</summary>
        public static Region Circle(Vec2 centre, double radius)
        {
            PwRegion raw = PwRegion.Default;
            (raw.Kind, raw.Centre, raw.Radius) = (RegionKind.Circle, centre, radius);
            return new Region(raw);
        }

        /// <summary>The same region, which takes only what it wholly holds.</summary>
        public Region Enclosed()
        {
            PwRegion raw = Raw;
            raw.Enclosed = true;
            return new Region(raw, Corners);
        }

        /// <summary>The same region, which takes only what shows inside it.</summary>
        public Region Front(Rule? surface = null)
        {
            PwRegion raw = Raw;
            Rule rule = surface ?? Rule.Surface;
            (raw.Front, raw.FrontRadius, raw.FrontSlab) = (true, rule.Radius, rule.Slab);
            return new Region(raw, Corners);
        }
    }
}
