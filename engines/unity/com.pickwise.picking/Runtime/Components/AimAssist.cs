using System;
using UnityEngine;

namespace Pickwise
{
    /// <summary>
    /// Helps the player that it is on aim with a thumbstick. In each frame, give <see cref="Steer"/> the turn that the
    /// stick asks for, and make the turn that it gives back.
    /// </summary>
    [AddComponentMenu("Pickwise/Aim Assist")]
    public sealed class AimAssist : MonoBehaviour
    {
        /// <summary>The camera whose forward axis is the crosshair.</summary>
        [Tooltip("If empty, the main camera.")]
        public Camera view;

        /// <summary>What the player's menu sets, from no help to the most.</summary>
        [Range(0, 1)] public float strength = 0.75f;

        /// <summary>From the player to a target's nearest part.</summary>
        [Min(0)] public float range = float.PositiveInfinity;

        /// <summary>Who the player is helped to hit.</summary>
        public LayerMask layers = ~0;

        /// <summary>What hides things.</summary>
        [Tooltip("Models and colliders on these layers hide what is behind them.")]
        public LayerMask blockers = Physics.DefaultRaycastLayers;

        private readonly PhysicsSight sight = new PhysicsSight();
        private readonly ulong[] self = new ulong[1];
        private Assist assist;
        [NonSerialized] private AssistReport report;

        /// <summary>The state machine, for its other settings.</summary>
        public Assist Assist => assist ??= new Assist();

        /// <summary>For skips or a veto. What the fields above cover is set each frame.</summary>
        public Filter Filter { get; } = new Filter();

        /// <summary>Who the player was last helped to hit, or null.</summary>
        public PickObject Target => PickWorld.Find(report.Target);

        /// <summary>Where to fire from the camera: along the crosshair, unless a small bend makes it hit.</summary>
        public Vector3 Shot => report.Shot.ToUnity();

        /// <summary>The turn to make for the one that is asked, both in degrees a second, right and up.</summary>
        public Vector2 Steer(Vector2 turn, bool moving = false, bool aiming = false)
        {
            Camera camera = view != null ? view : Camera.main;
            report = default;
            if (camera == null)
            {
                return turn;
            }
            AssistInput input = AssistInput.Default;
            input.Ray = new PickRay(camera.transform.position.ToPickwise(), camera.transform.forward.ToPickwise());
            if (!isActiveAndEnabled)
            {
                report.Shot = input.Ray.Dir;
                return turn;
            }
            (input.Time, input.Turn) = (Time.timeAsDouble, turn.ToPickwise());
            (input.Player, input.Moving, input.Aiming) = (transform.position.ToPickwise(), moving, aiming);
            AssistSettings settings = Assist.Settings;
            (settings.Strength, settings.LeftHanded) = (strength, true);
            Assist.Settings = settings;

            Pickable player = GetComponentInParent<Pickable>();
            self[0] = player != null ? player.OwnerId : 0;
            (Filter.Layers, Filter.MaxRange) = ((uint)layers.value, range);
            Filter.SkipOwners = self.AsMemory(0, player != null ? 1 : 0);
            sight.Apply(Filter, blockers, player != null ? player.transform : transform);
            // Not SyncOnce, which would keep the pointers from seeing the moves that come later in this frame.
            PickWorld.Sync();
            report = Assist.Update(PickWorld.Scene, input, Filter);
            return new Vector2((float)report.Turn.X, (float)report.Turn.Y);
        }

        /// <summary>The direction in which a projectile meets the target soonest, or null if it cannot.</summary>
        public Vector3? Lead(Vector3 muzzle, float speed, Vector3 gravity = default) =>
            !report.Target.HasValue ? null
            : Assist.Lead(muzzle.ToPickwise(), speed, report.At, report.Velocity, gravity.ToPickwise())?.Dir.ToUnity();

        private void OnDestroy()
        {
            assist?.Dispose();
            assist = null;
        }
    }
}
