using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEngine;
using UnityEngine.Rendering;
using static Pickwise.Tests.Kit;

namespace Pickwise.Tests
{
    /// <summary>The scene of engines/parity, with z reversed. At a depth of 10, a unit is 36 pixels.</summary>
    internal class ModelTests : Playing
    {
        private readonly GameObject level;
        private readonly Dictionary<string, Renderer> parts = new Dictionary<string, Renderer>();
        private readonly PickPointer pointer;
        private readonly PickModel model;
        private string clicked;

        public ModelTests()
        {
            camera.pixelRect = new Rect(0, 0, 1280, 720);
            (level, pointer) = (new GameObject(), new GameObject().AddComponent<PickPointer>());
            model = level.AddComponent<PickModel>();
            Add("wall", -6, 0, 10.1f, new Vector3(6, 6, 0.2f));
            Add("knob", -6, 0, 9.95f, Vector3.one * 0.1f);
            Add("housing", 0, 6, 11, Vector3.one * 2);
            Add("gear", 0.6f, 6, 10.5f, Vector3.one * 0.3f);
            Add("crate", 0, 0, 15, new Vector3(6, 2, 1));
            Add("room", 8, 0, 12, Vector3.one * 4).sharedMaterial = With("_Cull", (int)CullMode.Front);
            Add("table", 8, 0, 12, Vector3.one);
            Add("handle", -10.5f, -2.8f, 14, Vector3.one).sharedMaterial = With("_ZTest", (int)CompareFunction.Always);
            // Its collider is a box across the opening.
            (float X, float Y, float Width, float Height)[] beams =
                { (-1.5f, 0, 1, 4), (1.5f, 0, 1, 4), (0, 1.5f, 2, 1) };
            Add("doorway", 0, 0, 10, Vector3.one).GetComponent<MeshFilter>().sharedMesh = new Mesh
            {
                vertices = beams.SelectMany(beam => Mesh.Cube.vertices.Select(at =>
                    new Vector3(beam.X + at.x * beam.Width, beam.Y + at.y * beam.Height, at.z * 0.2f))).ToArray(),
                triangles = beams.SelectMany((_, beam) => Mesh.Cube.triangles.Select(at => at + 8 * beam)).ToArray(),
            };
            pointer.onClick.AddListener(thing => clicked = thing == model ? pointer.Part.name : thing.name);
        }

        public void TheSameClicksGiveTheSameThingsAsTheCommandLine()
        {
            foreach (string row in File.ReadLines("engines/parity/clicks.txt").Where(row => row[0] != '#'))
            {
                string[] words = row.Split(' ', System.StringSplitOptions.RemoveEmptyEntries);
                Equal((row, words[2]), (row, Click(int.Parse(words[0]), int.Parse(words[1]))));
            }
        }

        public void RenderersAreFollowedAsTheyMoveHideComeAndGo()
        {
            parts["housing"].enabled = false;
            Equal("gear", Click(660, 154));
            Renderer lid = Add("lid", 0, 3, 5, Vector3.one);
            Equal("lid", Click(660, 154));
            lid.transform.localScale = default;
            Equal("gear", Click(660, 154));
            Object.Destroy(parts["gear"].gameObject);
            Equal("nothing", Click(660, 154));
            level.transform.position = new Vector3(6, 0, 0);
            Equal("knob", Click(640, 360));
            model.enabled = false;
            Equal((0ul, 0ul), (PickWorld.Scene.Info.Meshes, PickWorld.Scene.Info.Occluders));
        }

        public void AnotherLayerHidesButGlassACoarseLevelAndWhatIsCulledDoNot()
        {
            Renderer housing = parts["housing"];
            (housing.gameObject.layer, pointer.layers) = (3, 1);
            Equal("nothing", Click(660, 154));
            camera.cullingMask = 1;
            Equal("gear", Click(660, 154));
            (housing.gameObject.layer, housing.sharedMaterial) = (0, new Material(null) { renderQueue = 3000 });
            Equal("gear", Click(660, 154));
            housing.sharedMaterial = null;
            model.Refresh();
            Equal("housing", Click(660, 154));
            level.AddComponent<LODGroup>().SetLODs(
                new[] { "gear", "housing" }.Select(name => new LOD { renderers = new[] { parts[name] } }).ToArray());
            model.Refresh();
            Equal("gear", Click(660, 154));
        }

        public void APickableInTheModelIsOneThingOnItsTriangles()
        {
            Run();
            Pickable arch = parts["doorway"].gameObject.AddComponent<Pickable>();
            arch.name = "arch";
            Equal(("crate", "arch"), (Click(640, 360), Click(694, 360)));
            pointer.Filter.Skip = new[] { arch.Id };
            Equal("crate", Click(694, 360));
        }

