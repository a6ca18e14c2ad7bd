using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;

namespace Swathe
{
    /// <summary>A call that the library refused. It has written and changed nothing.</summary>
    public sealed class SwatheException : Exception
    {
        internal SwatheException(Status status, int needed, string message) : base(message) => (Status, Needed) = (status, needed);

        public Status Status { get; }

        /// <summary>For <see cref="Status.TooSmall"/>, the length that the span needs.</summary>
        public int Needed { get; }
    }

    /// <summary>An object of the native library. Objects may be disposed in any order, but not during a call that uses them.</summary>
    public abstract unsafe class Handle<T> : IDisposable where T : unmanaged
    {
        private IntPtr raw;

        private protected Handle() { }

        ~Handle() => Release();

        /// <summary>The pointer for <see cref="Native"/>, as in a Burst job. Keep this object alive while it is in use.</summary>
        public T* Raw => raw != IntPtr.Zero ? (T*)raw : throw new ObjectDisposedException(GetType().Name);

        private protected virtual bool IsShared => false;

        public void Dispose()
        {
            Release();
            GC.SuppressFinalize(this);
        }

        private protected abstract void Free(T* handle);

        /// <summary>Takes the handle that a call has made.</summary>
        private protected void Own(Status status, T* made, object a = null, object b = null, object c = null)
        {
            raw = (IntPtr)made;
            Calls.Check(status, a, b, c);
        }

        private void Release()
        {
            if (raw != IntPtr.Zero && !IsShared) Free((T*)Interlocked.Exchange(ref raw, IntPtr.Zero));
        }
    }

    /// <summary>Arrays that stay where they are until it is disposed, after which it can be used again.</summary>
    internal sealed unsafe class Pins : IDisposable
    {
        private readonly List<GCHandle> pins = new List<GCHandle>();

        public float* Add(float[] values, out nuint length)
        {
            length = (nuint)(values?.Length ?? 0);
            if (length == 0) return null;
            pins.Add(GCHandle.Alloc(values, GCHandleType.Pinned));
            return (float*)pins[pins.Count - 1].AddrOfPinnedObject();
        }

        public void Dispose()
        {
            foreach (GCHandle pin in pins) pin.Free();
            pins.Clear();
        }
    }

    /// <summary>What every call shares.</summary>
    internal static unsafe class Calls
    {
        /// <summary>Throws for a failure. The call's objects are given too, so that none is finalized during it.</summary>
        public static void Check(Status status, object a = null, object b = null, object c = null, nuint needed = 0)
        {
            GC.KeepAlive(a);
            GC.KeepAlive(b);
            GC.KeepAlive(c);
            Thrown.Rethrow();
            if (status != Status.Ok) throw Failure(status, needed);
        }

        /// <summary>Returns the part of a list that a call has filled.</summary>
        public static Span<T> Filled<T>(Status status, Span<T> room, nuint length, object a = null, object b = null)
        {
            Check(status, a, b, needed: length);
            return room.Slice(0, (int)length);
        }

        /// <summary>A call that fills a list.</summary>
        public delegate Status Lister<T>(T* room, nuint capacity, nuint* length) where T : unmanaged;

        /// <summary>Asks for the length of a list, and then for the list.</summary>
        public static T[] ToArray<T>(Lister<T> list, object owner) where T : unmanaged
        {
            nuint length = 0;
            list(null, 0, &length);
            var values = new T[length];
            fixed (T* room = values) Check(list(room, length, &length), owner);
            return values;
        }

        public static string ToText(Lister<byte> list, object owner)
        {
            byte[] bytes = ToArray(list, owner);
            return Encoding.UTF8.GetString(bytes, 0, bytes.Length - 1);
        }

        public static byte[] Utf8(string text) =>
            text?.IndexOf('\0') < 0 ? Encoding.UTF8.GetBytes(text + "\0") : throw new ArgumentException("A path or a name is null, or holds a zero.");

        /// <summary>Returns the number of entities, from the lengths of a call's arrays. If all are shared, there is one.</summary>
        public static nuint CountOf(int a, int b = -1, int c = -1, int d = -1, int e = -1) =>
            (nuint)(a >= 0 ? a : b >= 0 ? b : c >= 0 ? c : d >= 0 ? d : e >= 0 ? e : 1);

        public static Span<ulong> Words(Span<ulong> mask, nuint count) =>
            (ulong)mask.Length * 64 >= count ? mask : throw new ArgumentException($"A mask of {mask.Length} words is too short for {count} entities.", nameof(mask));

        public static T* RawOf<T>(Handle<T> handle) where T : unmanaged =>
            (handle ?? throw new ArgumentNullException(null, $"The argument for a {typeof(T).Name} is null.")).Raw;

        public static Exception Mismatch(int length, nuint count) => new ArgumentException($"One array has {length} values, and another has {count}.");

        private static SwatheException Failure(Status status, nuint needed) =>
            new SwatheException(status, (int)Math.Min(needed, (ulong)int.MaxValue), Marshal.PtrToStringUTF8((IntPtr)Native.swathe_last_error()));
    }
}
