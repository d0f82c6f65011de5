using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;

namespace Pickwise
{
    /// <summary>What a component asks of its meshes. A null owner or layer leaves each renderer its own.</summary>
    internal struct Terms
    {
        public ulong? Owner;
        public int? Layer;
        public float Weight, Transmission;
        public int Overlay;
        public bool Hides, BothSides, IsPicked, BlocksSight;

        public readonly bool Same(in Terms other) =>
            Owner == other.Owner && Layer == other.Layer && Weight == other.Weight && Transmission == other.Transmission
            && (Overlay, Hides, BothSides, IsPicked, BlocksSight)
            == (other.Overlay, other.Hides, other.BothSides, other.IsPicked, other.BlocksSight);
    }

    /// <summary>One renderer in the scene, as a mesh and an occluder for each of its materials.</summary>
    internal sealed class Part
    {
        private static readonly List<Material> materials = new List<Material>();
        private static readonly List<Vector3> vertexList = new List<Vector3>();
        private static Vector3[] vertices = Array.Empty<Vector3>();
        private static Mesh baked;

        public readonly Renderer Renderer;
        public readonly List<ulong> Ids = new List<ulong>();
        private readonly PickObject holder;
        private readonly MeshFilter filter;
        private readonly List<(int SubMesh, bool IsPicked, bool Blocks)> surfaces = new List<(int, bool, bool)>();
        private Triangles triangles;
        private Mesh mesh;
        private Matrix4x4 place;
        private int layer;
        private bool isShown;

        public Part(PickObject holder, Renderer renderer) =>
            (this.holder, Renderer, filter) = (holder, renderer, renderer.GetComponent<MeshFilter>());

        /// <summary>Whether it is drawn with a mesh that scripts may not read.</summary>
        public bool IsUnreadable => isShown && triangles == null;

        public bool IsInScene => surfaces.Count > 0;

        private static Mesh Baked => baked != null ? baked : baked = new Mesh { hideFlags = HideFlags.DontSave };

        /// <summary>Brings the scene up to date. With stale, it reads the materials and the terms again.</summary>
        public void Sync(PickScene scene, in Terms terms, bool stale)
        {
            Mesh drawn = Renderer == null ? null
                : Renderer is SkinnedMeshRenderer skin ? skin.sharedMesh : filter != null ? filter.sharedMesh : null;
            Matrix4x4 now = drawn != null ? PlaceOf(Renderer) : default;
            // What is scaled flat has no faces to pick.
            bool shows = drawn != null && Renderer.enabled && Renderer.gameObject.activeInHierarchy
                && Renderer.shadowCastingMode != ShadowCastingMode.ShadowsOnly && Math.Abs(now.determinant) > 0;
            int onLayer = shows ? terms.Layer ?? Renderer.gameObject.layer : 0;
            if (stale || !ReferenceEquals(drawn, mesh) || shows != isShown || onLayer != layer)
            {
                Leave(scene);
                if (!ReferenceEquals(drawn, mesh))
                {
                    Release(false);
                }
                (mesh, isShown, layer, place) = (drawn, shows, onLayer, now);
                if (shows)
                {
                    Enter(scene, terms);
                }
            }
            else if (shows && !now.Equals(place))
            {
                Move(scene, place = now);
            }
        }

        /// <summary>Follows a skin's bones and blend shapes, and gives the number of vertices.</summary>
        public int Pose(PickScene scene)
        {
            if (!IsInScene || Renderer == null || !(Renderer is SkinnedMeshRenderer skin) || skin.sharedMesh != mesh)
            {
                return 0;
            }
            skin.BakeMesh(Baked, true);
            Baked.GetVertices(vertexList);
            vertices = vertices.Length < vertexList.Count ? new Vector3[vertexList.Count] : vertices;
            vertexList.CopyTo(vertices);
            for (int at = 0; at < surfaces.Count; at++)
            {
                using OccluderMesh posed = triangles.Deformed(surfaces[at].SubMesh, vertices);
                if (surfaces[at].IsPicked)
                {
                    scene.SetMesh(Ids[at], scene.GetMesh(Ids[at]), posed);
                }
                if (surfaces[at].Blocks)
                {
                    scene.SetOccluder(Ids[at], scene.GetOccluder(Ids[at]), posed);
                }
            }
            return vertexList.Count;
        }

