using System;
using Pickwise.Raw;

namespace Pickwise
{
    /// <summary>
    /// Triangles with their index, for occluders and for meshes to pick. Scenes keep it after it is disposed of.
    /// </summary>
    public sealed unsafe class OccluderMesh : NativeHandle
    {
        /// <summary>Three indices make a triangle. Without any, every three vertices do.</summary>
        public OccluderMesh(Points vertices, ReadOnlySpan<int> indices = default)
        {
            fixed (void* data = vertices.Bytes)
            fixed (int* corners = indices)
            {
                PwPoints raw = vertices.ToRaw((byte*)data);
                IntPtr made;
                Adopt(Native.pw_mesh_new(&raw, (uint*)corners, (nuint)indices.Length, &made), in made);
            }
        }

        /// <summary>The twelve triangles of a box: a wall, a door or a crate.</summary>
        public OccluderMesh(PickBounds box)
        {
            IntPtr made;
            Adopt(Native.pw_mesh_new_cuboid(&box, &made), in made);
        }

        /// <summary>The same triangles at new positions, as for a skin. It is far quicker than a new index.</summary>
        public OccluderMesh(OccluderMesh rest, Points vertices)
        {
            using var mesh = new Lease(rest);
            fixed (byte* data = vertices.Bytes)
            {
                PwPoints raw = vertices.ToRaw(data);
                IntPtr made;
                Adopt(Native.pw_mesh_deformed(mesh, &raw, &made), in made);
            }
        }

        /// <inheritdoc/>
        protected override bool ReleaseHandle() => Native.pw_mesh_free(handle) == Status.Ok;
    }
}
