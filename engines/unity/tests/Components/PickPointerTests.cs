using UnityEngine;
using static Pickwise.Tests.Kit;

namespace Pickwise.Tests
{
    internal class PickPointerTests : Playing
    {
        private readonly PickPointer pointer;
        private readonly Pickable upper, lower;

        public PickPointerTests()
        {
            (upper, lower) = (Ball("upper", 3, 4, 10), Ball("lower", 3, -4, 10));
            pointer = new GameObject().AddComponent<PickPointer>();
            Listen("enter", pointer.onEnter);
            Listen("leave", pointer.onLeave);
            Listen("click", pointer.onClick);
            Listen("cancel", pointer.onCancel);
            MoveMouse(490, 445);
        }

        public void ANearMissClicksWithTheOriginAtTheBottomLeft()
        {
            Equal("enter:upper", Run());
            // Down and up again within one frame.
            Input.Down = true;
            Equal("click:upper", Run(2));
            MoveMouse(490, 180);
            Equal("leave:upper enter:lower", Run());
        }

        public void ASplitScreenAndADenseDisplayAreAllowedFor()
        {
            camera.pixelRect = new Rect(800, 600, 800, 600);
            MoveMouse(1290, 1080);
            Equal("", Run());
            Screen.dpi = 192;
            Equal("enter:upper", Run());
            camera.pixelRect = default;
            Equal("leave:upper", Run(30));
        }

        public void WhatIsDisabledOrDestroyedIsLeft()
        {
            Run();
            upper.gameObject.SetActive(false);
            Equal("leave:upper", Run());
            upper.gameObject.SetActive(true);
            Equal("enter:upper", Run());
            upper.GetComponent<Collider>().enabled = false;
            Equal("leave:upper", Run());
            (upper.shape, Input.Held) = (upper.GetComponent<Renderer>(), true);
            Equal("enter:upper", Run());
            Object.Destroy(upper.gameObject);
            Equal("cancel: leave:", Run(2));
            Equal(1ul, PickWorld.Scene.Info.Targets);
        }

        public void LayersWallsAndOwnersCount()
        {
            (upper.owner, upper.gameObject.layer, camera.cullingMask) = (lower, 31, 1);
            Equal("", Run());
            camera.cullingMask = ~0;
            Equal("enter:lower", Run());
            Put(PrimitiveType.Cube, 1.5f, 2, 5);
            Equal("leave:lower", Run());
            pointer.blockers = 0;
            Equal("enter:lower", Run());
        }

        public void AListenerMayDisableThePointer()
        {
            upper.onEnter.AddListener(() => pointer.enabled = false);
            Equal("enter:upper leave:upper", Run(3));
        }

        public void AFingerTapsAndLeavesNoHover()
        {
            (pointer.preset, Input.Finger) = (PointerPreset.Touch, new Vector2(480, 190));
            Equal("enter:lower", Run(3));
            Input.Finger = null;
            Equal("click:lower leave:lower", Run(2));
        }

        public void AFingerThatTheSystemTakesAwayDoesNotClick()
        {
            (pointer.preset, Input.Finger) = (PointerPreset.Touch, new Vector2(480, 190));
            Equal("enter:lower", Run(3));
            Input.Cancelled = true;
            Equal("cancel:lower leave:lower", Run());
            Input.Finger = null;
            Equal("", Run(2));
        }

        public void APickSeesWhereOtherScriptsLeftTheCamera()
        {
            new GameObject().AddComponent<Lift>();
            MoveMouse(490, 180);
            Equal("enter:upper", Run());
        }

        public void ATriggerPulledWhileDisabledIsForgotten()
        {
            (pointer.preset, pointer.enabled) = (PointerPreset.Laser, false);
            pointer.transform.rotation = Quaternion.Euler(-16, 17, 0);
            pointer.Press();
            pointer.Release();
            pointer.enabled = true;
            Equal("enter:upper", Run(3));
        }

        public void ALaserBendsToItsHover()
        {
            (pointer.preset, pointer.laser) = (PointerPreset.Laser, pointer.gameObject.AddComponent<LineRenderer>());
            Equal(("", 2), (Run(), pointer.laser.positionCount));
            pointer.transform.rotation = Quaternion.Euler(-16, 17, 0);
            Equal("enter:upper", Run(1, 1));
            Vector3 tip = pointer.laser.Positions[pointer.laser.positionCount - 1];
            True(!pointer.laser.useWorldSpace);
            Near(V(3, 4, 10), (pointer.transform.rotation * tip).ToPickwise(), 0.5);
            pointer.Press();
            pointer.Release();
            Equal("click:upper", Run(2));
        }

        public void OneBadObjectIsReportedOnceAndTheRestCarryOn()
        {
            lower.transform.position = new Vector3(float.NaN, 0, 0);
            Equal(("enter:upper", 1), (Run(3), Debug.Lines.Count));
        }

        public void ShapesFollowTheirParents()
        {
            GameObject parent = new GameObject(), box = Put(PrimitiveType.Cube, 0, 0, 2);
            box.transform.SetParent(parent.transform, false);
            ulong id = box.AddComponent<Pickable>().Id;
            (parent.transform.rotation, parent.transform.localScale) =
                (Quaternion.Euler(0, 90, 0), new Vector3(1, 1, 3));
            Run();
            Near(V(6, 0, 0), PickWorld.Scene.GetTarget(id).At);
            Near(4.5, PickWorld.Scene.Pick(new PickRay(default, V(1, 0, 0)), Rule.Ray)?.Touch);
        }

