using System;
using UnityEngine;

namespace Pickwise
{
    /// <summary>
    /// Line of sight from Unity's colliders. Triggers never block, nor do the two at the ends of the line, nor colliders
    /// whose meshes are in the scene. A line that needs too many casts counts as blocked.
    /// </summary>
    internal sealed class PhysicsSight
    {
        private const int MostCasts = 16;
        private const float Step = 0.001f;
        private readonly Func<Sightline, bool> isClear;
        private readonly bool forPointer;
        private Transform viewer;
        private int mask;

        public PhysicsSight(bool forPointer = false) => (isClear, this.forPointer) = (IsClear, forPointer);

        /// <summary>Makes a filter ask the colliders on some layers, apart from those under the viewer.</summary>
        public void Apply(Filter filter, LayerMask blockers, Transform viewer)
        {
            (this.viewer, mask) = (viewer, blockers.value);
            (filter.Blockers, filter.WithOccluders) = ((uint)blockers.value, !forPointer);
            filter.LineOfSight = blockers.value == 0 ? null : isClear;
        }

        private static bool Owns(ulong? id, Collider collider)
        {
            PickObject nearest = id.HasValue ? collider.GetComponentInParent<PickObject>() : null;
            return (nearest != null && nearest.OwnerId == id)
                || (PickWorld.FindPart(id) is Renderer part && part.transform == collider.transform)
                || (PickWorld.Find(id) is Pickable thing && thing.Source == collider);
        }

        private bool IsDrawn(Collider collider)
        {
            PickObject nearest = collider.GetComponentInParent<PickObject>();
            if (nearest != null && !forPointer && nearest.TryGetComponent(out PickModel model))
            {
                nearest = model;
            }
            return nearest != null && nearest.StandsForColliders(forPointer) && nearest.Drawn.Holds(collider.transform);
        }

        private bool IsClear(Sightline line)
        {
            Vector3 from = line.From.ToUnity(), to = line.To.ToUnity();
            for (int cast = 0; cast < MostCasts; cast++)
            {
                if (!Physics.Linecast(from, to, out RaycastHit hit, mask, QueryTriggerInteraction.Ignore))
                {
                    return true;
                }
                // The hit's own transform would be that of its rigidbody.
                Collider part = hit.collider;
                if (!Owns(line.Owner, part) && !Owns(line.Observer, part) && !IsDrawn(part)
                    && !(viewer != null && part.transform.IsChildOf(viewer)))
                {
                    return false;
                }
                // A cast passes through the collider that it starts in.
                from = Vector3.MoveTowards(hit.point, to, Step);
            }
            return false;
        }
    }
}
