using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using N = System.Numerics;

namespace UnityEngine
{
    public class Object
    {
        internal bool Destroyed;
        public string name { get; set; } = "thing";
        public HideFlags hideFlags { get; set; }

        public static bool operator ==(Object x, Object y) => ReferenceEquals(Living(x), Living(y));
        public static bool operator !=(Object x, Object y) => !(x == y);
        public override bool Equals(object other) => ReferenceEquals(this, other);
        public override int GetHashCode() => base.GetHashCode();
        public static void Destroy(Object obj) => Player.Doomed.Add(obj);
        private static Object Living(Object thing) => thing is null || thing.Destroyed ? null : thing;
    }

    public enum HideFlags { DontSave = 52 }

    public enum PrimitiveType { Sphere, Capsule, Cylinder, Cube }

    public sealed class GameObject : Object
    {
        internal readonly List<Component> Components = new List<Component>();
        private bool active = true;

        public GameObject()
        {
            Player.Objects.Add(this);
            transform = AddComponent<Transform>();
        }

        public Transform transform { get; }
        public int layer { get; set; }
        public bool activeInHierarchy => active && (transform?.Parent?.Host.activeInHierarchy ?? true);

        public static GameObject CreatePrimitive(PrimitiveType type)
        {
            var made = new GameObject();
            made.AddComponent<MeshRenderer>();
            made.AddComponent<MeshFilter>().sharedMesh = type == PrimitiveType.Cube ? Mesh.Cube : null;
            made.Add(type == PrimitiveType.Sphere ? typeof(SphereCollider)
                : type == PrimitiveType.Cube ? typeof(BoxCollider) : typeof(CapsuleCollider));
            return made;
        }

        public void SetActive(bool value)
        {
            active = value;
            Player.Refresh();
        }

        public T AddComponent<T>() where T : Component => (T)Add(typeof(T));
        public T GetComponent<T>() => Components.OfType<T>().FirstOrDefault();

        private Component Add(Type type)
        {
            Array.ForEach(type.GetCustomAttribute<RequireComponent>()?.Types ?? Type.EmptyTypes, needed => Add(needed));
            var component = (Component)Activator.CreateInstance(type);
            component.Host = this;
            Components.Add(component);
            Player.Send(component, "Awake");
            (component as MonoBehaviour)?.Refresh();
            return component;
        }
    }

    public class Component : Object
    {
        internal GameObject Host;
        public GameObject gameObject =>
            Destroyed ? throw new InvalidOperationException("It has been destroyed.") : Host;
        public Transform transform => gameObject.transform;
        public T GetComponent<T>() => gameObject.GetComponent<T>();
        public void GetComponents<T>(List<T> results) => Fill(results, Host.Components.OfType<T>());

        public void GetComponentsInChildren<T>(bool includeInactive, List<T> result) where T : Component =>
            Fill(result, Player.All<T>().Where(one => one.transform.IsChildOf(transform)));

        private static void Fill<T>(List<T> list, IEnumerable<T> items)
        {
            list.Clear();
            list.AddRange(items);
        }

        public bool TryGetComponent<T>(out T component) => (component = GetComponent<T>()) != null;

        public T GetComponentInParent<T>() =>
            TryGetComponent(out T own) || transform.Parent == null ? own : transform.Parent.GetComponentInParent<T>();
    }

    public class Behaviour : Component
    {
        private bool on = true;
        public bool enabled { get => on; set { on = value; Player.Refresh(); } }
        public bool isActiveAndEnabled => on && !Destroyed && Host.activeInHierarchy;
    }

    public class MonoBehaviour : Behaviour
    {
        internal bool Running, Started;

        internal void Refresh()
        {
            if (Running != isActiveAndEnabled)
            {
                Player.Send(this, (Running = !Running) ? "OnEnable" : "OnDisable");
            }
        }
    }

    public class Transform : Component
    {
        internal Transform Parent;
        public Transform parent => Parent;
        public int hierarchyCount =>
            Parent?.hierarchyCount ?? 1 + Below.Count(one => !one.Destroyed && one.IsChildOf(this));
        private List<Transform> Below { get; } = new List<Transform>();
        public Vector3 localPosition { get; set; }
        public Vector3 localScale { get; set; } = Vector3.one;

        // Setting these is right only for an object whose parent has not moved.
        public Quaternion rotation { get; set; } = Quaternion.Of(N.Quaternion.Identity);
        public Vector3 position { get => Vector3.Of(localToWorldMatrix.Raw.Translation); set => localPosition = value; }

        public Vector3 lossyScale => localScale;
        public Vector3 forward => rotation * Vector3.forward;

        public Matrix4x4 localToWorldMatrix => new Matrix4x4
        {
            Raw = N.Matrix4x4.CreateScale(localScale.Raw) * N.Matrix4x4.CreateFromQuaternion(rotation.Raw)
                * N.Matrix4x4.CreateTranslation(localPosition.Raw)
                    * (Parent?.localToWorldMatrix.Raw ?? N.Matrix4x4.Identity),
        };

        public Vector3 InverseTransformPoint(Vector3 position) =>
            N.Matrix4x4.Invert(localToWorldMatrix.Raw, out N.Matrix4x4 back)
            ? Vector3.Of(N.Vector3.Transform(position.Raw, back))
            : default;

        public Matrix4x4 worldToLocalMatrix =>
            N.Matrix4x4.Invert(localToWorldMatrix.Raw, out N.Matrix4x4 back) ? new Matrix4x4 { Raw = back } : default;

        public void SetParent(Transform parent, bool worldPositionStays)
        {
            Parent = parent;
            for (Transform above = parent; above is not null; above = above.Parent)
            {
                above.Below.AddRange(Below.Append(this).Except(above.Below).ToArray());
            }
        }

        public bool IsChildOf(Transform parent) => this == parent || (Parent?.IsChildOf(parent) ?? false);
    }
}
