using System.Collections.Generic;
using UnityEngine;

namespace Pickwise
{
    /// <summary>The renderers at and below one component, but for branches that have a component of their own.</summary>
    internal sealed class Drawn
    {
        private static readonly List<Renderer> found = new List<Renderer>();
        private static readonly HashSet<Renderer> wanted = new HashSet<Renderer>();
        private static readonly List<LODGroup> groups = new List<LODGroup>();

        public readonly List<Part> Parts = new List<Part>();
        private readonly PickObject holder;
        private Terms written;
        private int listedAt = -1;

        public Drawn(PickObject holder) => this.holder = holder;

        /// <summary>Has the next sync look for renderers again.</summary>
        public void Outdate() => listedAt = -1;

        /// <summary>Looks for renderers if its hierarchy has gained or lost objects.</summary>
        public void List(PickScene scene)
        {
            if (listedAt == holder.transform.hierarchyCount)
            {
                return;
            }
            listedAt = holder.transform.hierarchyCount;
            holder.GetComponentsInChildren(true, found);
            wanted.Clear();
            foreach (Renderer renderer in found)
            {
                if ((renderer is MeshRenderer || renderer is SkinnedMeshRenderer) && Holds(renderer.transform))
                {
                    wanted.Add(renderer);
                }
            }
            KeepFinestDetail();
            for (int at = Parts.Count - 1; at >= 0; at--)
            {
                if (!wanted.Remove(Parts[at].Renderer))
                {
                    Parts[at].Remove(scene, false);
                    Parts.RemoveAt(at);
                }
            }
            foreach (Renderer renderer in found)
            {
                if (wanted.Contains(renderer))
                {
                    Parts.Add(new Part(holder, renderer));
                }
            }
        }

        public void Sync(PickScene scene, in Terms terms)
        {
            bool stale = !terms.Same(written);
            written = terms;
            foreach (Part part in Parts)
            {
                part.Sync(scene, terms, stale);
            }
        }

        /// <summary>Takes every part out. With edited, their meshes are read again when they return.</summary>
        public void Clear(PickScene scene, bool edited = false)
        {
            foreach (Part part in Parts)
            {
                part.Remove(scene, edited);
            }
            Parts.Clear();
            Outdate();
        }

        /// <summary>Whether an object is the component's own. A character that walks in a model is not.</summary>
        public bool Holds(Transform part)
        {
            for (; part != null && part != holder.transform; part = part.parent)
            {
                if (part.TryGetComponent(out PickObject _) || (holder is PickModel && IsCharacter(part)))
                {
                    return false;
                }
            }
            return part != null;
        }

        private static bool IsCharacter(Transform part) => part.TryGetComponent(out CharacterController _);

        // Every level of detail is enabled all the time, and they would hide each other.
        private void KeepFinestDetail()
        {
            holder.GetComponentsInChildren(true, groups);
            foreach (LODGroup group in groups)
            {
                LOD[] levels = group.GetLODs();
                for (int level = 1; level < levels.Length; level++)
                {
                    foreach (Renderer coarse in levels[level].renderers)
                    {
                        if (System.Array.IndexOf(levels[0].renderers, coarse) < 0)
                        {
                            wanted.Remove(coarse);
                        }
                    }
                }
            }
        }
    }
}
