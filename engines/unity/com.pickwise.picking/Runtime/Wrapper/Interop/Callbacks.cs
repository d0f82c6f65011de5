using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Pickwise
{
    /// <summary>IL2CPP knows this attribute by its name, so the wrapper needs no reference to Unity's.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => _ = type;
    }

    /// <summary>
    /// The static functions that the library calls, as IL2CPP needs. They run on the calling thread, so they find the
    /// caller's delegates in that thread's state. An exception must not unwind through native code: the first is kept
    /// for the caller, and no delegate runs after it.
    /// </summary>
    internal static unsafe class Callbacks
    {
        [ThreadStatic] public static State Current;

        // Held for good, because a function pointer does not keep its delegate alive.
        private static readonly AdjustFn adjust = OnAdjust;
        private static readonly LineOfSightFn lineOfSight = OnLineOfSight;
        private static readonly TransmissionFn transmission = OnTransmission;
        private static readonly TierFn tier = OnTier;
        private static readonly PriorityFn priority = OnPriority;
        private static readonly DetectorFn detector = OnDetector;
        private static readonly ProgressFn progress = OnProgress;

        public static readonly IntPtr Adjust = Marshal.GetFunctionPointerForDelegate(adjust);
        public static readonly IntPtr LineOfSight = Marshal.GetFunctionPointerForDelegate(lineOfSight);
        public static readonly IntPtr Transmission = Marshal.GetFunctionPointerForDelegate(transmission);
        public static readonly IntPtr Tier = Marshal.GetFunctionPointerForDelegate(tier);
        public static readonly IntPtr Priority = Marshal.GetFunctionPointerForDelegate(priority);
        public static readonly IntPtr Detector = Marshal.GetFunctionPointerForDelegate(detector);
        public static readonly IntPtr Progress = Marshal.GetFunctionPointerForDelegate(progress);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate double AdjustFn(IntPtr context, Hit* hit);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate uint LineOfSightFn(IntPtr context, Sightline* line);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate double TransmissionFn(IntPtr context, Sightline* line);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate int TierFn(IntPtr context, ulong id);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate double PriorityFn(IntPtr context, ulong id);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate uint DetectorFn(IntPtr context, uint key, TargetingCandidate* candidate);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate uint ProgressFn(IntPtr context, double done);

        [MonoPInvokeCallback(typeof(AdjustFn))]
        private static double OnAdjust(IntPtr context, Hit* hit) => Ask(hit => Current.Filter.Adjust(hit), *hit);

        [MonoPInvokeCallback(typeof(LineOfSightFn))]
        private static uint OnLineOfSight(IntPtr context, Sightline* line) =>
            Ask(line => Current.Filter.LineOfSight(line), *line) ? 1u : 0u;

        [MonoPInvokeCallback(typeof(TransmissionFn))]
        private static double OnTransmission(IntPtr context, Sightline* line) =>
            Ask(line => Current.Filter.Transmission(line), *line);

        [MonoPInvokeCallback(typeof(TierFn))]
        private static int OnTier(IntPtr context, ulong id) => Ask(id => Current.Frame.Tier(id), id);

        [MonoPInvokeCallback(typeof(PriorityFn))]
        private static double OnPriority(IntPtr context, ulong id) => Ask(id => Current.Frame.Priority(id), id);

        [MonoPInvokeCallback(typeof(DetectorFn))]
        private static uint OnDetector(IntPtr context, uint key, TargetingCandidate* candidate) =>
            Ask(pair => Current.Frame.Detector(pair.Item1, pair.Item2), (key, *candidate)) ? 1u : 0u;

        [MonoPInvokeCallback(typeof(ProgressFn))]
        private static uint OnProgress(IntPtr context, double done) =>
            Ask(done => Current.Progress(done), done) ? 1u : 0u;

        private static TAnswer Ask<T, TAnswer>(Func<T, TAnswer> function, T argument)
        {
            try
            {
                return Current.Fault == null ? function(argument) : default;
            }
            catch (Exception fault)
            {
                Current.Fault = ExceptionDispatchInfo.Capture(fault);
                return default;
            }
        }

        public struct State
        {
            public Filter Filter;
            public Frame Frame;
            public Func<double, bool> Progress;
            public ExceptionDispatchInfo Fault;
        }
    }
}
