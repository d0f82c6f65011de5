using UnityEngine;

namespace Pickwise.Samples
{
    /// <summary>
    /// Put this on an empty object below the camera's view. A marker follows the cursor over rolling hills.
    /// </summary>
    [RequireComponent(typeof(MeshFilter), typeof(MeshRenderer), typeof(PointCloudPicker))]
    public sealed class Scan : MonoBehaviour
    {
        private const int Side = 1000;
        private PickPointer pointer;
        private GameObject marker;

        private void Awake()
        {
            var points = new Vector3[Side * Side];
            var indices = new int[points.Length];
            for (int at = 0; at < points.Length; at++)
            {
                float x = (at % Side - Side / 2) * 0.02f, z = at / Side * 0.02f;
                (points[at], indices[at]) = (new Vector3(x, Mathf.Sin(x) * Mathf.Sin(z) - 2, z), at);
            }
            var mesh = new Mesh { indexFormat = UnityEngine.Rendering.IndexFormat.UInt32, vertices = points };
            mesh.SetIndices(indices, MeshTopology.Points, 0);
            GetComponent<MeshFilter>().sharedMesh = mesh;
            marker = GameObject.CreatePrimitive(PrimitiveType.Sphere);
            marker.transform.localScale = Vector3.one * 0.2f;
            GetComponent<MeshRenderer>().sharedMaterial = new Material(Resources.Load<Shader>("PickwisePoints"));
            Destroy(marker.GetComponent<Collider>());
            pointer = gameObject.AddComponent<PickPointer>();
        }

        // Here and not in Awake, because this runs again after a domain reload.
        private void OnEnable()
        {
            GetComponent<PointCloudPicker>().SetPoints(GetComponent<MeshFilter>().sharedMesh.vertices);
            pointer.Pointer.Rules = (Rule.Angle, Rule.Surface);
        }

        private void Update()
        {
            Hit? hover = pointer.Report.Hover;
            marker.SetActive(hover.HasValue);
            marker.transform.position = hover.GetValueOrDefault().At.ToUnity();
        }
    }
}