        /// <summary>Takes it out for good. With edited, whoever uses its mesh next reads that again.</summary>
        public void Remove(PickScene scene, bool edited)
        {
            Leave(scene);
            Release(edited);
            Ids.ForEach(PickWorld.Unregister);
        }

        // A batched renderer's mesh is in another space than its transform's.
        private static Matrix4x4 PlaceOf(Renderer renderer) =>
            renderer is MeshRenderer ? renderer.localToWorldMatrix : renderer.transform.localToWorldMatrix;

        private void Enter(PickScene scene, in Terms terms)
        {
            if (triangles == null && Renderer is SkinnedMeshRenderer skin)
            {
                skin.BakeMesh(Baked, true);
                triangles = Triangles.Acquire(mesh, Baked);
            }
            triangles ??= mesh.isReadable ? Triangles.Acquire(mesh, mesh) : null;
            Renderer.GetSharedMaterials(materials);
            int first = Renderer is MeshRenderer plain ? plain.subMeshStartIndex : 0;
            for (int at = 0; at < materials.Count && first + at < (triangles?.Count ?? 0); at++)
            {
                if (triangles[first + at] != null)
                {
                    Add(scene, terms, first + at, new Look(materials[at]));
                }
            }
            PickWorld.KeepPosed(this, Renderer is SkinnedMeshRenderer);
        }

        private void Add(PickScene scene, in Terms terms, int subMesh, Look look)
        {
            if (Ids.Count == surfaces.Count)
            {
                Ids.Add(PickWorld.Register(holder, Renderer));
            }
            ulong id = Ids[surfaces.Count];
            PlacedMesh placed = PlacedMesh.Default;
            (placed.Transform, placed.Layers, placed.Weight) = (place.ToPickwise(), 1u << layer, terms.Weight);
            (placed.Owner, placed.Sides) = (terms.Owner ?? Ids[0], terms.BothSides ? Sides.Both : look.Sides);
            placed.Hides = terms.Hides && look.Hides;
            placed.Overlay = (uint)Math.Max(terms.Overlay, look.IsOnTop ? 1 : 0);
            if (terms.IsPicked)
            {
                scene.InsertMesh(id, triangles[subMesh], placed);
            }
            // Glass blocks nothing, unless the model says how much it lets through, as one of smoke does.
            bool blocks = terms.BlocksSight && (terms.Transmission > 0 || (placed.Hides && placed.Overlay == 0));
            surfaces.Add((subMesh, terms.IsPicked, false));
            if (blocks)
            {
                Occluder wall = Occluder.Default;
                (wall.Transform, wall.Layers, wall.BodyOf) = (placed.Transform, placed.Layers, terms.Owner);
                (wall.Transmission, wall.SightOnly) = (terms.Transmission, true);
                scene.InsertOccluder(id, triangles[subMesh], wall);
                surfaces[^1] = (subMesh, terms.IsPicked, true);
            }
        }

        private void Move(PickScene scene, Matrix4x4 to)
        {
            for (int at = 0; at < surfaces.Count; at++)
            {
                if (surfaces[at].IsPicked)
                {
                    scene.MoveMesh(Ids[at], to.ToPickwise());
                }
                if (surfaces[at].Blocks)
                {
                    scene.MoveOccluder(Ids[at], to.ToPickwise());
                }
            }
        }

        private void Leave(PickScene scene)
        {
            for (int at = 0; at < surfaces.Count; at++)
            {
                if (surfaces[at].IsPicked)
                {
                    scene.Remove(Ids[at]);
                }
                if (surfaces[at].Blocks)
                {
                    scene.RemoveOccluder(Ids[at]);
                }
            }
            surfaces.Clear();
            PickWorld.KeepPosed(this, false);
        }

        private void Release(bool edited)
        {
            if (edited)
            {
                triangles?.Forget();
            }
            triangles?.Release();
            triangles = null;
        }
    }
}
