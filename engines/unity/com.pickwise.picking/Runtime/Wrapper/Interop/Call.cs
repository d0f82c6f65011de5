using System;
using System.Buffers;
using Pickwise.Raw;

namespace Pickwise
{
    /// <summary>One native call that may call back. It pins the filter's arrays, and calls may nest.</summary>
    internal readonly unsafe ref struct Call
    {
        public readonly PwFilter* Filter;
        private readonly bool callsBack;
        private readonly Callbacks.State outer;
        private readonly MemoryHandle planes, clip, classes, skip, skipOwners;

        /// <summary>The raw filter is written to room, which is on the caller's stack.</summary>
        public Call(Filter filter, PwFilter* room, Frame frame = null, Func<double, bool> progress = null)
        {
            this = default;
            if (filter != null)
            {
                *room = filter.Raw;
                (planes, classes) = (filter.Planes.Pin(), filter.Classes.GetValueOrDefault().Pin());
                (skip, skipOwners) = (filter.Skip.Pin(), filter.SkipOwners.Pin());
                room->Planes = (PickPlane*)planes.Pointer;
                room->PlaneCount = (nuint)filter.Planes.Length;
                clip = filter.Clip.Pin();
                room->Clip = (PickPlane*)clip.Pointer;
                room->ClipCount = (nuint)filter.Clip.Length;
                room->ClassCount = (nuint)filter.Classes.GetValueOrDefault().Length;
                // An empty list keeps no class, where null keeps all, so it needs some address.
                room->Classes = filter.Classes?.IsEmpty == true ? (byte*)room : (byte*)classes.Pointer;
                room->Skip = (ulong*)skip.Pointer;
                room->SkipCount = (nuint)filter.Skip.Length;
                room->SkipOwners = (ulong*)skipOwners.Pointer;
                room->SkipOwnerCount = (nuint)filter.SkipOwners.Length;
                room->Adjust = filter.Adjust == null ? IntPtr.Zero : Callbacks.Adjust;
                room->LineOfSight = filter.LineOfSight == null ? IntPtr.Zero : Callbacks.LineOfSight;
                room->Transmission = filter.Transmission == null ? IntPtr.Zero : Callbacks.Transmission;
                Filter = room;
            }
            callsBack = filter != null || frame != null || progress != null;
            if (callsBack)
            {
                outer = Callbacks.Current;
                Callbacks.Current = new Callbacks.State { Filter = filter, Frame = frame, Progress = progress };
            }
        }

        public void Check(Status status)
        {
            if (callsBack)
            {
                Callbacks.Current.Fault?.Throw();
            }
            PickwiseException.Check(status);
        }

        /// <summary>Whether the buffer was short. It has then been replaced by one that is long enough.</summary>
        public bool Grew<T>(Status status, nuint count, ref T[] buffer)
        {
            Check(status == Status.ShortBuffer ? Status.Ok : status);
            return Lists.Grew(status, count, ref buffer);
        }

        public void Dispose()
        {
            if (callsBack)
            {
                Callbacks.Current = outer;
                planes.Dispose();
                clip.Dispose();
                classes.Dispose();
                skip.Dispose();
                skipOwners.Dispose();
            }
        }
    }
}
