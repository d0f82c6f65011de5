using System.Collections.Generic;
using UnityEngine;

namespace Pickwise
{
    /// <summary>A box or a lasso, answered in components.</summary>
    internal static class RegionSelection
    {
        public static void Run(
            PickCamera lens, Camera camera, IReadOnlyList<Vector2> corners, Filter filter, bool enclosed, bool front,
            List<(PickObject Thing, Renderer Part)> found)
        {
            var pixels = new Vec2[corners.Count];
            for (int at = 0; at < pixels.Length; at++)
            {
                pixels[at] = camera.PixelOf(corners[at]);
            }
            Region region = Region.Polygon(pixels);
            List<ulong> ids = Ids(lens, front ? region.Front() : region, filter);
            var inside = new HashSet<ulong>(enclosed ? Ids(lens, region.Enclosed(), filter) : ids);
            var listed = new HashSet<(PickObject, Renderer)>();
            foreach (ulong id in ids)
            {
                if (PickWorld.Find(id) is PickObject thing && inside.Contains(id))
                {
                    Renderer part = thing is PickModel && thing.owner == null ? PickWorld.FindPart(id) : null;
                    (PickObject, Renderer) whole = (PickWorld.Find(thing.OwnerId), part);
                    if (listed.Add(whole) && !(enclosed && SticksOut(thing, part, inside)))
                    {
                        found.Add(whole);
                    }
                }
            }
        }

        private static List<ulong> Ids(PickCamera lens, Region region, Filter filter)
        {
            Selected[] buffer = null;
            var ids = new List<ulong>();
            foreach (Selected one in PickWorld.Scene.Select(lens, region, filter, ref buffer))
            {
                if (!one.Index.HasValue)
                {
                    ids.Add(one.Id);
                }
            }
            return ids;
        }

        /// <summary>One mesh that sticks out is enough for a thing, or a renderer, not to be enclosed.</summary>
        private static bool SticksOut(PickObject thing, Renderer only, HashSet<ulong> inside) =>
            thing.IsWhollyDrawn && thing.Drawn.Parts.Exists(part =>
                part.IsInScene && (only == null || part.Renderer == only) && !part.Ids.TrueForAll(inside.Contains));
    }
}
