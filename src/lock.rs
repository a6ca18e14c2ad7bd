//! A lock that also works without `std`, and refuses the thread that already holds it.
//!
//! The only code of the caller's that runs under one is the closure of a field.

#[cold]
#[track_caller]
fn reentered() -> ! {
    panic!("a closure of a field ran a pass on the same `Structs`, whose structs it has borrowed")
}

cfg_if::cfg_if! {
    if #[cfg(feature = "std")] {
        use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
        use std::sync::{Mutex, PoisonError};

        /// On a cache line of its own, so that threads with other locks do not disturb it.
        #[repr(align(64))]
        pub(crate) struct Lock<T> {
            value: Mutex<T>,
            /// [`this_thread`] of the holder, or 0. A thread looks only for its own mark.
            holder: AtomicUsize,
        }

        #[inline]
        fn this_thread() -> usize {
            std::thread_local!(static MARK: u8 = const { 0 });
            MARK.with(|mark| core::ptr::from_ref(mark).addr())
        }

        impl<T> Lock<T> {
            #[inline]
            pub(crate) fn new(value: T) -> Self {
                Self { value: Mutex::new(value), holder: AtomicUsize::new(0) }
            }

            /// Panics if this thread holds the lock.
            #[inline]
            pub(crate) fn check(&self) {
                if self.holder.load(Relaxed) == this_thread() {
                    reentered();
                }
            }

            #[inline]
            pub(crate) fn with(&self, work: impl FnOnce(&mut T)) {
                struct Held<'a>(&'a AtomicUsize);

                impl Drop for Held<'_> {
                    #[inline]
                    fn drop(&mut self) {
                        self.0.store(0, Relaxed);
                    }
                }

                self.check();
                // A panic in the caller's closure leaves each struct whole, so poison means nothing.
                let mut value = self.value.lock().unwrap_or_else(PoisonError::into_inner);
                self.holder.store(this_thread(), Relaxed);
                let _held = Held(&self.holder);
                work(&mut value);
            }
        }
    } else {
        pub(crate) struct Lock<T>(core::cell::RefCell<T>);

        impl<T> Lock<T> {
            #[inline]
            pub(crate) fn new(value: T) -> Self {
                Self(value.into())
            }

            #[inline]
            pub(crate) fn check(&self) {
                self.with(|_| ());
            }

            #[inline]
            pub(crate) fn with(&self, work: impl FnOnce(&mut T)) {
                work(&mut self.0.try_borrow_mut().unwrap_or_else(|_| reentered()));
            }
        }
    }
}
