using System;
using System.Runtime.InteropServices;
using static Swathe.Calls;
using static Swathe.Native;

namespace Swathe
{
    /// <summary>
    /// A backend, and perhaps a job system, with each pass as a method. A pass does one thing to every entity.
    /// Its arrays must have one length, and an output may be its own input.
    /// </summary>
    public sealed unsafe partial class Kernels : Handle<KernelsHandle>
    {
        /// <summary>Makes kernels for a backend, which this CPU must have.</summary>
        public Kernels(Backend backend)
        {
            KernelsHandle* made = null;
            Own(swathe_kernels_new(backend, &made), made);
        }

        private Kernels(Status status, KernelsHandle* made, object used) => Own(status, made, used);

        /// <summary>The widest backend that this CPU has, on the calling thread. Disposing it does nothing.</summary>
        public static Kernels Detected { get; } = new Kernels(Backend.Detected);

        /// <summary>The version of the native library.</summary>
        public static string Version => Marshal.PtrToStringUTF8((IntPtr)swathe_version_string());

        /// <summary>The backend in use.</summary>
        public Backend Backend
        {
            get
            {
                Backend backend;
                Check(swathe_kernels_backend(Raw, &backend), this);
                return backend;
            }
        }

        private protected override bool IsShared => this == Detected;

        /// <summary>Makes kernels that share large work among your own threads. So do the structures that are made with them.</summary>
        public Kernels WithJobs(IJobSystem jobs)
        {
            KernelsHandle* made = null;
            return new Kernels(Jobs.Lend(Raw, jobs ?? throw new ArgumentNullException(nameof(jobs)), &made), made, this);
        }

        private protected override void Free(KernelsHandle* handle) => swathe_kernels_free(handle);
    }
}
