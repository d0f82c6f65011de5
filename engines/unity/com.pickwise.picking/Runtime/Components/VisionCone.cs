using System;
using UnityEngine;
using UnityEngine.Events;

namespace Pickwise
{
    /// <summary>
    /// Eyes along this transform's forward axis, with a meter for each <see cref="Pickable"/> that they see. Each event
    /// passes the owner, or null if that has been destroyed.
    /// </summary>
    [AddComponentMenu("Pickwise/Vision Cone"), DefaultExecutionOrder(PickWorld.ExecutionOrder)]
    public sealed class VisionCone : MonoBehaviour
    {
        /// <summary>Degrees from straight ahead to the edge.</summary>
        [Range(0, 180)] public float halfAngle = 60;

        /// <summary>How far it reaches.</summary>
        [Min(0)] public float range = 20;

        /// <summary>Anything this close is in view in every direction.</summary>
        [Min(0)] public float nearRadius;

        /// <summary>How much of a target has to be in view.</summary>
        public SightTest test = SightTest.Shape;

        /// <summary>Who counts.</summary>
        public LayerMask layers = ~0;

        /// <summary>What hides things.</summary>
        [Tooltip("Models and colliders on these layers hide what is behind them.")]
        public LayerMask blockers = Physics.DefaultRaycastLayers;

        /// <summary>Seconds to spot someone at best.</summary>
        [Tooltip("Seconds to spot someone who is in full view, close by and straight ahead."), Min(0.001f)]
        public float fillTime = 1;

        /// <summary>A change of stage, as <see cref="AwarenessEventKind"/> has it.</summary>
        public UnityEvent<PickObject> onNoticed = new UnityEvent<PickObject>(),
            onSpotted = new UnityEvent<PickObject>(),
            onLost = new UnityEvent<PickObject>(), onForgotten = new UnityEvent<PickObject>();

        private readonly PhysicsSight sight = new PhysicsSight();
        private Awareness awareness;
        [NonSerialized] private Verdict[] verdicts;
        [NonSerialized] private Vec3[] corners;

        /// <summary>The meters, for their other settings and for factors. This observer's id in them is 0.</summary>
        public Awareness Awareness => awareness ??= new Awareness();

        /// <summary>For skips or bounds. Its blockers and line of sight are set each frame.</summary>
        public Filter Filter { get; } = new Filter();

        /// <summary>The meter for a thing, or null if it is empty and the thing is out of sight.</summary>
        public Meter? MeterOf(PickObject thing) => thing != null ? awareness?.Meter(0, thing.OwnerId) : null;

        /// <summary>Whether a thing showed at the last look.</summary>
        public bool Sees(PickObject thing) => MeterOf(thing)?.InSight ?? false;

        /// <summary>Raises a thing's meter to at least a level, as for a noise at a place.</summary>
        public void Alert(PickObject thing, Vector3 at, float level = 1) =>
            Awareness.Alert(0, thing.OwnerId, at.ToPickwise(), level);

        private (Observer, Vision) Look()
        {
            PickObject self = GetComponentInParent<Pickable>();
            sight.Apply(Filter, blockers, self != null ? self.transform : transform);
            Vision vision = Vision.Cone(halfAngle, range);
            (vision.NearRadius, vision.Test, vision.Layers, vision.Blockers) =
                (nearRadius, test, (uint)layers.value, 0);
            var observer = new Observer(transform.position.ToPickwise(), transform.forward.ToPickwise());
            observer.Owner = self != null ? self.OwnerId : (ulong?)null;
            return (observer, vision);
        }

        private void LateUpdate()
        {
            PickWorld.SyncOnce();
            AwarenessSettings settings = Awareness.Settings;
            settings.FillTime = fillTime;
            Awareness.Settings = settings;
            (Observer observer, Vision vision) = Look();
            ReadOnlySpan<Observer> observers = stackalloc[] { observer };
            ReadOnlySpan<Vision> visions = stackalloc[] { vision };
            foreach (AwarenessEvent change
                in Awareness.Update(PickWorld.Scene, Time.timeAsDouble, observers, visions, Filter))
            {
                UnityEvent<PickObject> listeners = change.Kind switch
                {
                    AwarenessEventKind.Noticed => onNoticed,
                    AwarenessEventKind.Spotted => onSpotted,
                    AwarenessEventKind.Lost => onLost,
                    AwarenessEventKind.Forgotten => onForgotten,
                    _ => null,
                };
                listeners?.Invoke(PickWorld.Find(change.Id));
            }
        }

        // Closed eyes forget, and the time until they open again must not count as time spent looking.
        private void OnDisable() => awareness?.ForgetObserver(0);

        private void OnDestroy()
        {
            awareness?.Dispose();
            awareness = null;
        }

        private void OnDrawGizmosSelected()
        {
            (Observer observer, Vision vision) = Look();
            PickScene scene = PickWorld.Scene;
            ReadOnlySpan<Vec3> outline = scene.Outline(observer, vision, Filter, OutlineSettings.Default, ref corners);
            Gizmos.color = Color.yellow;
            for (int at = 0; at < outline.Length; at++)
            {
                Gizmos.DrawLine(outline[at].ToUnity(), outline[(at + 1) % outline.Length].ToUnity());
            }
            foreach (Verdict verdict in scene.Verdicts(observer, vision, Filter, ref verdicts))
            {
                if (verdict.Unseen == Unseen.None || verdict.Unseen == Unseen.Hidden)
                {
                    Gizmos.color = verdict.Unseen == Unseen.None ? Color.green : Color.red;
                    Gizmos.DrawLine(transform.position, verdict.LineEnd.ToUnity());
                }
            }
        }
    }
}
