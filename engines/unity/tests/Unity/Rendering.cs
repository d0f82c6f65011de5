using System;
using System.Collections.Generic;
using System.Linq;
using N = System.Numerics;

namespace UnityEngine
{
    public sealed class Camera : Behaviour
    {
        public static Camera main => Player.All<Camera>().FirstOrDefault();
        public Rect pixelRect { get; set; } = new Rect(0, 0, 800, 600);
        public int cullingMask { get; set; } = ~0;

        // The camera looks along its transform's +z, and camera space along -z.
        public Matrix4x4 worldToCameraMatrix =>
            N.Matrix4x4.Invert(transform.localToWorldMatrix.Raw, out N.Matrix4x4 local)
            ? new Matrix4x4 { Raw = local * N.Matrix4x4.CreateScale(1, 1, -1) }
            : default;

        // 90 degrees from top to bottom, from 0.3 to 1,000 units.
        public Matrix4x4 projectionMatrix => new Matrix4x4
        {
            Raw = new N.Matrix4x4(
                pixelRect.height / pixelRect.width, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1000.3f / 999.7f, -1, 0, 0,
                    -600 / 999.7f, 0),
        };
    }

    public class Renderer : Component
    {
        public bool enabled { get; set; } = true;
        public bool isPartOfStaticBatch { get; internal set; }
        public Material sharedMaterial { get; set; }
        public Rendering.ShadowCastingMode shadowCastingMode { get; set; }
        public Matrix4x4 localToWorldMatrix => transform.localToWorldMatrix;
        public Bounds localBounds { get; set; } = new Bounds(default, Vector3.one);
        public Bounds bounds => localBounds.Under(transform);

        public void GetSharedMaterials(List<Material> m)
        {
            m.Clear();
            m.Add(sharedMaterial);
        }
    }

    public class MeshRenderer : Renderer
    {
        public int subMeshStartIndex => 0;
    }

    public class SkinnedMeshRenderer : Renderer
    {
        /// <summary>How far its bones move every vertex.</summary>
        internal Vector3 Pose;
        public Mesh sharedMesh { get; set; }

        public void BakeMesh(Mesh mesh, bool useScale) =>
            (mesh.vertices, mesh.triangles) =
                (sharedMesh.vertices.Select(at => at + Pose).ToArray(), sharedMesh.triangles);
    }

    public struct LOD
    {
        public Renderer[] renderers;
    }

    public class LODGroup : Component
    {
        private LOD[] levels = { };
        public LOD[] GetLODs() => levels;
        public void SetLODs(LOD[] lods) => levels = lods;
    }

    public sealed class Shader : Object { }

    public class Material : Object
    {
        private readonly Dictionary<string, float> floats = new Dictionary<string, float>();
        public Material(Shader shader) { }
        public int renderQueue { get; set; } = 2000;
        public bool HasProperty(string name) => floats.ContainsKey(name);
        public float GetFloat(string name) => floats[name];
        public void SetFloat(string name, float value) => floats[name] = value;
    }

    public sealed class LineRenderer : Renderer
    {
        internal readonly Dictionary<int, Vector3> Positions = new Dictionary<int, Vector3>();
        public bool useWorldSpace { get; set; }
        public int positionCount { get; set; }
        public void SetPosition(int index, Vector3 position) => Positions[index] = position;
    }

    public sealed class MeshFilter : Component
    {
        public Mesh sharedMesh { get; set; }
    }

    public enum MeshTopology { Triangles = 0, Quads = 2, Points = 5 }

    public sealed class Mesh : Object
    {
        public Rendering.IndexFormat indexFormat { get; set; }
        public Bounds bounds { get; set; }
        public Vector3[] vertices { get; set; }
        public int[] triangles { get; set; } = { };
        public bool isReadable { get; private set; } = true;
        public int subMeshCount => 1;
        public void SetIndices(int[] indices, MeshTopology topology, int submesh) { }
        public MeshTopology GetTopology(int submesh) => MeshTopology.Triangles;
        public int[] GetTriangles(int submesh) => isReadable ? triangles : throw new InvalidOperationException();
        public void UploadMeshData(bool markNoLongerReadable) => isReadable = !markNoLongerReadable;

        public void GetVertices(List<Vector3> list)
        {
            list.Clear();
            list.AddRange(vertices);
        }

        /// <summary>Of side 1, with its faces clockwise from outside in a left-handed world.</summary>
        internal static Mesh Cube => new Mesh
        {
            vertices = Enumerable.Range(0, 8)
                .Select(at => new Vector3(at & 1, at >> 1 & 1, at >> 2) - Vector3.one * 0.5f).ToArray(),
            triangles = "046062137175015054267273023031457476".Select(digit => digit - '0').ToArray(),
        };
    }

    public sealed class Gizmos
    {
        internal static readonly List<(string Colour, Vector3 To)> Lines = new List<(string, Vector3)>();
        public static Color color { get; set; }
        public static void DrawLine(Vector3 from, Vector3 to) => Lines.Add((color.Name, to));
    }

    namespace Rendering
    {
        public enum IndexFormat { UInt16, UInt32 }

        public enum ShadowCastingMode { On = 1, ShadowsOnly = 3 }

        public enum CullMode { Off, Front, Back }

        public enum CompareFunction { Always = 8 }

        public enum RenderQueue { Geometry = 2000, GeometryLast = 2500, Transparent = 3000 }
    }
}
