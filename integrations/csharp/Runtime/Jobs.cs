using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Swathe
{
    /// <summary>A job system that lends swathe its threads. Give one to <see cref="Kernels.WithJobs"/>.</summary>
    public interface IJobSystem
    {
        /// <summary>How many threads can work at once.</summary>
        int ThreadCount { get; }

        /// <summary>
        /// Calls the job on up to <paramref name="count"/> threads at once, and returns when those calls have.
        /// They share one queue of work, so any number of them is right. If this throws, swathe finishes
        /// its work on the calling thread, and its call then throws the same exception.
        /// </summary>
        void Run(int count, Action job);
    }

    /// <summary>The callbacks by which the library reaches an <see cref="IJobSystem"/>.</summary>
    internal static unsafe class Jobs
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void RunCallback(IntPtr context, UIntPtr count, IntPtr job, IntPtr data);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void ReleaseCallback(IntPtr context);

        private static readonly RunCallback KeptRun = Run;
        private static readonly ReleaseCallback KeptRelease = Release;

        public static Status Lend(KernelsHandle* kernels, IJobSystem jobs, KernelsHandle** made)
        {
            var threads = (nuint)jobs.ThreadCount;
            var (run, release) = (Marshal.GetFunctionPointerForDelegate(KeptRun), Marshal.GetFunctionPointerForDelegate(KeptRelease));
            IntPtr context = GCHandle.ToIntPtr(GCHandle.Alloc(jobs));
            Status status = Native.swathe_kernels_with_jobs(kernels, threads, run, release, (void*)context, made);
            if (status != Status.Ok) Release(context);
            return status;
        }

        [MonoPInvokeCallback(typeof(RunCallback))]
        private static void Run(IntPtr context, UIntPtr count, IntPtr job, IntPtr data)
        {
            var gate = new Gate { Job = job, Data = data };
            try
            {
                ((IJobSystem)GCHandle.FromIntPtr(context).Target).Run((int)count, gate.Enter);
            }
            catch (Exception exception)
            {
                Thrown.Keep(exception);
            }
            gate.Close();
        }

        [MonoPInvokeCallback(typeof(ReleaseCallback))]
        private static void Release(IntPtr context) => GCHandle.FromIntPtr(context).Free();

        /// <summary>A job's data is on the caller's stack. So even if the job system returns early, none may run once the call goes on.</summary>
        private sealed class Gate
        {
            public IntPtr Job, Data;

            /// <summary>The number of threads that are inside. Its sign is set once it is closed.</summary>
            private int inside;

            public void Enter()
            {
                if (Interlocked.Increment(ref inside) > 0) ((delegate* unmanaged[Cdecl]<IntPtr, void>)Job)(Data);
                Interlocked.Decrement(ref inside);
            }

            public void Close()
            {
                Interlocked.Add(ref inside, int.MinValue);
                for (var wait = default(SpinWait); Volatile.Read(ref inside) != int.MinValue;) wait.SpinOnce();
            }
        }

        /// <summary>IL2CPP knows this attribute by its name.</summary>
        [AttributeUsage(AttributeTargets.Method)]
        private sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type type) => _ = type;
        }
    }

    /// <summary>What a job system threw, which cannot pass through the library, until the call has returned.</summary>
    internal static class Thrown
    {
        [ThreadStatic]
        private static ExceptionDispatchInfo waiting;

        /// <summary>It spares most programs the look at a thread's own storage.</summary>
        private static bool hasAnyEver;

        public static void Keep(Exception exception) => (waiting, hasAnyEver) = (ExceptionDispatchInfo.Capture(exception), true);

        public static void Rethrow()
        {
            if (hasAnyEver) Interlocked.Exchange(ref waiting, null)?.Throw();
        }
    }
}
