using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Pickwise
{
    /// <summary>
    /// Makes a GameObject something to pick, target and see. Unless it is given a <see cref="shape"/>, a pointer picks
    /// the triangles of the meshes at and below it.
    /// </summary>
    [AddComponentMenu("Pickwise/Pickable"), DisallowMultipleComponent]
    public sealed class Pickable : PickObject
    {
        /// <summary>
        /// The collider or renderer that gives the shape. While that is disabled, so is the target. The inspector
        /// makes a transform of a dragged GameObject, which stands for its solid collider, else the box around the
        /// meshes at and below it, else any collider or renderer there, else a point.
        /// </summary>
        [Tooltip("A collider, a renderer, or an object that has one. If empty, this object.")]
        public Component shape;

        private static readonly List<Collider> colliders = new List<Collider>();
        private static readonly List<Renderer> renderers = new List<Renderer>();

        [NonSerialized] private Target written;
        [NonSerialized] private Component searched, found;
        [NonSerialized] private List<Renderer> limbs;
        [NonSerialized] private int searchedAt;

        /// <summary>What gave the shape at the last sync.</summary>
        internal Component Source => found != null ? found : searched;

        private protected override bool Write(PickScene scene, bool present)
        {
            Component given = shape != null ? shape : transform;
            // A script may add the collider after this component, or take it away.
            if (given != searched || !present || given.transform.hierarchyCount != searchedAt
                || (found == null && limbs.Count == 0))
            {
                (searched, searchedAt) = (given, given.transform.hierarchyCount);
                (limbs ??= new List<Renderer>()).Clear();
                found = given is Transform host ? BodyOf(host) : given;
            }
            if (!((limbs.Count > 0 ? BoxAround(searched.transform) : ShapeOf(Source)) is Target target))
            {
                return false;
            }
            if (shape == null && PickWorld.HasPointer)
            {
                Terms terms = Terms;
                (terms.Owner, terms.Layer, terms.IsPicked) = (OwnerId, gameObject.layer, true);
                Drawn.List(scene);
                Draw(scene, terms);
            }
            else
            {
                Undraw();
            }
            (target.Weight, target.Layers, target.Owner) = (weight, Layers, owner != null ? owner.Id : (ulong?)null);
            target.Hides = hides && !IsWhollyDrawn && !(Source is Collider { isTrigger: true });
            target.Overlay = (uint)Math.Max(overlay, 0);
            if (!present)
            {
                scene.Insert(Id, target);
            }
            else if (!BytesOf(ref target).SequenceEqual(BytesOf(ref written)))
            {
                scene.Set(Id, target);
            }
            written = target;
            return true;
        }

        private static ReadOnlySpan<byte> BytesOf(ref Target target) =>
            MemoryMarshal.AsBytes(MemoryMarshal.CreateReadOnlySpan(ref target, 1));

        /// <summary>Null with limbs, when several renderers give the shape, and for a bare point.</summary>
        private Component BodyOf(Transform host)
        {
            host.GetComponents(colliders);
            if (colliders.Find(collider => !collider.isTrigger) is Collider solid)
            {
                return solid;
            }
            host.GetComponentsInChildren(true, renderers);
            foreach (Renderer renderer in renderers)
            {
                if ((renderer is MeshRenderer || renderer is SkinnedMeshRenderer) && IsOwn(renderer, host))
                {
                    limbs.Add(renderer);
                }
            }
            if (limbs.Count > 0)
            {
                return null;
            }
            host.GetComponentsInChildren(true, colliders);
            return FirstOwn(colliders, host, true) ?? FirstOwn(renderers, host, true)
                ?? FirstOwn(colliders, host, false);
        }

        private bool IsOwn(Component part, Transform host) => host != transform || Drawn.Holds(part.transform);

        private Component FirstOwn<T>(List<T> parts, Transform host, bool isSolid) where T : Component
        {
            foreach (T part in parts)
            {
                if (IsOwn(part, host) && !(isSolid && part is Collider { isTrigger: true }))
                {
                    return part;
                }
            }
            return null;
        }

        /// <summary>The box around the limbs that are drawn, which rotates with their host.</summary>
        private Target? BoxAround(Transform host)
        {
            Bounds? all = null;
            foreach (Renderer limb in limbs)
            {
                if (limb == null || !limb.enabled || !limb.gameObject.activeInHierarchy)
                {
                    continue;
                }
                // A batched or skinned renderer is not drawn in its own transform's space.
                bool isPlain = limb is MeshRenderer { isPartOfStaticBatch: false };
                Matrix4x4 toHost = host.worldToLocalMatrix * (isPlain ? limb.localToWorldMatrix : Matrix4x4.identity);
                Bounds own = isPlain ? limb.localBounds : limb.bounds;
                for (int corner = 0; corner < 8; corner++)
                {
                    Vector3 at = toHost.MultiplyPoint3x4(new Vector3(
                        (corner & 1) == 0 ? own.min.x : own.max.x, (corner & 2) == 0 ? own.min.y : own.max.y,
                        (corner & 4) == 0 ? own.min.z : own.max.z));
                    Bounds grown = all ?? new Bounds(at, default);
                    grown.Encapsulate(at);
                    all = grown;
                }
            }
            return all is Bounds box
                ? Target.FromBounds(box.ToPickwise(), host.localToWorldMatrix.ToPickwise()) : (Target?)null;
        }

        private static Target WorldBox(Bounds bounds) =>
            Target.Box(bounds.center.ToPickwise(), bounds.extents.ToPickwise());

        private static Target? ShapeOf(Component source)
        {
            Matrix place = source.transform.localToWorldMatrix.ToPickwise();
            return source switch
            {
                _ when !source.gameObject.activeInHierarchy => (Target?)null,
                Collider { enabled: false } or Renderer { enabled: false } => null,
                SphereCollider ball => Target.FromSphere(ball.center.ToPickwise(), ball.radius, place),
                CapsuleCollider pill =>
                    Target.FromCapsule(pill.center.ToPickwise(), pill.radius, pill.height, pill.direction, place),
                BoxCollider box => Target.FromBounds(new Bounds(box.center, box.size).ToPickwise(), place),
                CharacterController walker =>
                    Target.FromCapsule(walker.center.ToPickwise(), walker.radius, walker.height, 1, place),
                // A mesh keeps its bounds even when scripts may not read its vertices.
                MeshCollider hull when hull.sharedMesh != null =>
                    Target.FromBounds(hull.sharedMesh.bounds.ToPickwise(), place),
                // The last resort, since a collider's bounds follow its transform only at the next physics step.
                Collider other => WorldBox(other.bounds),
                // A batched or skinned renderer is not drawn in its own transform's space.
                MeshRenderer { isPartOfStaticBatch: false } mesh =>
                    Target.FromBounds(mesh.localBounds.ToPickwise(), place),
                Renderer other => WorldBox(other.bounds),
                _ => Target.Point(source.transform.position.ToPickwise()),
            };
        }
    }
}
