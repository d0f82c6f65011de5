using System;
using Pickwise.Raw;

namespace Pickwise
{
    /// <summary>A list of targets' ids to keep from frame to frame, for <see cref="PickScene.MoveBatch"/>.</summary>
    public sealed unsafe class Batch : NativeHandle
    {
        /// <summary>The ids are checked when they are moved.</summary>
        public Batch(ReadOnlySpan<ulong> ids)
        {
            fixed (ulong* data = ids)
            {
                IntPtr made;
                Adopt(Native.pw_batch_new(data, (nuint)ids.Length, &made), in made);
            }
        }

        /// <inheritdoc/>
        protected override bool ReleaseHandle() => Native.pw_batch_free(handle) == Status.Ok;
    }
}
