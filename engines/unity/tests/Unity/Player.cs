using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    /// <summary>The loop that sends Unity's messages.</summary>
    internal static class Player
    {
        public static readonly List<GameObject> Objects = new List<GameObject>();
        public static readonly List<Object> Doomed = new List<Object>();
        private const BindingFlags Any =
            BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DoNotWrapExceptions;

        public static T[] All<T>() => Objects.SelectMany(one => one.Components).OfType<T>().ToArray();

        public static void Send(Component to, string message, params object[] arguments) =>
            to.GetType().GetMethod(message, Any | BindingFlags.Instance)?.Invoke(to, Any, null, arguments, null);

        public static void Refresh() => Array.ForEach(All<MonoBehaviour>(), script => script.Refresh());

        public static void Frames(int count = 1, double seconds = 0.02)
        {
            for (int frame = 0; frame < count; frame++)
            {
                Time.frameCount++;
                Time.timeAsDouble += seconds;
                Array.ForEach(All<Collider>(), collider => collider.Step());
                foreach (string message in new[] { "Start", "Update", "LateUpdate" })
                {
                    foreach (MonoBehaviour script in All<MonoBehaviour>().Where(one => one.Running).OrderBy(Order))
                    {
                        if (message != "Start" || !script.Started)
                        {
                            script.Started |= message == "Start";
                            Send(script, message);
                        }
                    }
                }
                (Input.Down, Input.Key) = (false, null);
                Bury();
            }
        }

        /// <summary>Leaves play mode and enters it again with domain reloading off, so statics stay.</summary>
        public static void Restart(Assembly scripts)
        {
            Doomed.AddRange(Objects);
            Bury();
            (Time.frameCount, Time.timeAsDouble, Screen.dpi) = (0, 0, 0);
            (Input.mousePosition, Input.Held, Input.Finger, Input.Cancelled) = (default, false, null, false);
            Cursor.lockState = CursorLockMode.None;
            Debug.Lines.Clear();
            Gizmos.Lines.Clear();
            foreach (MethodInfo method
                in scripts.GetTypes().SelectMany(type => type.GetMethods(Any | BindingFlags.Static)))
            {
                if (method.IsDefined(typeof(RuntimeInitializeOnLoadMethodAttribute)))
                {
                    method.Invoke(null, null);
                }
            }
        }

        private static int Order(MonoBehaviour script) =>
            script.GetType().GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0;

        private static void Bury()
        {
            Object[] doomed = Doomed.ToArray();
            Doomed.Clear();
            foreach (Object thing in doomed.Where(one => !one.Destroyed))
            {
                Component[] parts = (thing as GameObject)?.Components.ToArray() ?? new[] { (Component)thing };
                foreach (MonoBehaviour script in parts.OfType<MonoBehaviour>())
                {
                    script.enabled = false;
                    Send(script, "OnDestroy");
                }
                Array.ForEach(parts, part => part.Destroyed = part.Host.Components.Remove(part));
                thing.Destroyed = true;
                Objects.Remove(thing as GameObject);
            }
        }
    }
}
