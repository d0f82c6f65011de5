using System;
using UnityEngine;
using UnityEngine.Events;

namespace Pickwise
{
    /// <summary>Something that is in <see cref="PickWorld"/> while it is enabled, on its GameObject's layer.</summary>
    public abstract class PickObject : MonoBehaviour
    {
        /// <summary>Divides the score.</summary>
        [Tooltip("2 is twice as easy to pick."), Min(0.001f)]
        public float weight = 1;

        /// <summary>The object that stands for this one in every event.</summary>
        [Tooltip("Optional. Parts with one owner, such as a body and its nameplate, are one thing.")]
        public PickObject owner;

        /// <summary>Whether it hides what is behind it from a pointer.</summary>
        [Tooltip("Turn it off for a ghost or a zone. A transparent material never hides anything.")]
        public bool hides = true;

        /// <summary>A pointer takes it to be drawn on top of all with a lower number.</summary>
        [Tooltip("Above 0 for what is drawn on top, as a gizmo is."), Min(0)]
        public int overlay;

        /// <summary>Whether the backs of its meshes count, whatever their materials say.</summary>
        [Tooltip("For a shader that draws both faces and has no _Cull property to say so.")]
        public bool bothSides;

        /// <summary>A pointer began to hover it.</summary>
        public UnityEvent onEnter = new UnityEvent();

        /// <summary>A pointer no longer hovers it.</summary>
        public UnityEvent onLeave = new UnityEvent();

        /// <summary>A pointer clicked it.</summary>
        public UnityEvent onClick = new UnityEvent();

        // A domain reload restores private fields too, unless they are marked, but not the world that these refer to.
        [NonSerialized] private ulong id;
        [NonSerialized] private bool inScene, reported;
        [NonSerialized] private Drawn drawn;

        /// <summary>Its id in the scene, until it is destroyed or the domain reloads.</summary>
        public ulong Id => id != 0 ? id : id = PickWorld.Register(this, null);

        /// <summary>The id that events name: its owner's, or else its own.</summary>
        public ulong OwnerId => owner != null ? owner.Id : Id;

        private protected uint Layers => 1u << gameObject.layer;

        internal Drawn Drawn => drawn ??= new Drawn(this);

        /// <summary>Whether it has meshes in the scene, and draws none that could not be read.</summary>
        [field: NonSerialized] internal bool IsWhollyDrawn { get; private set; }

        private protected Terms Terms =>
            new Terms { Weight = weight, Hides = hides, Overlay = overlay, BothSides = bothSides };

        /// <summary>Reads its meshes again. Call it after editing one, or changing a material or a parent.</summary>
        public void Refresh()
        {
            Drawn.Clear(PickWorld.Scene, true);
            if (isActiveAndEnabled)
            {
                Sync();
            }
        }

        /// <summary>Whether its meshes count in place of its colliders, which may be a box across a doorway.</summary>
        internal virtual bool StandsForColliders(bool forPointer) => forPointer && IsWhollyDrawn;

        /// <summary>One bad object is left out and reported once, and the others carry on.</summary>
        internal void Sync()
        {
            try
            {
                if (Write(PickWorld.Scene, inScene))
                {
                    (inScene, reported) = (true, false);
                    return;
                }
            }
            catch (PickwiseException refusal)
            {
                if (!reported)
                {
                    Debug.LogError($"{name} cannot be picked: {refusal.Message}", this);
                }
                reported = true;
            }
            Withdraw();
        }

        /// <summary>Inserts it or brings it up to date. False if it should be out of the scene.</summary>
        private protected abstract bool Write(PickScene scene, bool present);

        /// <summary>Brings its meshes up to date, and gives a part that could not be read, if there is one.</summary>
        private protected Part Draw(PickScene scene, in Terms terms)
        {
            Drawn.Sync(scene, terms);
            (Part unreadable, bool any) = (null, false);
            foreach (Part part in Drawn.Parts)
            {
                (unreadable, any) = (part.IsUnreadable ? part : unreadable, any || part.IsInScene);
            }
            IsWhollyDrawn = any && unreadable == null;
            return unreadable;
        }

        private protected void Undraw()
        {
            drawn?.Clear(PickWorld.Scene);
            IsWhollyDrawn = false;
        }

        private protected void Withdraw()
        {
            Undraw();
            if (inScene && PickWorld.Scene.Contains(Id))
            {
                PickWorld.Scene.Remove(Id);
            }
            inScene = false;
        }

        /// <summary>Joins the world.</summary>
        protected void OnEnable()
        {
            PickWorld.Activate(this);
            OutdateHolder();
            Sync();
        }

        /// <summary>Leaves the world.</summary>
        protected void OnDisable()
        {
            PickWorld.Deactivate(this);
            Withdraw();
        }

        /// <summary>Gives up its id.</summary>
        protected virtual void OnDestroy()
        {
            PickWorld.Unregister(id);
            // With scene reloading turned off, the editor plays this same instance again.
            id = 0;
            OutdateHolder();
        }

        // The component above this one does not count this branch as its own.
        private void OutdateHolder()
        {
            PickObject above = transform.parent != null ? transform.parent.GetComponentInParent<PickObject>() : null;
            if (above != null)
            {
                above.Drawn.Outdate();
            }
        }
    }
}
