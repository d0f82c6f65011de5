using System;
using System.Collections.Generic;
using UnityEngine;

namespace Pickwise
{
    /// <summary>The indexed sub-meshes of a Mesh, shared by the parts that draw it until the last lets go.</summary>
    internal sealed class Triangles
    {
        private static readonly Dictionary<Mesh, Triangles> known = new Dictionary<Mesh, Triangles>();
        private readonly Mesh key;
        private readonly (OccluderMesh Mesh, int First, int Count)[] subMeshes;
        private int users;

        private Triangles(Mesh key, Mesh readable)
        {
            this.key = key;
            Vector3[] vertices = readable.vertices;
            subMeshes = new (OccluderMesh, int, int)[readable.subMeshCount];
            for (int at = 0; at < subMeshes.Length; at++)
            {
                MeshTopology topology = readable.GetTopology(at);
                bool isSolid = topology == MeshTopology.Triangles || topology == MeshTopology.Quads;
                subMeshes[at] = Index(vertices, isSolid ? readable.GetTriangles(at) : Array.Empty<int>());
            }
        }

        public int Count => subMeshes.Length;

        /// <summary>Null for one that has no triangles.</summary>
        public OccluderMesh this[int subMesh] => subMeshes[subMesh].Mesh;

        /// <summary>The second mesh is the first, or a baked copy of it. Call <see cref="Release"/> when done.</summary>
        public static Triangles Acquire(Mesh mesh, Mesh readable)
        {
            if (!known.TryGetValue(mesh, out Triangles triangles))
            {
                known[mesh] = triangles = new Triangles(mesh, readable);
            }
            triangles.users++;
            return triangles;
        }

        /// <summary>Has the next to ask for a mesh read it again.</summary>
        public void Forget()
        {
            if (known.TryGetValue(key, out Triangles current) && current == this)
            {
                known.Remove(key);
            }
        }

        public void Release()
        {
            if (--users == 0)
            {
                Forget();
                Array.ForEach(subMeshes, subMesh => subMesh.Mesh?.Dispose());
            }
        }

        /// <summary>A sub-mesh with all of the mesh's vertices at new positions.</summary>
        public OccluderMesh Deformed(int subMesh, ReadOnlySpan<Vector3> vertices)
        {
            (OccluderMesh rest, int first, int count) = subMeshes[subMesh];
            return new OccluderMesh(rest, Points.Floats(vertices.Slice(first, count)));
        }

        // A static batch has thousands of sub-meshes, so each takes only its own run of the vertices.
        private static (OccluderMesh, int, int) Index(Vector3[] vertices, int[] corners)
        {
            (int first, int last) = (int.MaxValue, -1);
            foreach (int corner in corners)
            {
                (first, last) = (Math.Min(first, corner), Math.Max(last, corner));
            }
            if (last < 0)
            {
                return default;
            }
            int[] own = Array.ConvertAll(corners, corner => corner - first);
            int count = last - first + 1;
            return (new OccluderMesh(Points.Floats(vertices.AsSpan(first, count)), own), first, count);
        }
    }
}
