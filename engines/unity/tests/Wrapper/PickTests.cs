using System;
using System.Linq;
using static Pickwise.Tests.Kit;

namespace Pickwise.Tests
{
    internal class PickTests
    {
        // The ray along -z touches only the far one. The first is 1 to the right and the third 3 up.
        private readonly PickScene scene = Spheres(V(1, 0, -10), V(0.4, 0, -40), V(0, 3, -10));
        private readonly PickCamera camera = Lens();

        public void EachRuleHasItsOwnWinner()
        {
            Rule angle = Rule.Angle;
            Equal(2ul, scene.Pick(Ahead, angle)?.Id);
            Near(39.7, scene.Pick(Ahead, Rule.Ray)?.Touch);
            (angle.DirectHit, angle.DistancePower) = (false, 2);
            Near(Math.Atan(0.1) * 101, scene.Pick(Ahead, angle)?.Score);
            Near(0.4 * Math.Pow(1600.16, 0.125), scene.Pick(Ahead, Rule.Offset)?.Score);
            Hit above = scene.Pick(camera.Aim(new Vec2(400, 190)), Rule.Screen).Value;
            Equal((3ul, null, null), (above.Id, above.Index, above.Touch));
            Near(20, above.Score);
            Equal(null, scene.Pick(camera.Aim(new Vec2(700, 500)), Rule.Screen));
        }

        public void ListsComeBestFirstWithTheirReasons()
        {
            var hits = new Hit[5];
            Equal("2 1", Text<Hit>(hits.AsSpan(0, scene.Pick(Ahead, Rule.Angle, null, hits)), hit => hit.Id));
            Candidate[] buffer = null;
            Equal("Picked Outscored OutsideCone",
                Text(scene.Explain(Ahead, Rule.Angle, null, 3, ref buffer), one => one.Outcome));
        }

        public void EachPartOfAFilterWorks()
        {
            ulong? Best(Filter filter) => scene.Pick(Ahead, Rule.Angle, filter)?.Id;
            Equal(null, Best(new Filter { Layers = 2 }));
            Equal(null, Best(new Filter { MinRange = 50 }));
            Equal(1ul, Best(new Filter { MaxRange = 20 }));
            Equal(1ul, Best(new Filter { Skip = new ulong[] { 2 } }));
            Equal(1ul, Best(new Filter { SkipOwners = new ulong[] { 2 } }));
            Equal(1ul, Best(new Filter { Within = new PickBounds(V(-5, -5, -20), V(5, 5, 0)) }));
            Equal(1ul, Best(new Filter { Planes = new[] { new PickPlane { C = 1, D = 20 } } }));
            Equal(1ul, Best(new Filter { Adjust = hit => hit.Id == 2 ? 0 : 1 }));
            Equal(1ul, Best(new Filter { LineOfSight = line => line.Owner != 2 }));
            var boost = new Filter { MaxBoost = 4, Adjust = hit => 4 };
            Near(scene.Pick(Ahead, Rule.Angle).Value.Score / 4, scene.Pick(Ahead, Rule.Angle, boost)?.Score);
        }

        public void OneCallMovesEveryTargetFromAVertexArray()
        {
            var vertices =
                new (float U, float X, float Y, float Z)[] { (9, 50, 0, -10), (9, 60, 0, -10), (9, 0, 0, -7) };
            scene.SetPositions(new ulong[] { 1, 2, 3 }, Points.Floats(vertices, 4));
            Equal(V(0, 0, -7), scene.Pick(Ahead, Rule.Angle)?.At);
            Equal(V(60, 0, -10), scene.GetTarget(2).At);
            using var batch = new Batch(new ulong[] { 2, 3, 1 });
            scene.MoveBatch(batch, Points.Floats(vertices, 4));
            Equal(V(50, 0, -10), scene.GetTarget(2).At);
            scene.Remove(1);
            ulong[] ids = null;
            Equal("3 2", Text(scene.Ids(ThingKind.Target, ref ids), id => id));
            Equal((false, 2ul), (scene.Contains(1), scene.Info.Targets));
        }

