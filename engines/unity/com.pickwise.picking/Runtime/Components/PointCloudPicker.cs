using System;
using UnityEngine;

namespace Pickwise
{
    /// <summary>
    /// Makes positions that only the GPU draws pickable. They follow the transform.
    /// </summary>
    [AddComponentMenu("Pickwise/Point Cloud Picker")]
    public sealed class PointCloudPicker : PickObject
    {
        /// <summary>A saved index to start with, which needs no build.</summary>
        [Tooltip("Optional. A file from `pickwise index` or Cloud.ToBytes, with the extension .bytes.")]
        public TextAsset savedIndex;

        [NonSerialized] private TextAsset opened;
        private Cloud cloud;
        private PickCamera view;
        private PickScene alone;

        /// <summary>Indexes positions in local space. A domain reload drops them, so call this from OnEnable.</summary>
        public void SetPoints(Points points) => SetCloud(new Cloud(points));

        /// <inheritdoc cref="SetPoints(Points)"/>
        public void SetPoints(Vector3[] points) => SetPoints(Points.Floats(points));

        /// <summary>Takes over a cloud that was built elsewhere, such as on another thread. Null clears it.</summary>
        public void SetCloud(Cloud built)
        {
            Withdraw();
            alone?.Dispose();
            if (cloud != built)
            {
                cloud?.Dispose();
            }
            (cloud, alone) = (built, null);
            if (isActiveAndEnabled)
            {
                Sync();
            }
        }

        /// <summary>
        /// The point of this cloud's front surface at a screen position. Its Index is its place in your array.
        /// </summary>
        public Hit? Pick(Camera camera, Vector2 screenPosition, Rule? rule = null)
        {
            view ??= new PickCamera();
            return view.Follow(camera) ? Pick(view.Aim(camera.PixelOf(screenPosition)), rule ?? Rule.Surface) : null;
        }

        /// <summary>The point of this cloud that a laser is meant for.</summary>
        public Hit? Pick(Ray ray, Rule? rule = null) =>
            Pick(new PickRay(ray.origin.ToPickwise(), ray.direction.ToPickwise()), rule ?? Rule.Angle);

        private protected override bool Write(PickScene scene, bool present)
        {
            if (cloud == null && savedIndex != null && savedIndex != opened)
            {
                opened = savedIndex;
                cloud = Cloud.FromBytes(savedIndex.bytes);
            }
            if (cloud == null)
            {
                return false;
            }
            Placement placement = Placement.Default;
            placement.Transform = transform.localToWorldMatrix.ToPickwise();
            (placement.Weight, placement.Layers, placement.Owner) = (weight, Layers, OwnerId);
            (placement.Hides, placement.Overlay) = (hides, (uint)Math.Max(overlay, 0));
            if (present)
            {
                scene.SetCloud(Id, placement);
            }
            else
            {
                scene.InsertCloud(Id, cloud, placement);
            }
            return true;
        }

        /// <summary>Frees the points.</summary>
        protected override void OnDestroy()
        {
            base.OnDestroy();
            cloud?.Dispose();
            view?.Dispose();
            alone?.Dispose();
            (cloud, view, alone, opened) = (null, null, null, null);
        }

        private Hit? Pick(Aim aim, Rule rule)
        {
            if (!isActiveAndEnabled)
            {
                return null;
            }
            Sync();
            if (!PickWorld.Scene.Contains(Id))
            {
                return null;
            }
            // A scene of its own shares the points, and keeps other things from winning.
            alone ??= new PickScene();
            Write(alone, alone.Contains(Id));
            return alone.Pick(aim, rule);
        }
    }
}
