using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Pickwise
{
    /// <summary>
    /// A mouse, a finger, or this transform's forward axis as a laser, hand or gaze. Each event passes the owner, or
    /// null if that has been destroyed.
    /// </summary>
    [AddComponentMenu("Pickwise/Pick Pointer"), DefaultExecutionOrder(PickWorld.ExecutionOrder)]
    public sealed class PickPointer : MonoBehaviour
    {
        /// <summary>The kind of device. A change starts afresh, with that preset's settings.</summary>
        [Tooltip("Mouse and Touch read the screen. The others point along this transform.")]
        public PointerPreset preset = PointerPreset.Mouse;

        /// <summary>The camera of a mouse or a finger.</summary>
        [Tooltip("For Mouse and Touch. If empty, the main camera.")]
        public Camera view;

        /// <summary>What can be picked.</summary>
        public LayerMask layers = ~0;

        /// <summary>What hides things, beside all that can be picked.</summary>
        [Tooltip("Models and colliders on these layers hide what is behind them.")]
        public LayerMask blockers = Physics.DefaultRaycastLayers;

        /// <summary>Section planes, each through a transform. What is behind any is not there.</summary>
        [Tooltip("Optional. What is behind any of these is not picked, snapped to or selected, and hides nothing.")]
        public Transform[] sections = { };

        /// <summary>A laser that bends to the hover.</summary>
        [Tooltip("Optional. Draws the laser, bent to end on the hover.")]
        public LineRenderer laser;

        /// <summary>How long the laser is with no hover.</summary>
        public float laserLength = 10;

        /// <summary>What happened to a thing, as <see cref="PointerEventKind"/> has it.</summary>
        public UnityEvent<PickObject> onEnter = new UnityEvent<PickObject>(), onLeave = new UnityEvent<PickObject>(),
            onPress = new UnityEvent<PickObject>(), onRelease = new UnityEvent<PickObject>(),
            onClick = new UnityEvent<PickObject>(), onDrag = new UnityEvent<PickObject>(),
            onCancel = new UnityEvent<PickObject>();

        private static int fingersReadAt = int.MinValue;

        private readonly Queue<PointerEvent> pending = new Queue<PointerEvent>();
        private readonly PhysicsSight sight = new PhysicsSight(true);
        private SteadyPointer pointer;
        private PickCamera lens;
        [NonSerialized] private PointerPreset madeFor;
        [NonSerialized] private bool triggerHeld, triggerPulled, down, dispatching;
        [NonSerialized] private ulong? announced;
        [NonSerialized] private Aim? lastAim;
        [NonSerialized] private ulong[] skipped;
        [NonSerialized] private PickPlane[] planes;

        /// <summary>The state after the last frame, with the hover's index and position.</summary>
        public PointerReport Report { get; private set; }

        /// <summary>The owner to highlight, or null.</summary>
        public PickObject Hover => PickWorld.Find(Report.Hover?.Owner);

        /// <summary>The renderer of a model that an event is about, or else the one that is hovered.</summary>
        public Renderer Part => PickWorld.FindPart(announced) ?? PickWorld.FindPart(Report.Hover?.Id);

        /// <summary>Set it to false while a controller is not tracked, or while the cursor is over your UI.</summary>
        public bool Tracked { get; set; } = true;

        /// <summary>For a range, skips or a veto. Its layers, blockers and line of sight are set each frame.</summary>
        public Filter Filter { get; } = new Filter();

        /// <summary>The state machine, for its settings and rules.</summary>
        public SteadyPointer Pointer
        {
            get
            {
                if (pointer != null && madeFor != preset)
                {
                    Cancel();
                    pointer.Dispose();
                    pointer = null;
                }
                madeFor = preset;
                return pointer ??= new SteadyPointer(preset);
            }
        }

        /// <summary>Pulls the trigger of a laser. Call it from your own input code.</summary>
        public void Press() => triggerHeld = triggerPulled = isActiveAndEnabled;

        /// <summary>Lets go of the trigger.</summary>
        public void Release() => triggerHeld = false;

        /// <summary>The corner, midpoint, edge or face that it points at, among those that show, or null.</summary>
        public Snapped? Snap(Snap? settings = null)
        {
            using var skip = new SkipList(Filter, true, ref skipped);
            return lastAim is Aim aim ? PickWorld.Scene.Snap(aim, settings, Filter) : null;
        }

        /// <summary>
        /// Fills a list with what a box or a lasso of screen positions touches: each thing once, and each renderer of a
        /// model. It can take only what it wholly holds, and only what shows.
        /// </summary>
        public void Select(
            IReadOnlyList<Vector2> corners, List<(PickObject Thing, Renderer Part)> found, bool onlyEnclosed = false,
            bool onlyFront = false)
        {
            found.Clear();
            Camera camera = view != null ? view : Camera.main;
            if (!(lens ??= new PickCamera()).Follow(camera))
            {
                return;
            }
            PickWorld.HasPointer = true;
            PickWorld.Sync();
            Confine(camera, onlyFront ? blockers : (LayerMask)0);
            using var skip = new SkipList(Filter, true, ref skipped);
            RegionSelection.Run(lens, camera, corners, Filter, onlyEnclosed, onlyFront, found);
        }

        private void LateUpdate()
        {
            PickWorld.HasPointer = true;
            PickWorld.SyncOnce();
            (PickScene scene, double time) = (PickWorld.Scene, Time.unscaledTimeAsDouble);
            bool touch = preset == PointerPreset.Touch;
            Aim? aim = lastAim = Sample(out bool held);
            if (aim.HasValue)
            {
                Rule rule = touch || preset == PointerPreset.Mouse ? Pointer.Rules.Pixel : Pointer.Rules.Ray;
                using var skip = new SkipList(Filter, rule.Kind == RuleKind.Visible, ref skipped);
                Take(Pointer.Aim(scene, time, aim.Value, Filter));
            }
            else if (!touch)
            {
                Take(Pointer.Lose(scene, time));
            }
            if (held != down && (aim.HasValue || !held))
            {
                Take(held ? Pointer.Press(scene, time) : Pointer.Release(scene, time));
            }
            down = held;
            // A finger that has lifted hovers nothing, and the next may land anywhere.
            if (touch && !aim.HasValue)
            {
                Take(Pointer.Cancel());
            }
            DrawLaser();
            Dispatch();
        }

        private Aim? Sample(out bool held)
        {
            Confine(null, blockers);
            if (preset != PointerPreset.Mouse && preset != PointerPreset.Touch)
            {
                (held, triggerPulled) = (triggerHeld || triggerPulled, false);
                return Tracked
                    ? new PickRay(transform.position.ToPickwise(), transform.forward.ToPickwise()) : (Aim?)null;
            }
            Camera camera = view != null ? view : Camera.main;
            lens ??= new PickCamera();
            bool touch = preset == PointerPreset.Touch;
            fingersReadAt = touch ? Time.frameCount : fingersReadAt;
            // A pointer for fingers may run before this one or after it.
            bool fingersAreRead = fingersReadAt == Time.frameCount || fingersReadAt == Time.frameCount - 1;
            ScreenInput input = touch ? ScreenInput.Finger() : ScreenInput.Mouse(fingersAreRead);
            // With no release, the press is cancelled along with the finger's hover.
            (held, down) = (input.Held, down && !input.Cancelled);
            if (!(input.Position is Vector2 position) || !Tracked || !lens.Follow(camera))
            {
                return null;
            }
            Confine(camera, blockers);
            bool isLocked = !touch && Cursor.lockState == CursorLockMode.Locked;
            return lens.Aim(camera.PixelOf(isLocked ? camera.pixelRect.center : position));
        }

        /// <summary>Sets the filter for a camera, or with null for a ray.</summary>
        private void Confine(Camera camera, LayerMask hiding)
        {
            int drawn = camera != null ? camera.cullingMask : ~0;
            Filter.Layers = (uint)(layers.value & drawn);
            sight.Apply(Filter, hiding, camera != null ? camera.transform : transform);
            Filter.Blockers &= (uint)drawn;
            if (sections.Length == 0 && planes == null)
            {
                return;
            }
            planes = planes?.Length == sections.Length ? planes : new PickPlane[sections.Length];
            int count = 0;
            foreach (Transform section in sections)
            {
                if (section != null && section.gameObject.activeInHierarchy)
                {
                    planes[count++] = new PickPlane(section.forward.ToPickwise(), section.position.ToPickwise());
                }
            }
            Filter.Clip = planes.AsMemory(0, count);
        }

        private void DrawLaser()
        {
            if (laser == null)
            {
                return;
            }
            Span<Vec3> curve = stackalloc Vec3[24];
            if (!Pointer.Curve(curve))
            {
                curve = curve.Slice(0, Tracked ? 2 : 0);
                for (int at = 0; at < curve.Length; at++)
                {
                    curve[at] = (transform.position + transform.forward * (laserLength * at)).ToPickwise();
                }
            }
            // XR moves a controller again just before drawing. In local space, a line under it stays attached.
            (laser.useWorldSpace, laser.positionCount) = (false, curve.Length);
            for (int at = 0; at < curve.Length; at++)
            {
                laser.SetPosition(at, laser.transform.InverseTransformPoint(curve[at].ToUnity()));
            }
        }

        private void Take(PointerReport report)
        {
            Report = report;
            foreach (PointerEvent happened in pointer.Events)
            {
                pending.Enqueue(happened);
            }
        }

        private void Cancel()
        {
            if (pointer != null)
            {
                Take(pointer.Cancel());
            }
            triggerHeld = triggerPulled = down = false;
            lastAim = null;
        }

        // Listeners run after the library's calls, so they are free to disable or destroy anything. The events that
        // come of disabling this pointer wait until the one in hand has reached all of its listeners.
        private void Dispatch()
        {
            if (dispatching)
            {
                return;
            }
            try
            {
                dispatching = true;
                while (pending.TryDequeue(out PointerEvent happened))
                {
                    announced = happened.Id;
                    Announce(happened.Kind, PickWorld.Find(happened.Id));
                }
            }
            finally
            {
                (dispatching, announced) = (false, null);
            }
        }

        private void Announce(PointerEventKind kind, PickObject thing)
        {
            (UnityEvent<PickObject> ours, UnityEvent theirs) = kind switch
            {
                PointerEventKind.Enter => (onEnter, thing?.onEnter),
                PointerEventKind.Leave => (onLeave, thing?.onLeave),
                PointerEventKind.Click => (onClick, thing?.onClick),
                PointerEventKind.Press => (onPress, null),
                PointerEventKind.Release => (onRelease, null),
                PointerEventKind.Drag => (onDrag, null),
                PointerEventKind.Cancel => (onCancel, null),
                _ => (null, null),
            };
            theirs?.Invoke();
            ours?.Invoke(thing);
        }

        private void OnApplicationFocus(bool focused)
        {
            if (!focused)
            {
                OnDisable();
            }
        }

        private void OnDisable()
        {
            Cancel();
            if (laser != null)
            {
                laser.positionCount = 0;
            }
            Dispatch();
        }

        private void OnDestroy()
        {
            pointer?.Dispose();
            lens?.Dispose();
            (pointer, lens) = (null, null);
        }
    }
}