        public void AMeshThatCannotBeReadIsNamedOnce()
        {
            parts["housing"].GetComponent<MeshFilter>().sharedMesh.UploadMeshData(true);
            Equal("nothing", Click(660, 154));
            Equal("error: housing cannot be picked: turn on Read/Write for its mesh.", string.Join("|", Debug.Lines));
        }

        public void ASkinIsPickedInItsPose()
        {
            SkinnedMeshRenderer skin = new GameObject().AddComponent<SkinnedMeshRenderer>();
            (skin.name, skin.sharedMesh, skin.Pose) = ("hero", Mesh.Cube, new Vector3(0, -7, 10));
            skin.transform.SetParent(level.transform, false);
            Equal(("hero", "nothing"), (Click(640, 612), Click(784, 612)));
            skin.Pose = new Vector3(4, -7, 10);
            Equal(("nothing", "hero"), (Click(640, 612), Click(784, 612)));
        }

        public void ItCutsSnapsAndSelects()
        {
            Click(320, 255);
            Equal((SnapKind.Vertex, parts["wall"]), (pointer.Snap()?.Kind, PickWorld.FindPart(pointer.Snap()?.Id)));
            Near(V(-9, 3, 10), pointer.Snap().Value.At);
            Equal("gear housing knob wall", Selected(false, false));
            Equal("gear housing knob", Selected(true, false));
            Equal("housing knob wall", Selected(false, true));
            pointer.sections = new[] { new GameObject().transform };
            pointer.sections[0].position = new Vector3(0, 0, 10.2f);
            Equal("gear", Click(660, 154));
        }

        public void WallsBlockSightWithoutCollidersAndSmokeSlowsAMeter()
        {
            Object.Destroy(parts["wall"].GetComponent<Collider>());
            Pickable spy = Ball("spy", -9, 2, 15);
            VisionCone eye = new GameObject().AddComponent<VisionCone>();
            Run(3);
            True(!eye.Sees(spy));
            double[] levels = new[] { 1, 0.5f }.Select(share =>
            {
                model.transmission = share;
                eye.Awareness.ForgetObserver(0);
                Run(10);
                return eye.MeterOf(spy).Value.Level;
            }).ToArray();
            Near(0.5, levels[1] / levels[0], 0.01);
            eye.Alert(spy, default, 0.9f);
            Near(0.9, eye.MeterOf(spy)?.Level);
        }

        public void AimAssistSlowsATurnAndLeadsARunnerThroughTheDoorway()
        {
            AimAssist assist = new GameObject().AddComponent<AimAssist>();
            Pickable rival = Ball("rival", 0, 0, 12);
            Near(22, assist.Steer(new Vector2(40, 0)).x);
            for (int frame = 1; frame < 10; frame++)
            {
                rival.transform.position = new Vector3(0.06f * frame, 0, 12);
                Run();
                True(assist.Steer(default, true).x >= 0);
            }
            True(assist.Target == rival && assist.Steer(default, true).x > 0);
            Near(0.33, assist.Lead(default, 10)?.x, 0.05);
        }

        public void NearestTakesOneAndInteractDoesNotUseItOnceItIsHidden()
        {
            TargetingSystem player = new GameObject().AddComponent<TargetingSystem>();
            Listen("used", player.onInteracted);
            Pickable spy = Ball("spy", -4.5f, 0, 7.5f);
            player.Nearest();
            Equal(("", spy), (Run(), player.Target));
            spy.transform.position = new Vector3(-9, 0, 15);
            player.Interact();
            Equal("", Run());
        }

        private static Material With(string property, int value)
        {
            var material = new Material(null);
            material.SetFloat(property, value);
            return material;
        }

        private Renderer Add(string name, float x, float y, float z, Vector3 size)
        {
            GameObject cube = Put(PrimitiveType.Cube, x, y, z);
            cube.transform.localScale = size;
            cube.transform.SetParent(level.transform, false);
            (parts[name] = cube.GetComponent<Renderer>()).name = name;
            return parts[name];
        }

        /// <summary>The pixel is from the top left.</summary>
        private string Click(float x, float y)
        {
            MoveMouse(1270, 10);
            Run(2);
            MoveMouse(x, 720 - y);
            (clicked, Input.Down) = ("nothing", true);
            Run(2);
            return clicked;
        }

        private string Selected(bool enclosed, bool front)
        {
            var found = new List<(PickObject Thing, Renderer Part)>();
            Vector2[] lasso = { new(400, 630), new(700, 630), new(700, 520), new(400, 340) };
            pointer.Select(lasso, found, enclosed, front);
            return string.Join(" ", found.Select(one => one.Part.name).OrderBy(name => name));
        }
    }
}
