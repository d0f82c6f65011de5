using System;
using UnityEngine;

namespace Pickwise
{
    /// <summary>
    /// Makes every mesh at and below it pickable on its triangles, and has them hide things with no colliders. Put it on
    /// the root of a model or a level. Each renderer is on its own layer, and is hovered by itself:
    /// <see cref="PickPointer.Part"/> says which. Beside a <see cref="Pickable"/> it only makes the meshes block sight.
    /// </summary>
    [AddComponentMenu("Pickwise/Pick Model"), DisallowMultipleComponent]
    public sealed class PickModel : PickObject
    {
        /// <summary>Whether its meshes block cones, targeting and aim assist, in place of its colliders.</summary>
        [Tooltip("Its meshes block cones, targeting and aim assist. If off, its colliders do.")]
        public bool blocksSight = true;

        /// <summary>The share of a cone's sight that gets through each mesh.</summary>
        [Tooltip("The share of a cone's sight that gets through each mesh, as for a hedge or smoke."), Range(0, 1)]
        public float transmission;

        [NonSerialized] private bool warned;

        internal override bool StandsForColliders(bool forPointer) =>
            IsWhollyDrawn && (forPointer || blocksSight);

        private protected override bool Write(PickScene scene, bool present)
        {
            bool isBody = TryGetComponent(out Pickable thing) && thing.isActiveAndEnabled;
            Terms terms = Terms;
            terms.Owner = isBody ? thing.OwnerId : owner != null ? owner.Id : (ulong?)null;
            (terms.IsPicked, terms.BlocksSight, terms.Transmission) = (!isBody, blocksSight, transmission);
            Drawn.List(scene);
            if (Draw(scene, terms) is Part part && !warned)
            {
                warned = true;
                Debug.LogError($"{part.Renderer.name} cannot be picked: turn on Read/Write for its mesh.", this);
            }
            return true;
        }
    }
}
