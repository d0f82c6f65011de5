using System;
using System.Linq;
using static Pickwise.Tests.Kit;

namespace Pickwise.Tests
{
    internal class SightTests
    {
        // In the open, behind a wall, behind the observer, and far away.
        private readonly PickScene scene = Spheres(V(3, 0, -10), V(-3, 0, -10), V(0, 0, 5), V(30, 0, -90));
        private readonly Observer guard = new Observer(default, V(0, 0, -1)) { Id = 70 };
        private readonly Vision vision = Vision.Cone(45, 20);

        public SightTests()
        {
            Vec3[] corners = { V(-9, -2, -5), V(0, -2, -5), V(0, 2, -5), V(-9, 2, -5) };
            using var wall = new OccluderMesh(Points.Doubles(corners), new[] { 0, 1, 2, 0, 2, 3 });
            scene.InsertOccluder(8, wall);
        }

        public void CastsMeetTheWallUntilItMoves()
        {
            CastHit hit = scene.Cast(V(-1, 0, 0), V(-1, 0, -10));
            Equal((true, 8ul, 5.0), (hit.Blocked, hit.Id, hit.Distance));
            var hits = new CastHit[2];
            scene.Cast(new[] { new Segment(default, V(3, 0, -10)), new Segment(default, V(-3, 0, -10)) }, hits);
            Equal("False True", Text<CastHit>(hits, one => one.Blocked));
            Equal(false, scene.Blocked(default, V(-3, 0, -10), 2));
            scene.MoveOccluder(8, new Matrix(new float[] { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 9, 0, 0, 1 }));
            True(scene.Blocked(default, V(3, 0, -10)));
            Occluder off = scene.GetOccluder(8);
            off.Enabled = false;
            scene.SetOccluder(8, off);
            Equal(false, scene.Blocked(default, V(3, 0, -10)));
            scene.RemoveOccluder(8);
            Equal(0ul, scene.Info.Occluders);
        }

        public void TheWallHidesFromPicksUnlessBlockersIsZero()
        {
            var ray = new PickRay(default, V(-3, 0, -10));
            Equal(null, scene.Pick(ray, Rule.Angle)?.Id);
            Equal(null, scene.Pick(ray, Rule.Angle, new Filter())?.Id);
            Equal(2ul, scene.Pick(ray, Rule.Angle, new Filter { Blockers = 0 })?.Id);
        }

        public void AVisionsOwnMaskWorksWithADefaultFilter()
        {
            (Seen[] seen, Vision piercing) = (null, vision);
            piercing.Blockers = 0;
            Equal(2, scene.See(guard, piercing, new Filter(), ref seen).Length);
            Equal(1, scene.See(guard, piercing, new Filter { Blockers = uint.MaxValue }, ref seen).Length);
        }

        public void ARoomComesLastAndRangeGoesByTheNearestPart()
        {
            scene.Insert(9, Target.Sphere(V(0, 0, -1), 50));
            Equal(1ul, scene.Pick(new PickRay(default, V(3, 0, -10)), Rule.Angle, new Filter { MaxRange = 10 })?.Id);
        }

        public void ConesSayWhoIsSeenAndWhyNot()
        {
            (Seen[] seen, Verdict[] verdicts) = (null, null);
            Equal("1", Text(scene.See(guard, vision, null, ref seen), one => one.Id));
            Equal("None Hidden OutsideCone OutOfRange",
                Text(scene.Verdicts(guard, vision, null, ref verdicts), one => one.Unseen));
            Equal(8ul, scene.Verdict(guard, vision, null, 2).Occluder);
            Equal("2", Text(scene.See(guard, vision, new Filter { LineOfSight = line => line.To.X < 0 }, ref seen),
                one => one.Id));

            Vision owl = Vision.Default;
            owl.SetCones(new[] { new Cone(30, 200), new Cone(180, 6, 0.5) });
            Observer[] both = { guard, new Observer(default, V(0, 0, -1)) { Vision = 1 } };
            string all = Text(scene.See(both, new[] { vision, owl }, null, ref seen),
                one => $"{one.Observer}:{one.Id}:{one.Cone}");
            Equal("0:1:0 1:1:0 1:3:1 1:4:0", all);
        }

        public void TheOutlineStopsAtTheWall()
        {
            Vec3[] buffer = null;
            Vec3[] corners = scene.Outline(guard, vision, null, OutlineSettings.Default, ref buffer).ToArray();
            Near(-5, corners.Where(at => at.X < -0.1).Min(at => at.Z));
            Near(-20, corners.Min(at => at.Z), 0.05);
        }

        public void AGuardSpotsAndThenForgets()
        {
            using var awareness = new Awareness();
            string Update(double time) =>
                Text(awareness.Update(scene, time, new[] { guard }, new[] { vision }), one => one.Kind);
            awareness.SetFactor(1, 0);
            Equal("", Update(0) + Update(10));
            awareness.SetPairFactor(70, 1, 1);
            Equal("Noticed Spotted", Update(10) + Update(20));
            Equal(Stage.Spotted, awareness.Meter(70, 1)?.Stage);
            Equal("70:1", Text(awareness.Meters, one => $"{one.Observer}:{one.Id}"));
            scene.Remove(1);
            Equal("Lost Forgotten", Update(20) + Update(40));
            Equal(null, awareness.Meter(70, 1));
        }
    }
}
