using System;
using Pickwise.Raw;
using static Pickwise.PickwiseException;

namespace Pickwise
{
    /// <summary>One player's aim assist.</summary>
    public sealed unsafe class Assist : NativeHandle
    {
        /// <summary>With the default settings, which are for a right-handed world.</summary>
        public Assist()
        {
            IntPtr made;
            Adopt(Native.pw_assist_new(&made), in made);
        }

        /// <summary>How much it helps. A change keeps the target.</summary>
        public AssistSettings Settings
        {
            get
            {
                using var assist = new Lease(this);
                AssistSettings settings;
                Check(Native.pw_assist_settings(assist, &settings, (nuint)sizeof(AssistSettings)));
                return settings;
            }
            set
            {
                using var assist = new Lease(this);
                Check(Native.pw_assist_set_settings(assist, &value));
            }
        }

        /// <summary>The soonest shot of this speed that meets a target which keeps its velocity, or null.</summary>
        public static Shot? Lead(Vec3 from, double speed, Vec3 at, Vec3 velocity, Vec3 gravity = default)
        {
            Span<Shot> shots = stackalloc Shot[4];
            return Lead(from, speed, at, velocity, gravity, shots) > 0 ? shots[0] : (Shot?)null;
        }

        /// <summary>Writes every such shot, soonest first, and gives their number. There are at most four.</summary>
        public static int Lead(Vec3 from, double speed, Vec3 at, Vec3 velocity, Vec3 gravity, Span<Shot> shots)
        {
            nuint count;
            fixed (Shot* items = shots)
            {
                Check(Native.pw_lead(&from, speed, &at, &velocity, &gravity, items, (nuint)shots.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Takes one frame's input, and says how to turn and where to fire.</summary>
        public AssistReport Update(PickScene scene, AssistInput input, Filter filter = null)
        {
            PwFilter room;
            using Lease assist = new Lease(this), world = new Lease(scene);
            using var call = new Call(filter, &room);
            AssistReport report;
            call.Check(Native.pw_assist_update(assist, world, &input, call.Filter, &report));
            return report;
        }

        /// <inheritdoc/>
        protected override bool ReleaseHandle() => Native.pw_assist_free(handle) == Status.Ok;
    }
}
