//! Statuses, versions, backends and threads

use std::ffi::{c_char, c_void};
use std::sync::{Arc, LazyLock};

use crate::boundary::{self, Handle};

/// Stands for no index: a miss, a root's parent, or no mesh.
pub const NONE: u32 = 4294967295;
/// Every layer.
#[expect(dead_code, reason = "only the host needs it")]
pub const ALL_LAYERS: u32 = 4294967295;
/// The most entities in a tree, a grid, a mesh or a crowd. Any other array may have up to 2^32 - 1.
pub const MAX_ENTITIES: usize = 134217728;
/// As the length of a null list of indices, it picks every entity.
pub(crate) const ALL: usize = usize::MAX;

/// What a call returns.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum Status {
    /// Success.
    Ok = 0,
    /// A pointer is null, where a value is needed.
    NullPointer = 1,
    /// A stride is less than its value or no multiple of its numbers' size, or an output's is 0.
    BadStride = 2,
    /// A pointer is no multiple of its numbers' size.
    BadAlignment = 3,
    /// An output overlaps another argument, and is not simply one of the inputs.
    Overlap = 4,
    /// A number is no member of its enum.
    UnknownEnum = 5,
    /// A node is not in the scene, or no longer.
    StaleNode = 6,
    /// A list has too little room. Its length now says how much it needs.
    TooSmall = 7,
    /// A count is past a limit, or an array would reach past the end of memory.
    TooLarge = 8,
    /// An argument makes no sense, such as an index that is out of range or a cone with no axis.
    InvalidArgument = 9,
    /// This CPU lacks the backend.
    Unsupported = 10,
    /// A file cannot be read, or is damaged.
    BadFile = 11,
    /// A fault in swathe itself. The call may have written a part of its outputs.
    Internal = 12,
}

/// Returns why this thread's last failed call failed, as one line of UTF-8, or an empty string.
///
/// The next failure on this thread overwrites it. Do not free it.
#[unsafe(no_mangle)]
extern "C" fn swathe_last_error() -> *const c_char {
    boundary::last_error()
}

/// Returns the library's version, to compare with the header's `SWATHE_VERSION`.
///
/// It is 1,000,000 times the major number, plus 1,000 times the minor, plus the patch.
#[unsafe(no_mangle)]
extern "C" fn swathe_version() -> u32 {
    let parts = [
        env!("CARGO_PKG_VERSION_MAJOR"),
        env!("CARGO_PKG_VERSION_MINOR"),
        env!("CARGO_PKG_VERSION_PATCH"),
    ];
    parts.iter().fold(0, |version, part| 1000 * version + part.parse().unwrap_or(0))
}

/// Returns the library's version as text, such as "1.2.3". Do not free it.
#[unsafe(no_mangle)]
extern "C" fn swathe_version_string() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

choice! {
    /// An instruction set. All give the same bits, but for the sign and payload of a NaN.
    enum Backend: swathe::Backend {
        /// The widest that this CPU has.
        Detected = 0 => detected().backend(),
        Scalar = 1 => swathe::Backend::Scalar,
        Sse2 = 2 => swathe::Backend::Sse2,
        Avx2 = 3 => swathe::Backend::Avx2,
        Avx512 = 4 => swathe::Backend::Avx512,
        Neon = 5 => swathe::Backend::Neon,
        Simd128 = 6 => swathe::Backend::Simd128,
    }
}

choice! {
    /// Which way is forward. +Y is up in both.
    enum Handedness: swathe::Handedness {
        /// +Z, as in Unity.
        Left = 0 => swathe::Handedness::Left,
        /// -Z, as in Godot, OpenGL and glTF.
        Right = 1 => swathe::Handedness::Right,
    }
}

/// One share of a call's work.
pub type Job = unsafe extern "C" fn(data: *mut c_void);

/// Calls `job(data)` on up to `count` threads at once, and returns when all those calls have.
///
/// The calls share one queue, so any number of them is right, and the calling thread does what they
/// leave. It is called on the thread that called swathe, under that thread's own floating-point flags.
/// It must not throw.
pub type RunJobs =
    Option<unsafe extern "C" fn(context: *mut c_void, count: usize, job: Job, data: *mut c_void)>;

/// Says that swathe has finished with a job system's `context`.
pub type ReleaseJobs = Option<unsafe extern "C" fn(context: *mut c_void)>;

handle! {
    /// A backend, and perhaps a job system. Wherever a call takes one, null means the detected backend
    /// on the calling thread.
    struct Kernels(swathe::Kernels), swathe_kernels_free
}

#[inline]
pub(crate) fn detected() -> &'static Kernels {
    static DETECTED: LazyLock<Kernels> =
        LazyLock::new(|| Kernels::wrap(swathe::Kernels::detect(), None));
    &DETECTED
}

export! {
    /// Makes kernels for a backend.
    fn swathe_kernels_new(backend: choice Backend, out: new Kernels) {
        out.set(swathe::Kernels::with_backend(backend)?)
    }

    /// Makes kernels with the backend of `kernels`, which share large work among your own threads.
    ///
    /// No result changes. A pass of fewer than 32,768 entities stays on the calling thread. A structure
    /// that is made with these kernels keeps using the job system. `release` may be null. Otherwise it is
    /// called once, when these kernels and all such structures have been freed.
    fn swathe_kernels_with_jobs(
        kernels: kernels, threads: usize, run: RunJobs, release: ReleaseJobs, context: *mut c_void, out: new Kernels,
    ) {
        let run = run.ok_or_else(|| Error::new(Status::NullPointer, "`run` is null".into()))?;
        require!((1..=65_536).contains(&threads), "`threads` is {threads}, and not from 1 to 65,536");
        let jobs = Arc::new(Jobs { threads, run, release, context });
        // SAFETY: each handle that copies these kernels also keeps the `Arc`.
        let lent = kernels.with_threads(unsafe { &*Arc::as_ptr(&jobs) });
        out.set_handle(Kernels::wrap(lent, Some(jobs)))
    }

    /// Gets the backend in use.
    fn swathe_kernels_backend(kernels: kernels, backend: set Backend) {
        *backend = match kernels.backend() {
            swathe::Backend::Sse2 => Backend::Sse2,
            swathe::Backend::Avx2 => Backend::Avx2,
            swathe::Backend::Avx512 => Backend::Avx512,
            swathe::Backend::Neon => Backend::Neon,
            swathe::Backend::Simd128 => Backend::Simd128,
            _ => Backend::Scalar,
        }
    }

    /// Lists the entities whose bits are set in a mask of `count`, in rising order.
    fn swathe_mask_indices(count: usize, mask: slice u64, indices: list u32) {
        require!(count <= NONE as usize && count.div_ceil(64) <= mask.len(), "`mask` has too few words for {count} entities");
        let words = (0..count.div_ceil(64)).map(|word| mask[word] & u64::MAX >> (64 * word + 64).saturating_sub(count));
        let mut room = indices.take(words.clone().map(|bits| bits.count_ones() as usize).sum())?.iter_mut();
        for (word, mut bits) in words.enumerate() {
            for slot in room.by_ref().take(bits.count_ones() as usize) {
                *slot = 64 * word as u32 + bits.trailing_zeros();
                bits &= bits - 1;
            }
        }
    }
}
