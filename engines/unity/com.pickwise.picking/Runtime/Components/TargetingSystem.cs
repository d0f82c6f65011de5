using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Pickwise
{
    /// <summary>
    /// Tab targeting and lock-on for the player that it is on. Call its actions from your own input code; they take
    /// effect late in that frame, once the camera has moved.
    /// </summary>
    [AddComponentMenu("Pickwise/Targeting System"), DefaultExecutionOrder(PickWorld.ExecutionOrder)]
    public sealed class TargetingSystem : MonoBehaviour
    {
        /// <summary>The kind of game. A change starts afresh, with that preset's settings.</summary>
        public TargetingPreset preset = TargetingPreset.LockOn;

        /// <summary>What the player sees through.</summary>
        [Tooltip("If empty, the main camera.")]
        public Camera view;

        /// <summary>From the player to a target's nearest part.</summary>
        [Min(0)] public float range = float.PositiveInfinity;

        /// <summary>Who can be targeted.</summary>
        public LayerMask layers = ~0;

        /// <summary>What hides things.</summary>
        [Tooltip("Models and colliders on these layers hide what is behind them.")]
        public LayerMask blockers = Physics.DefaultRaycastLayers;

        /// <summary>Shown at the target's feet.</summary>
        [Tooltip("Optional. A ring one unit wide, with no collider, which is scaled to fit around the target's feet.")]
        public Transform ring;

        /// <summary>Shown above the target.</summary>
        [Tooltip("Optional. An arrow with its tip at its pivot, and no collider, which floats above the target.")]
        public Transform arrow;

        /// <summary>Passes the new target, or null when there is none any more.</summary>
        public UnityEvent<PickObject> onChanged = new UnityEvent<PickObject>();

        /// <summary>Passes the target that the player used.</summary>
        public UnityEvent<PickObject> onInteracted = new UnityEvent<PickObject>();

        private readonly Queue<TargetingAction> actions = new Queue<TargetingAction>();
        private readonly PhysicsSight sight = new PhysicsSight();
        private readonly ulong[] self = new ulong[1];
        private Targeter targeter;
        private PickCamera lens;
        [NonSerialized] private TargetingPreset madeFor;
        [NonSerialized] private TargetingReport report;

        /// <summary>The target, or null.</summary>
        public PickObject Target => PickWorld.Find(report.Target);

        /// <summary>What <see cref="Next"/> would take, or null.</summary>
        public PickObject SoftTarget => PickWorld.Find(report.SoftTarget);

        /// <summary>Where the target's marks go, among them the one at the screen's edge.</summary>
        public Indicator? Indicator { get; private set; }

        /// <summary>For tiers, priorities, facing and a veto. What the fields above cover is set each frame.</summary>
        public Frame Frame { get; } = new Frame { Filter = new Filter() };

        /// <summary>The state machine, for its settings, zones and events.</summary>
        public Targeter Targeter
        {
            get
            {
                if (madeFor != preset)
                {
                    targeter?.Dispose();
                    (targeter, madeFor) = (null, preset);
                }
                return targeter ??= new Targeter(preset);
            }
        }

        private Camera View => view != null ? view : Camera.main;

        /// <summary>The next target of the lap.</summary>
        public void Next() => Ask(ActionKind.Next);

        /// <summary>Back along the lap.</summary>
        public void Previous() => Ask(ActionKind.Previous);

        /// <summary>One step left across the screen.</summary>
        public void Left() => Ask(ActionKind.Left);

        /// <summary>One step right across the screen.</summary>
        public void Right() => Ask(ActionKind.Right);

        /// <summary>The target that is nearest to the player.</summary>
        public void Nearest() => Ask(ActionKind.Nearest);

        /// <summary>Uses the target if it is eligible now, and otherwise the best that is.</summary>
        public void Interact() => Ask(ActionKind.Interact);

        /// <summary>Drops the target.</summary>
        public void Clear() => Ask(ActionKind.Clear);

        /// <summary>The stick's position. Send it every frame: a held stick makes one step.</summary>
        public void Flick(Vector2 stick) => Ask(TargetingAction.Flick(stick.ToPickwise()));

        /// <summary>A click at a screen position.</summary>
        public void Click(Vector2 screenPosition)
        {
            if (View != null)
            {
                Ask(TargetingAction.Click(View.PixelOf(screenPosition)));
            }
        }

        /// <summary>Takes a target, on screen or not. Null drops the target.</summary>
        public void Set(Pickable thing) => Ask(thing != null ? TargetingAction.Set(thing.Id) : ActionKind.Clear);

        private void Ask(TargetingAction action)
        {
            if (isActiveAndEnabled)
            {
                actions.Enqueue(action);
            }
        }

        private void LateUpdate()
        {
            lens ??= new PickCamera();
            if (!lens.Follow(View))
            {
                actions.Clear();
                return;
            }
            PickWorld.SyncOnce();
            PickObject player = GetComponentInParent<Pickable>();
            (Frame.Time, Frame.Camera, Frame.Player) = (Time.timeAsDouble, lens, transform.position.ToPickwise());
            Filter filter = Frame.Filter ??= new Filter();
            (filter.Layers, filter.MaxRange) = ((uint)layers.value, range);
            self[0] = player != null ? player.OwnerId : 0;
            filter.SkipOwners = self.AsMemory(0, player != null ? 1 : 0);
            sight.Apply(filter, blockers, player != null ? player.transform : transform);
            // Counted first, so that what a listener asks for waits for the next frame.
            for (int left = Math.Max(1, actions.Count); left > 0 && isActiveAndEnabled; left--)
            {
                actions.TryDequeue(out TargetingAction action);
                bool gone = action.Kind == ActionKind.Set && !PickWorld.Scene.Contains(action.Id);
                Act(gone ? default : action);
            }
        }

        private void Act(TargetingAction action)
        {
            ulong? before = report.Target;
            report = Targeter.Act(PickWorld.Scene, Frame, action);
            bool interacted = false;
            foreach (TargetingEvent happened in Targeter.Events)
            {
                interacted |= happened.Kind == TargetingEventKind.Interacted;
            }
            Show(report.Target is ulong id ? Targeter.Indicator(PickWorld.Scene, lens, id) : null);
            if (report.Target != before)
            {
                onChanged.Invoke(Target);
            }
            if (interacted && Target != null)
            {
                onInteracted.Invoke(Target);
            }
        }

        private void Show(Indicator? marks)
        {
            Indicator = marks;
            Indicator at = marks.GetValueOrDefault();
            if (ring != null)
            {
                ring.gameObject.SetActive(marks.HasValue);
                ring.position = at.Ring.ToUnity();
                ring.localScale = new Vector3(2 * (float)at.Radius, ring.localScale.y, 2 * (float)at.Radius);
            }
            if (arrow != null)
            {
                arrow.gameObject.SetActive(marks.HasValue);
                arrow.position = at.Arrow.ToUnity();
            }
        }

        private void OnDisable()
        {
            bool had = report.Target.HasValue;
            report = default;
            actions.Clear();
            Show(null);
            // A fresh targeter forgets the lock and the clock, and is given the settings of the old one.
            string settings = targeter?.Save();
            targeter?.Dispose();
            targeter = null;
            if (settings != null)
            {
                (targeter = new Targeter()).Load(settings);
            }
            if (had)
            {
                onChanged.Invoke(null);
            }
        }

        private void OnDestroy()
        {
            targeter?.Dispose();
            lens?.Dispose();
            (targeter, lens) = (null, null);
        }
    }
}
