using System;
using Pickwise.Raw;

namespace Pickwise
{
    /// <summary>
    /// Bare positions with their index. Build one on any thread. Scenes keep it after it is disposed of.
    /// </summary>
    public sealed unsafe class Cloud : NativeHandle
    {
        /// <summary>
        /// Indexes the points, on all cores. Those that are not finite are skipped and keep their index.
        /// </summary>
        /// <param name="points">They are copied.</param>
        /// <param name="classes">A class for each point, or none.</param>
        /// <param name="progress">Is told the share done, from 0 to 1. Answering false cancels the build.</param>
        public Cloud(Points points, ReadOnlySpan<byte> classes = default, Func<double, bool> progress = null)
        {
            using var call = new Call(null, null, null, progress);
            fixed (byte* data = points.Bytes, classData = classes)
            {
                PwPoints raw = points.ToRaw(data);
                PwCloudOptions options = PwCloudOptions.Default;
                options.Classes = classData;
                options.ClassCount = (nuint)classes.Length;
                options.Progress = progress == null ? IntPtr.Zero : Callbacks.Progress;
                IntPtr made;
                Status status = Native.pw_cloud_new(&raw, &options, &made);
                SetHandle(made);
                call.Check(status);
            }
        }

        private Cloud()
        {
        }

        /// <summary>The cloud of a saved index, from <see cref="ToBytes"/> or <c>pickwise index</c>.</summary>
        public static Cloud FromBytes(ReadOnlySpan<byte> saved)
        {
            var cloud = new Cloud();
            fixed (byte* bytes = saved)
            {
                IntPtr made;
                cloud.Adopt(Native.pw_cloud_from_bytes(bytes, (nuint)saved.Length, &made), in made);
            }
            return cloud;
        }

        /// <summary>Its saved index, which opens with no build.</summary>
        public ReadOnlySpan<byte> ToBytes()
        {
            byte[] buffer = null;
            return Lists.Read(this, ref buffer, Native.pw_cloud_to_bytes);
        }

        /// <summary>What it holds.</summary>
        public CloudInfo Info
        {
            get
            {
                using var cloud = new Lease(this);
                CloudInfo info;
                PickwiseException.Check(Native.pw_cloud_info(cloud, &info));
                return info;
            }
        }

        /// <inheritdoc/>
        protected override bool ReleaseHandle() => Native.pw_cloud_free(handle) == Status.Ok;
    }
}
