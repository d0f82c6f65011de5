using System;
using Pickwise.Raw;
using static Pickwise.PickwiseException;

namespace Pickwise
{
    /// <summary>The meters of any number of observers, each for every owner that it has seen lately.</summary>
    public sealed unsafe class Awareness : NativeHandle
    {
        private AwarenessEvent[] events = new AwarenessEvent[8];
        private Meter[] meters = new Meter[8];

        /// <summary>Starts with nobody aware of anything.</summary>
        public Awareness()
        {
            IntPtr made;
            Adopt(Native.pw_awareness_new(&made), in made);
        }

        /// <summary>How quickly observers catch on and calm down. A change keeps the meters.</summary>
        public AwarenessSettings Settings
        {
            get
            {
                using var awareness = new Lease(this);
                AwarenessSettings settings;
                Check(Native.pw_awareness_settings(awareness, &settings, (nuint)sizeof(AwarenessSettings)));
                return settings;
            }
            set
            {
                using var awareness = new Lease(this);
                Check(Native.pw_awareness_set_settings(awareness, &value));
            }
        }

        /// <summary>Every meter, by observer and then by owner. The span lasts until this is read again.</summary>
        public ReadOnlySpan<Meter> Meters => Lists.Read(this, ref meters,
            (awareness, items, room, count) => Native.pw_awareness_meters(awareness, (Meter*)items, room, count));

        /// <summary>
        /// Moves the meters on and looks again, and gives the events, which last until the next update.
        /// </summary>
        /// <remarks>Each observer needs an Id that stays the same. One that is left out sees nothing.</remarks>
        public ReadOnlySpan<AwarenessEvent> Update(
            PickScene scene, double time, ReadOnlySpan<Observer> observers, ReadOnlySpan<Vision> visions,
            Filter filter = null)
        {
            PwFilter room;
            using Lease awareness = new Lease(this), world = new Lease(scene);
            using var call = new Call(filter, &room);
            fixed (Observer* who = observers)
            fixed (Vision* how = visions)
            {
                call.Check(Native.pw_awareness_update(
                    awareness, world, time, who, (nuint)observers.Length, how, (nuint)visions.Length, call.Filter));
            }
            return Lists.Read(this, ref events,
                (meters, items, size, count) =>
                    Native.pw_awareness_events(meters, (AwarenessEvent*)items, size, count));
        }

        /// <summary>
        /// One observer's meter for one owner, or null when it is empty and the owner is out of sight.
        /// </summary>
        public Meter? Meter(ulong observer, ulong owner)
        {
            using var awareness = new Lease(this);
            Meter meter;
            uint found;
            Check(Native.pw_awareness_meter(awareness, observer, owner, &meter, &found));
            return found != 0 ? meter : (Meter?)null;
        }

        /// <summary>Raises a meter to at least a level, as for a noise. The next update has the events.</summary>
        public void Alert(ulong observer, ulong owner, Vec3 at, double level)
        {
            using var awareness = new Lease(this);
            Check(Native.pw_awareness_alert(awareness, observer, owner, &at, level));
        }

        /// <summary>Scales how fast an owner fills every meter: less than 1 in the dark, 0 for unseen.</summary>
        public void SetFactor(ulong owner, double factor)
        {
            using var awareness = new Lease(this);
            Check(Native.pw_awareness_set_factor(awareness, owner, factor));
        }

        /// <summary>Gives one observer a factor for an owner in place of the owner's own. Null takes it away.</summary>
        public void SetPairFactor(ulong observer, ulong owner, double? factor)
        {
            using var awareness = new Lease(this);
            double value = factor.GetValueOrDefault();
            Check(Native.pw_awareness_set_pair_factor(awareness, observer, owner, factor.HasValue ? &value : null));
        }

        /// <summary>Drops an observer's meters and factors, without events.</summary>
        public void ForgetObserver(ulong observer)
        {
            using var awareness = new Lease(this);
            Check(Native.pw_awareness_forget_observer(awareness, observer));
        }

        /// <summary>Drops every meter and factor for an owner, without events.</summary>
        public void ForgetOwner(ulong owner)
        {
            using var awareness = new Lease(this);
            Check(Native.pw_awareness_forget_owner(awareness, owner));
        }

        /// <summary>All of its settings, as JSON.</summary>
        public string Save() =>
            Lists.Save(this,
                (awareness, text, room, count) => Native.pw_awareness_save(awareness, (byte*)text, room, count));

        /// <summary>Replaces all of its settings. A field that the JSON leaves out gets its default.</summary>
        public void Load(string json) => Lists.Load(this, json, Native.pw_awareness_load);

        /// <inheritdoc/>
        protected override bool ReleaseHandle() => Native.pw_awareness_free(handle) == Status.Ok;
    }
}
