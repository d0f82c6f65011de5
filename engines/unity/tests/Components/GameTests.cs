using System.Linq;
using Pickwise.Samples;
using UnityEngine;
using static Pickwise.Tests.Kit;

namespace Pickwise.Tests
{
    internal class GameTests : Playing
    {
        public void AGuardSeesPastItselfAndTriggersButNotWalls()
        {
            Pickable guard = Ball("guard", 0, 0, 0), open = Ball("open", 3, 0, 10), hidden = Ball("hidden", -3, 0, 10);
            Put(PrimitiveType.Cube, 0, 0, 1).transform.SetParent(guard.transform, false);
            Put(PrimitiveType.Cube, 1.5f, 0, 5).GetComponent<Collider>().isTrigger = true;
            GameObject wall = Put(PrimitiveType.Cube, -1.5f, 0, 5);
            VisionCone eyes = guard.gameObject.AddComponent<VisionCone>();
            Listen("spotted", eyes.onSpotted);
            Listen("forgotten", eyes.onForgotten);
            Equal(("spotted:open", true, false), (Run(10, 1), eyes.Sees(open), eyes.Sees(hidden)));
            Player.Send(eyes, "OnDrawGizmosSelected");
            Equal("green red",
                string.Join(" ", Gizmos.Lines.Select(line => line.Colour).Where(name => name != "yellow")));
            wall.layer = 2;
            Object.Destroy(open.gameObject);
            Equal("spotted:hidden forgotten:", Run(10, 1));
        }

        public void APlayerTabsPastThemselvesAndRightIsRight()
        {
            Pickable player = Ball("player", 0, -1, 3), left = Ball("left", -3, 0, 8), right = Ball("right", 3, 0, 12);
            TargetingSystem targeting = player.gameObject.AddComponent<TargetingSystem>();
            targeting.ring = new GameObject().transform;
            Listen("target", targeting.onChanged);
            targeting.Next();
            Equal("target:left", Run());
            targeting.Right();
            Equal("target:right", Run());
            Near(V(3, -0.5, 12), targeting.ring.position.ToPickwise());
            Object.Destroy(right.gameObject);
            Equal(("target:", false), (Run(2), targeting.ring.gameObject.activeInHierarchy));
            targeting.Click(new Vector2(290, 300));
            Equal("target:left", Run());
            targeting.Targeter.SetCones(100);
            string settings = targeting.Targeter.Save();
            targeting.enabled = false;
            targeting.enabled = true;
            Equal(("target:", settings), (Run(), targeting.Targeter.Save()));
        }

        public void TheColliderThatGivesAShapeDoesNotHideIt()
        {
            GameObject body = Put(PrimitiveType.Cube, 0, 0, 10), tag = new GameObject();
            Pickable thing = tag.AddComponent<Pickable>();
            thing.shape = body.GetComponent<Collider>();
            VisionCone eyes = new GameObject().AddComponent<VisionCone>();
            eyes.test = SightTest.Centre;
            Run();
            True(eyes.Sees(thing));
        }

        public void TheInspectorStartsWithTheLibrarysDefaults()
        {
            var host = new GameObject();
            (VisionCone eyes, TargetingSystem targeting) =
                (host.AddComponent<VisionCone>(), host.AddComponent<TargetingSystem>());
            Vision vision = Vision.Cone(eyes.halfAngle, eyes.range);
            (vision.NearRadius, vision.Test, vision.Layers) = (eyes.nearRadius, eyes.test, (uint)eyes.layers.value);
            Equal(Vision.Default, vision);
            Equal(AwarenessSettings.Default.FillTime, eyes.fillTime);
            var open = new Filter();
            Equal((open.MaxRange, open.Layers), (targeting.range, (uint)targeting.layers.value));
            Equal(Target.Default.Weight, host.AddComponent<Pickable>().weight);
            PickPointer pointer = host.AddComponent<PickPointer>();
            Equal((open.Layers, targeting.blockers.value), ((uint)pointer.layers.value, pointer.blockers.value));

            // Empty JSON stands for the core's own defaults.
            (var targeter, var steady) = (new Targeter(TargetingPreset.Mmo), new SteadyPointer(PointerPreset.Gaze));
            targeter.Load("{}");
            steady.Load("{}");
            Equal(targeter.Save(), targeting.Targeter.Save());
            Equal((targeter.Save(), steady.Save()), (new Targeter().Save(), new SteadyPointer().Save()));
        }

        public void TheSwarmSamplePopsWhatIsClicked()
        {
            Put(PrimitiveType.Cube, 0, 0, 10).AddComponent<Swarm>();
            MoveMouse(400, 300);
            Run();
            Input.Down = true;
            Run(3);
            Equal(299ul, PickWorld.Scene.Info.Targets);
        }

        public void TheScanSampleHoversTheGround()
        {
            Scan scan = new GameObject().AddComponent<Scan>();
            MoveMouse(400, 200);
            Run(2);
            Near(V(0, -2, 6), scan.GetComponent<PickPointer>().Report.Hover.Value.At, 0.2);
        }

        public void TheStealthSampleTellsItsStory()
        {
            new GameObject().AddComponent<Stealth>();
            Run(108, 0.25);
            Equal("What was that? There you are! Where did they go? Only the wind.", string.Join(" ", Debug.Lines));
        }

        public void TheArenaSampleStrikesAnEnemy()
        {
            Put(PrimitiveType.Cube, 0, -3, 10).AddComponent<Arena>();
            Input.Key = KeyCode.Space;
            Run(3);
            Equal(11ul, PickWorld.Scene.Info.Targets);
        }

        public void TheManualsSamplesWork()
        {
            Equal(7ul, FirstPick.Run());
            Equal(1, RawPick.Run());
            Pickable door = Ball("door", 1, 0, 10);
            door.gameObject.AddComponent<Door>();
            camera.gameObject.AddComponent<PickPointer>();
            MoveMouse(400, 300);
            Input.Down = true;
            Run(2);
            Equal("door opens", string.Join(" ", Debug.Lines));
        }
    }
}