        public void ACloudKeepsIndicesAndClassesWhereItIsPlaced()
        {
            var empty = new PickScene();
            Vec3[] points = { V(double.NaN, 0, 0), V(0, 0, -20), V(0.1, 0, -10) };
            using (var cloud = new Cloud(Points.Doubles(points), new byte[] { 0, 2, 6 }))
            {
                Equal((2ul, 1ul), (cloud.Info.Points, cloud.Info.Skipped));
                empty.InsertCloud(9, cloud);
            }
            Aim centre = camera.Aim(new Vec2(400, 300));
            Equal(2u, empty.Pick(centre, Rule.Surface)?.Index);
            Equal(1u, empty.Pick(centre, Rule.Surface, new Filter { Classes = new byte[] { 2 } })?.Index);
            Equal(null, empty.Pick(centre, Rule.Surface, new Filter { Classes = new byte[0] }));
            Selected[] selected = null;
            ulong[] mask = null;
            Region all = Region.Rectangle(default, new Vec2(800, 600));
            Equal("1 2", Text(empty.Select(camera, all, null, ref selected), one => one.Index));
            Equal(0b110ul, empty.SelectMask(camera, all, null, 9, ref mask)[0]);
            var wall = new Vec3[100];
            for (int i = 0; i < wall.Length; i++)
                wall[i] = V(i % 10 - 4.5, i / 10 - 4.5, -15);
            using (var cloud = new Cloud(Points.Doubles(wall)))
                empty.InsertCloud(8, cloud);
            Equal(0b100ul, empty.SelectMask(camera, all.Front(), null, 9, ref mask)[0]);
            empty.Remove(8);

            Placement placement = empty.GetPlacement(9);
            (placement.Scale, placement.At) = (2, V(0, 0, -1));
            empty.SetCloud(9, placement);
            Near(V(0, 0, -41), empty.Pick(Ahead, Rule.Angle).Value.At);
        }

        public void RegionsSelectWhatTheyTouch()
        {
            var buffer = new Selected[1];
            Vec2[] lasso = { new Vec2(380, 280), new Vec2(500, 300), new Vec2(380, 320) };
            Equal("1 2", Text(scene.Select(camera, Region.Polygon(lasso), null, ref buffer), one => one.Id));
            Equal("3",
                Text(scene.Select(camera, Region.Circle(new Vec2(400, 190), 6), null, ref buffer), one => one.Id));
        }

        public void ALinkIsPickedAnywhereAlongIt()
        {
            scene.Insert(9, Target.Link(V(-1, 0, -5), V(7, 0, -5), 0.25));
            Equal(V(3, 0, -5), scene.GetTarget(9).At);
            Near(4.75, scene.Pick(Ahead, Rule.Ray)?.Touch);
        }

        public void ParticlesNeedNoScene()
        {
            float[] positions = { 1, 0, -10, 2, 0, -10 };
            Equal(0u, new Particles(Points.Floats(positions)).Pick(Ahead, Rule.Angle)?.Index);
            Equal(1u, new Particles(Points.Floats(positions), new[] { 0.1f, 3 }).Pick(Ahead, Rule.Ray)?.Index);
            Equal((2, 1), (Points.Floats(positions.AsSpan()).Count, Points.Doubles(stackalloc double[3]).Count));
        }

        public void UnitysMatricesKeepRightOnTheRight()
        {
            // A camera at (0, 1, -10) that looks along +z, 60 degrees high, in the top right quarter of 1600 by 900.
            var view = new Matrix(new float[] { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, -1, -10, 1 });
            var lens =
                new Matrix(new[] { 0.9742786f, 0, 0, 0, 0, 1.7320508f, 0, 0, 0, 0, -1.0006f, -1, 0, 0, -0.60018f, 0 });
            var rect = new ScreenRect(800, 450, 800, 450);
            camera.SetMatrices(view, lens, Depth.MinusOneToOne, rect.Viewport);
            Near(V(0, 0, 1), camera.Info.Forward);
            Near(0.3, camera.Info.NearPlane);
            Vec2 position = rect.ToScreen(camera.Project(V(2, 2, 0)).Value);
            Near(1200 + 400 * 0.2 * 0.9742786, position.X, 0.01);
            Near(675 + 225 * 0.1 * 1.7320508, position.Y, 0.01);
            Equal(null, camera.Project(V(0, 1, -11)));
            PickScene mirrored = Spheres(V(-2, 2, 0), V(2, 2, 0), V(2, 0, 0), V(0, -4.77, 0));
            Equal(2ul, mirrored.Pick(camera.Aim(rect.ToPixel(position)), Rule.Ray)?.Id);
            Equal(4ul, mirrored.Pick(camera.Aim(rect.ToPixel(new Vec2(1200, 450))), Rule.Screen)?.Id);
            Equal(null, mirrored.Pick(camera.Aim(rect.ToPixel(new Vec2(1200, 449))), Rule.Screen));
        }

        public void CollidersScaleAsUnitysDo()
        {
            var place = new Matrix(new float[] { -2, 0, 0, 0, 0, 3, 0, 0, 0, 0, 1, 0, 5, 0, 0, 1 });
            Target ball = Target.FromSphere(V(1, 0, 0), 0.5, place),
                pill = Target.FromCapsule(default, 0.5, 2, 1, place);
            Equal((V(3, 0, 0), 1.5), (ball.At, ball.Radius));
            Equal((1.0, V(0, 2, 0)), (pill.Radius, pill.HalfAxis));
            Equal(default, Target.FromCapsule(default, 0.5, 2, 2, place).HalfAxis);
            Near(V(2, 3, 1), Target.FromBounds(new PickBounds(V(-1, -1, -1), V(1, 1, 1)), place).HalfExtents);
        }
    }
}
