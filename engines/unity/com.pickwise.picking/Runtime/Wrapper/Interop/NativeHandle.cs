using System;
using System.Runtime.InteropServices;
using Pickwise.Raw;

namespace Pickwise
{
    /// <summary>Owns something in the native library. Use after disposal throws ObjectDisposedException.</summary>
    public abstract class NativeHandle : SafeHandle
    {
        private protected NativeHandle() : base(IntPtr.Zero, true)
        {
            if (Native.pw_abi_version() != Native.AbiVersion)
            {
                throw new NotSupportedException("The native pickwise library is of another release than this package.");
            }
        }

        /// <inheritdoc/>
        public override bool IsInvalid => handle == IntPtr.Zero;

        private protected void Adopt(Status status, in IntPtr made)
        {
            SetHandle(made);
            PickwiseException.Check(status);
        }
    }

    /// <summary>Keeps a handle alive for one call, even if a callback or another thread disposes of it.</summary>
    internal readonly ref struct Lease
    {
        private readonly NativeHandle owner;

        /// <summary>Null stands for a null pointer, which the library refuses by name where it needs one.</summary>
        public Lease(NativeHandle owner)
        {
            bool added = false;
            owner?.DangerousAddRef(ref added);
            this.owner = owner;
        }

        public static implicit operator IntPtr(Lease lease) => lease.owner?.DangerousGetHandle() ?? IntPtr.Zero;

        public void Dispose() => owner?.DangerousRelease();
    }
}