        public void ShapesDoNotWaitForPhysics()
        {
            GameObject walker = new GameObject(), statue = new GameObject();
            walker.AddComponent<CharacterController>().height = 3;
            statue.AddComponent<MeshCollider>().sharedMesh = new Mesh { bounds = new Bounds(default, Vector3.one * 4) };
            ulong[] ids = { walker.AddComponent<Pickable>().Id, statue.AddComponent<Pickable>().Id };
            Run();
            (walker.transform.position, statue.transform.position) = (new Vector3(5, 0, 0), new Vector3(7, 0, 0));
            PickWorld.Sync();
            (Target capsule, Target box) = (PickWorld.Scene.GetTarget(ids[0]), PickWorld.Scene.GetTarget(ids[1]));
            Equal((V(5, 0, 0), V(0, 1, 0)), (capsule.At, capsule.HalfAxis));
            Equal((V(7, 0, 0), V(2, 2, 2)), (box.At, box.HalfExtents));
        }

        public void AnObjectGivenAsTheShapeLendsItsCollider()
        {
            upper.shape = Put(PrimitiveType.Cube, 1, 2, 3).transform;
            Run();
            Equal((Shape.Box, V(1, 2, 3)), Placed());
            upper.shape = new GameObject().transform;
            Run();
            Equal((Shape.Point, default), Placed());
            upper.shape = null;
            Run();
            Equal((Shape.Sphere, V(3, 4, 10)), Placed());

            (Shape, Vec3) Placed()
            {
                Target target = PickWorld.Scene.GetTarget(upper.Id);
                return (target.Shape, target.At);
            }
        }

        public void ACloudMovesWithItsTransform()
        {
            PointCloudPicker cloud = new GameObject().AddComponent<PointCloudPicker>();
            cloud.SetPoints(new[] { new Vector3(0, 0, 0), new Vector3(3, 4, 0) });
            (cloud.transform.position, cloud.transform.localScale) = (new Vector3(0, 0, 20), Vector3.one * 2);
            Equal(1u, cloud.Pick(camera, new Vector2(492, 420))?.Index);
            Equal(0u, cloud.Pick(new Ray(default, Vector3.forward))?.Index);
            cloud.transform.localScale = new Vector3(-1, 2, 1);
            Near(V(-3, 8, 20), cloud.Pick(camera, new Vector2(355, 420)).Value.At);
        }

        public void ACloudOpensASavedIndexAndADamagedOneIsReported()
        {
            using var built = new Cloud(Points.Floats(new float[] { 9, 0, 10, 0, 0, 10 }));
            byte[] bytes = built.ToBytes().ToArray();
            foreach ((byte[] file, uint? index) in new[] { (bytes, 1u), (bytes[..^9], (uint?)null) })
            {
                PointCloudPicker cloud = new GameObject().AddComponent<PointCloudPicker>();
                cloud.savedIndex = new TextAsset { bytes = file };
                Equal(index, cloud.Pick(new Ray(default, Vector3.forward))?.Index);
            }
            Equal(1, Debug.Lines.Count);
        }

        public void ATapClicksOnceThoughThereIsAMouseToo()
        {
            int clicks = 0;
            lower.onClick.AddListener(() => clicks++);
            new GameObject().AddComponent<PickPointer>().preset = PointerPreset.Touch;
            MoveMouse(490, 180);
            Run();
            Input.Finger = new Vector2(490, 180);
            Run(3);
            Input.Finger = null;
            Run(3);
            Equal(1, clicks);
        }

        public void ALockedCursorAimsAtTheCentre()
        {
            Ball("ahead", 0, 0, 10);
            Cursor.lockState = CursorLockMode.Locked;
            Equal("enter:ahead", Run());
        }

        public void ATriggerIsPassedOverAndChildrenAreMeasured()
        {
            var hero = new GameObject();
            hero.transform.position = new Vector3(0, 0, 10);
            SphereCollider aggro = hero.AddComponent<SphereCollider>();
            (aggro.isTrigger, aggro.radius) = (true, 9);
            foreach (float y in new[] { 0.5f, 1.5f })
            {
                Put(PrimitiveType.Cube, 0, y, 0).transform.SetParent(hero.transform, false);
            }
            Target box = PickWorld.Scene.GetTarget(hero.AddComponent<Pickable>().Id);
            Equal((V(0, 1, 10), V(0.5, 1, 0.5)), (box.At, box.HalfExtents));
        }

        public void ANewPlaySessionStartsEmpty()
        {
            PickWorld.Scene.Insert(1, Target.Point(default));
            Player.Restart(typeof(PickWorld).Assembly);
            Equal((0ul, null), (PickWorld.Scene.Info.Targets, PickWorld.Find(upper.Id)));
        }

        private sealed class Lift : MonoBehaviour
        {
            private void LateUpdate() => Camera.main.transform.position = new Vector3(0, 8, 0);
        }
    }
}
