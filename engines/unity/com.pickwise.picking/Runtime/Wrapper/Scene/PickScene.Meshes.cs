using Pickwise.Raw;
using static Pickwise.PickwiseException;

namespace Pickwise
{
    public sealed unsafe partial class PickScene
    {
        /// <summary>Adds a mesh to pick under a free id, at once.</summary>
        public void InsertMesh(ulong id, OccluderMesh mesh, PlacedMesh? placed = null)
        {
            using Lease scene = new Lease(this), triangles = new Lease(mesh);
            PlacedMesh place = placed ?? PlacedMesh.Default;
            Check(Native.pw_scene_insert_mesh(scene, id, triangles, &place));
        }

        /// <summary>Replaces a mesh's place, and its triangles too if a mesh is given.</summary>
        public void SetMesh(ulong id, PlacedMesh placed, OccluderMesh mesh = null)
        {
            using Lease scene = new Lease(this), triangles = new Lease(mesh);
            Check(Native.pw_scene_set_mesh(scene, id, triangles, &placed));
        }

        /// <summary>Gives a mesh a new transform.</summary>
        public void MoveMesh(ulong id, Matrix transform)
        {
            using var scene = new Lease(this);
            Check(Native.pw_scene_move_mesh(scene, id, &transform));
        }

        /// <summary>Reads a mesh's place back.</summary>
        public PlacedMesh GetMesh(ulong id)
        {
            using var scene = new Lease(this);
            PlacedMesh placed;
            Check(Native.pw_scene_placed_mesh(scene, id, &placed, (nuint)sizeof(PlacedMesh)));
            return placed;
        }

        /// <summary>The corner, midpoint, edge or face that the aim was meant for, among those that show.</summary>
        public Snapped? Snap(Aim aim, Snap? settings = null, Filter filter = null)
        {
            PwFilter room;
            using Lease scene = new Lease(this), camera = new Lease(aim.Camera);
            using var call = new Call(filter, &room);
            PwAim raw = aim.ToRaw(camera);
            Snap to = settings ?? Pickwise.Snap.Default;
            Snapped snapped;
            uint found;
            call.Check(Native.pw_scene_snap(scene, &raw, &to, call.Filter, &snapped, &found));
            return found != 0 ? snapped : (Snapped?)null;
        }
    }
}
