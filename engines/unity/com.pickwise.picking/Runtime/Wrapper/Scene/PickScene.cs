using System;
using Pickwise.Raw;
using static Pickwise.PickwiseException;

namespace Pickwise
{
    /// <summary>
    /// Everything that can be picked, targeted or seen. Queries may run on many threads at once; an edit during one
    /// throws. A query that gives a list takes an array, which may be null, and replaces it only when it is too short.
    /// </summary>
    public sealed unsafe partial class PickScene : NativeHandle
    {
        /// <summary>An empty scene, with y up.</summary>
        public PickScene()
        {
            IntPtr made;
            Adopt(Native.pw_scene_new(&made), in made);
        }

        /// <summary>What it holds.</summary>
        public SceneInfo Info
        {
            get
            {
                using var scene = new Lease(this);
                SceneInfo info;
                Check(Native.pw_scene_info(scene, &info));
                return info;
            }
        }

        /// <summary>Says which way is up, for cones and indicators.</summary>
        public void SetUp(Vec3 up)
        {
            using var scene = new Lease(this);
            Check(Native.pw_scene_set_up(scene, &up));
        }

        /// <summary>Adds a target under a free id.</summary>
        public void Insert(ulong id, Target target)
        {
            using var scene = new Lease(this);
            Check(Native.pw_scene_insert(scene, id, &target));
        }

        /// <summary>Replaces a target. Any hover or lock on it stays.</summary>
        public void Set(ulong id, Target target)
        {
            using var scene = new Lease(this);
            Check(Native.pw_scene_set(scene, id, &target));
        }

        /// <summary>Moves many targets. It is quickest with every id, in the order of insertion.</summary>
        public void SetPositions(ReadOnlySpan<ulong> ids, Points positions)
        {
            using var scene = new Lease(this);
            fixed (ulong* idData = ids)
            fixed (byte* data = positions.Bytes)
            {
                PwPoints raw = positions.ToRaw(data);
                Check(Native.pw_scene_set_positions(scene, idData, (nuint)ids.Length, &raw));
            }
        }

        /// <summary>As <see cref="SetPositions"/>, and quicker for a batch of every id in order.</summary>
        public void MoveBatch(Batch batch, Points positions)
        {
            using var scene = new Lease(this);
            using var ids = new Lease(batch);
            fixed (byte* data = positions.Bytes)
            {
                PwPoints raw = positions.ToRaw(data);
                Check(Native.pw_scene_move_batch(scene, ids, &raw));
            }
        }

        /// <summary>Reads a target back.</summary>
        public Target GetTarget(ulong id)
        {
            using var scene = new Lease(this);
            Target target;
            Check(Native.pw_scene_target(scene, id, &target, (nuint)sizeof(Target)));
            return target;
        }

        /// <summary>Adds a cloud under a free id, at once.</summary>
        public void InsertCloud(ulong id, Cloud cloud, Placement? placement = null)
        {
            using Lease scene = new Lease(this), points = new Lease(cloud);
            Placement place = placement ?? Placement.Default;
            Check(Native.pw_scene_insert_cloud(scene, id, points, &place));
        }

        /// <summary>Replaces a cloud's place, and its points too if a cloud is given.</summary>
        public void SetCloud(ulong id, Placement placement, Cloud cloud = null)
        {
            using Lease scene = new Lease(this), points = new Lease(cloud);
            Check(Native.pw_scene_set_cloud(scene, id, points, &placement));
        }

        /// <summary>Reads a cloud's place back.</summary>
        public Placement GetPlacement(ulong id)
        {
            using var scene = new Lease(this);
            Placement placement;
            Check(Native.pw_scene_placement(scene, id, &placement, (nuint)sizeof(Placement)));
            return placement;
        }

        /// <summary>Takes out a target, a cloud or a mesh.</summary>
        public void Remove(ulong id)
        {
            using var scene = new Lease(this);
            Check(Native.pw_scene_remove(scene, id));
        }

        /// <summary>Whether a target, a cloud or a mesh has this id.</summary>
        public bool Contains(ulong id)
        {
            using var scene = new Lease(this);
            uint found;
            Check(Native.pw_scene_contains(scene, id, &found));
            return found != 0;
        }

        /// <summary>The ids of one kind of thing.</summary>
        public ReadOnlySpan<ulong> Ids(ThingKind kind, ref ulong[] buffer)
        {
            using var scene = new Lease(this);
            nuint count = 0;
            Status status;
            do
            {
                fixed (ulong* items = buffer)
                {
                    status = Native.pw_scene_ids(scene, kind, items, Lists.Room(buffer), &count);
                }
            }
            while (Lists.Grew(status, count, ref buffer));
            return buffer.AsSpan(0, (int)count);
        }

        /// <inheritdoc/>
        protected override bool ReleaseHandle() => Native.pw_scene_free(handle) == Status.Ok;
    }
}
