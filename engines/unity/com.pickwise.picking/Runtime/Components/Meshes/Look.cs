using UnityEngine;
using UnityEngine.Rendering;

namespace Pickwise
{
    /// <summary>How a material draws, as far as its queue and the usual properties tell.</summary>
    internal readonly struct Look
    {
        public readonly Sides Sides;
        public readonly bool Hides, IsOnTop;

        public Look(Material material)
        {
            // The second name is the High Definition pipeline's.
            var cull = (CullMode)(Read(material, "_Cull") ?? Read(material, "_CullMode") ?? (int)CullMode.Back);
            int queue = material != null ? material.renderQueue : (int)RenderQueue.Geometry;
            Sides = cull == CullMode.Off ? Sides.Both : cull == CullMode.Front ? Sides.Back : Sides.Front;
            Hides = queue <= (int)RenderQueue.GeometryLast;
            IsOnTop = Read(material, "_ZTest") == (int)CompareFunction.Always;
        }

        private static int? Read(Material material, string property) =>
            material != null && material.HasProperty(property) ? (int)material.GetFloat(property) : (int?)null;
    }
}
