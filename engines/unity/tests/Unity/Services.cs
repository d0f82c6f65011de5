using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public class Time
    {
        public static int frameCount { get; internal set; }
        public static double timeAsDouble { get; internal set; }
        public static double unscaledTimeAsDouble => timeAsDouble;
        public static float time => (float)timeAsDouble;
    }

    public sealed class Screen
    {
        public static float dpi { get; internal set; }
    }

    public enum CursorLockMode { None, Locked }

    public class Cursor
    {
        public static CursorLockMode lockState { get; set; }
    }

    public sealed class Resources
    {
        public static T Load<T>(string path) where T : Object => null;
    }

    public class TextAsset : Object
    {
        public byte[] bytes { get; internal set; }
    }

    public class Application
    {
        public static bool isMobilePlatform => false;
    }

    public class Debug
    {
        internal static readonly List<string> Lines = new List<string>();
        public static void Log(object message) => Lines.Add($"{message}");
        public static void LogError(object message, Object context) => Lines.Add($"error: {message}");
    }

    public static class Random
    {
        private static readonly System.Random source = new System.Random(1);
        public static Vector3 insideUnitSphere => new Vector3(Next(), Next(), Next());
        private static float Next() => (float)source.NextDouble() - 0.5f;
    }

    public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }

    public sealed class MinAttribute : Attribute { public MinAttribute(float min) { } }

    public sealed class RangeAttribute : Attribute { public RangeAttribute(float min, float max) { } }

    public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }

    public sealed class DisallowMultipleComponent : Attribute { }

    public class DefaultExecutionOrder : Attribute
    {
        public DefaultExecutionOrder(int order) => this.order = order;
        public int order { get; }
    }

    public sealed class RequireComponent : Attribute
    {
        internal readonly Type[] Types;
        public RequireComponent(Type first, Type second, Type third) => Types = new[] { first, second, third };
    }

    public enum RuntimeInitializeLoadType { SubsystemRegistration = 4 }

    public class RuntimeInitializeOnLoadMethodAttribute : Attribute
    {
        public RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType loadType) { }
    }

    namespace Events
    {
        public delegate void UnityAction();

        public delegate void UnityAction<T0>(T0 arg0);

        public class UnityEvent
        {
            private UnityAction listeners;
            public void AddListener(UnityAction call) => listeners += call;
            public void Invoke() => listeners?.Invoke();
        }

        public class UnityEvent<T0>
        {
            private UnityAction<T0> listeners;
            public void AddListener(UnityAction<T0> call) => listeners += call;
            public void Invoke(T0 arg0) => listeners?.Invoke(arg0);
        }
    }
}
