using System.Collections.Generic;
using UnityEngine;

namespace Pickwise
{
    /// <summary>The scene that the components share. Use it on the main thread.</summary>
    public static class PickWorld
    {
        /// <summary>Components get ids from this one up. Those below are free for your own targets.</summary>
        public const ulong FirstId = 1ul << 48;

        /// <summary>After other scripts, so that cameras and objects have made their moves.</summary>
        internal const int ExecutionOrder = 10000;

        /// <summary>About how many vertices of skins are posed in a frame. In a larger crowd they take turns.</summary>
        private const int PoseBudget = 20000;

        private static readonly Dictionary<ulong, (PickObject Thing, Renderer Part)> objects =
            new Dictionary<ulong, (PickObject, Renderer)>();
        private static readonly List<Part> skins = new List<Part>();
        private static readonly HashSet<PickObject> active = new HashSet<PickObject>();
        private static PickScene scene;
        private static ulong nextId = FirstId;
        private static int syncedFrame = -1, turn;

        /// <summary>Whether a pointer has run. Until then nothing needs the meshes of a Pickable.</summary>
        internal static bool HasPointer { get; set; }

        internal static HashSet<PickObject> Active => active;

        /// <summary>The scene, for queries of your own. Do not dispose of it.</summary>
        public static PickScene Scene => scene ??= new PickScene();

        /// <summary>The component with an id, or null if there is none or it has been destroyed.</summary>
        public static PickObject Find(ulong? id) =>
            id.HasValue && objects.TryGetValue(id.Value, out var found) && found.Thing != null ? found.Thing : null;

        /// <summary>The renderer that a hit's id is a mesh of, or null.</summary>
        public static Renderer FindPart(ulong? id) =>
            id.HasValue && objects.TryGetValue(id.Value, out var found) && found.Part != null ? found.Part : null;

        /// <summary>Brings the scene up to date with every object. The components do that late in each frame.</summary>
        public static void Sync()
        {
            foreach (PickObject thing in active)
            {
                thing.Sync();
            }
            for (int left = skins.Count, budget = PoseBudget; left > 0 && budget > 0; left--)
            {
                turn = (turn + 1) % skins.Count;
                try
                {
                    budget -= skins[turn].Pose(Scene);
                }
                catch (PickwiseException)
                {
                    // A pose that is not finite draws nothing. The last good one stands until the next.
                }
            }
        }

        internal static void SyncOnce()
        {
            if (syncedFrame != Time.frameCount)
            {
                syncedFrame = Time.frameCount;
                Sync();
            }
        }

        internal static ulong Register(PickObject thing, Renderer part)
        {
            objects.Add(nextId, (thing, part));
            return nextId++;
        }

        internal static void Unregister(ulong id) => objects.Remove(id);

        internal static void KeepPosed(Part part, bool wanted)
        {
            if (part.Renderer is SkinnedMeshRenderer)
            {
                skins.Remove(part);
            }
            if (wanted)
            {
                skins.Add(part);
            }
        }

        internal static void Activate(PickObject thing) => active.Add(thing);

        internal static void Deactivate(PickObject thing) => active.Remove(thing);

        // With domain reloading turned off, statics outlive play mode. With it on, the scene's finalizer frees it.
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void Reset()
        {
            foreach (PickObject thing in active)
            {
                thing.Drawn.Clear(Scene);
            }
            scene?.Dispose();
            (scene, syncedFrame, HasPointer) = (null, -1, false);
            skins.Clear();
            active.Clear();
        }
    }
}
