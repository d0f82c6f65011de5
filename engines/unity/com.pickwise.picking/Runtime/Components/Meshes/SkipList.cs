using System;
using System.Collections.Generic;

namespace Pickwise
{
    /// <summary>
    /// A <see cref="Pickable"/> with meshes is in the scene twice: as those, and as a shape for targeting and sight.
    /// While this lasts, a filter skips one of the two, and the meshes of whatever it skips itself.
    /// </summary>
    internal readonly ref struct SkipList
    {
        private static readonly List<ulong> list = new List<ulong>();
        private readonly Filter filter;
        private readonly ReadOnlyMemory<ulong> own;

        /// <summary>Only the rule Visible forgives a miss of a mesh, so other rules should take the shape.</summary>
        public SkipList(Filter filter, bool takesMeshes, ref ulong[] buffer)
        {
            (this.filter, own) = (filter, filter.Skip);
            list.Clear();
            foreach (ulong id in own.Span)
            {
                list.Add(id);
                if (PickWorld.Find(id) is PickObject thing && thing.Id == id)
                {
                    AddMeshes(thing);
                }
            }
            foreach (PickObject thing in PickWorld.Active)
            {
                if (thing is Pickable && takesMeshes && thing.IsWhollyDrawn)
                {
                    list.Add(thing.Id);
                }
                else if (thing is Pickable)
                {
                    AddMeshes(thing);
                }
            }
            buffer = buffer?.Length >= list.Count ? buffer : new ulong[2 * list.Count];
            list.CopyTo(buffer);
            filter.Skip = buffer.AsMemory(0, list.Count);
        }

        public void Dispose() => filter.Skip = own;

        private static void AddMeshes(PickObject thing)
        {
            foreach (Part part in thing.Drawn.Parts)
            {
                foreach (ulong id in part.Ids)
                {
                    list.Add(id);
                }
            }
        }
    }
}
