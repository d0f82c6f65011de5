using System;
using System.Linq;
using System.Numerics;

namespace Pickwise.Bench
{
    /// <summary>Frames in which 100,000 spheres all move, and then one pixel is picked.</summary>
    internal static class MovingSpheres
    {
        private const int Count = 100_000;
        private const float Room = 100, Width = 1920, Height = 1080;

        public static void Run()
        {
            var random = new Random(1);
            float Next() => 2 * random.NextSingle() - 1;
            Vector3[] Scatter(float size) =>
                Enumerable.Range(0, Count).Select(_ => new Vector3(Next(), Next(), Next()) * size).ToArray();
            (Vector3[] positions, Vector3[] steps) = (Scatter(Room), Scatter(Room / 500));
            float[] radii = positions.Select(_ => 0.175f + 0.125f * Next()).ToArray();
            ulong[] ids = Enumerable.Range(0, Count).Select(id => (ulong)id).ToArray();
            using var scene = new PickScene();
            Array.ForEach(ids, id => scene.Insert(id, Target.Sphere(default, radii[id])));

            using var camera = new PickCamera();
            CameraPose pose = CameraPose.Default;
            (pose.Eye, pose.LookAt, pose.Viewport) =
                (new Vec3(40, 60, 190), default, new Viewport(0, 0, Width, Height));
            camera.SetPose(pose);
            Matrix4x4 toClip = Matrix4x4.CreateLookAt(new Vector3(40, 60, 190), default, Vector3.UnitY)
                * Matrix4x4.CreatePerspectiveFieldOfView(MathF.PI / 3, Width / Height, 0.1f, 1e4f);
            Vector2 pixel = default;

            void Move()
            {
                for (int at = 0; at < Count; at++)
                {
                    Vector3 far = Vector3.Abs(positions[at] + steps[at]);
                    steps[at] *= Math.Max(far.X, Math.Max(far.Y, far.Z)) > Room ? -1 : 1;
                    positions[at] += steps[at];
                }
                pixel = new Vector2(960 + 400 * Next(), 540 + 400 * Next());
            }

            long InScene()
            {
                scene.SetPositions(ids, Points.Floats(positions));
                return (long?)scene.Pick(camera.Aim(new Vec2(pixel.X, pixel.Y)), Rule.Screen)?.Id ?? -1;
            }

            long AsParticles() =>
                (long?)new Particles(Points.Floats(positions), radii)
                    .Pick(camera.Aim(new Vec2(pixel.X, pixel.Y)), Rule.Screen)?.Index ?? -1;

            Bench.Race(600, 1, Move,
                ("`SetPositions` and `PickScene.Pick`", InScene),
                ("`Particles.Pick`", AsParticles),
                ("C# loop that projects each", () => Loop(positions, radii, toClip, pixel)));
        }

        /// <summary>The screen rule, for spheres that are wholly in front of the camera.</summary>
        private static long Loop(Vector3[] positions, float[] radii, Matrix4x4 toClip, Vector2 pointer)
        {
            (long best, float least, float focal) = (-1, float.MaxValue, Height / 2 * MathF.Sqrt(3));
            for (int at = 0; at < positions.Length; at++)
            {
                Vector4 clip = Vector4.Transform(positions[at], toClip);
                float inverse = 1 / clip.W;
                float x = (clip.X * inverse + 1) * (Width / 2) - pointer.X,
                    y = (1 - clip.Y * inverse) * (Height / 2) - pointer.Y;
                float squared = x * x + y * y;
                if (squared < least && clip.W > 0.1f)
                {
                    float reach = Math.Max(40, radii[at] * focal * inverse + 15);
                    (best, least) = squared <= reach * reach ? (at, squared) : (best, least);
                }
            }
            return best;
        }
    }
}
