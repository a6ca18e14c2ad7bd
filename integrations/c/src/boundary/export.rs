//! How a C function is declared.

/// Declares C functions that return a status. A body sees checked arguments and the items of
/// `boundary`, and may use `?`.
///
/// | parameter | C gives | the body sees |
/// |---|---|---|
/// | `x: kernels` | a handle, or null | `&Kernels` |
/// | `x: count` | the length of the arrays and masks that follow | `usize` |
/// | `x: in T`, `x: out T` | a pointer and a stride | [`&In<T>`](super::In), [`&mut Out<T>`](super::Out) |
/// | `x: wanted T` | an output, or null | an `Out<T>` that may be empty |
/// | `x: bits` | the words of a mask | [`&mut Bits`](super::Bits) |
/// | `x: slice T`, `x: items T` | a pointer and a length | `&[T]`, `&mut [T]` |
/// | `x: picks` | the same, of indices, or null and `ALL` | [`Picks`](super::Picks) |
/// | `x: list T` | a pointer, a capacity and a place for the length | [`&mut List<T>`](super::List) |
/// | `x: one T`, `x: set T` | a pointer to one value | `T`, `&mut T` |
/// | `x: &H`, `x: &mut H`, `x: new H` | a handle, or a place for one | that, or [`New<H>`](super::New) |
/// | `x: optional H` | a handle or one value, or null | `Option<&H>` |
/// | `x: choice E` | a member of an enum | what it stands for |
/// | `x: text` | a string that ends in zero | `&str` |
/// | `x: T` | a number | that |
///
/// An input that is also an output is copied first. `or if x is y { .. }` gives a body for that case
/// which needs no copy.
///
/// Hygiene lets each stride or length have the same name here. The generator tells them apart.
macro_rules! export {
    ($(
        $(#[$meta:meta])*
        fn $name:ident($($parameters:tt)*) $body:block $(or if $input:ident is $output:ident $in_place:block)?
    )+) => {$(
        export!(@next [[$(#[$meta])*] $name $body [$($input $output $in_place)?]] regions none [] $($parameters)*);
    )+};

    // Each step adds a parameter's C form, its regions, and the expression that makes its Rust form.
    (@next $f:tt $all:ident $n:ident [$($done:tt)*] $x:ident: kernels $(, $($rest:tt)*)?) => {
        export!(@next $f $all $n [$($done)* $x [$x: *const $crate::basics::Kernels,] []
            [borrow::<$crate::basics::Kernels>(stringify!($x), $x)?.unwrap_or_else(|| $crate::basics::detected())]
        ] $($($rest)*)?);
    };
    (@next $f:tt $all:ident $n:ident [$($done:tt)*] $x:ident: count $(, $($rest:tt)*)?) => {
        export!(@next $f $all $x [$($done)* $x [$x: usize,] [] [$x]] $($($rest)*)?);
    };
    (@next $f:tt $all:ident $n:ident [$($done:tt)*] $x:ident: in $t:ty $(, $($rest:tt)*)?) => {
        export!(@next $f $all $n [$($done)* $x [$x: *const $t, stride: usize,]
            [Region::array(stringify!($x), Access::Input, $x, stride, $n),]
            [&In::new($x, stride, $n, is_output(&$all, $x.addr()))?]
        ] $($($rest)*)?);
    };
    (@next $f:tt $all:ident $n:ident [$($done:tt)*] $x:ident: out $t:ty $(, $($rest:tt)*)?) => {
        export!(@next $f $all $n [$($done)* $x [$x: *mut $t, stride: usize,]
            [Region::array(stringify!($x), Access::Output, $x, stride, $n),]
            [&mut Out::new($x, stride, $n)]
        ] $($($rest)*)?);
    };
    (@next $f:tt $all:ident $n:ident [$($done:tt)*] $x:ident: wanted $t:ty $(, $($rest:tt)*)?) => {
        export!(@next $f $all $n [$($done)* $x [$x: *mut $t, stride: usize,]
            [Region::array(stringify!($x), Access::Output, $x, stride, if $x.is_null() { 0 } else { $n }),]
            [&mut Out::new($x, stride, if $x.is_null() { 0 } else { $n })]
        ] $($($rest)*)?);
    };
    (@next $f:tt $all:ident $n:ident [$($done:tt)*] $x:ident: bits $(, $($rest:tt)*)?) => {
        export!(@next $f $all $n [$($done)* $x [$x: *mut u64,]
            [Region::packed(stringify!($x), Access::Write, $x, $n.div_ceil(64)),]
            [&mut Bits { words: slice_mut($x, $n.div_ceil(64)), len: $n }]
        ] $($($rest)*)?);
    };
    (@next $f:tt $all:ident $n:ident [$($done:tt)*] $x:ident: slice $t:ty $(, $($rest:tt)*)?) => {
        export!(@next $f $all $n [$($done)* $x [$x: *const $t, len: usize,]
            [Region::packed(stringify!($x), Access::Read, $x, len),] [slice($x, len)]
        ] $($($rest)*)?);
    };
    (@next $f:tt $all:ident $n:ident [$($done:tt)*] $x:ident: items $t:ty $(, $($rest:tt)*)?) => {
        export!(@next $f $all $n [$($done)* $x [$x: *mut $t, len: usize,]
            [Region::packed(stringify!($x), Access::Write, $x, len),] [slice_mut($x, len)]
        ] $($($rest)*)?);
    };
    (@next $f:tt $all:ident $n:ident [$($done:tt)*] $x:ident: picks $(, $($rest:tt)*)?) => {
        export!(@next $f $all $n [$($done)* $x [$x: *const u32, len: usize,]
            [Region::packed(stringify!($x), Access::Read, $x, Picks::listed($x, len).unwrap_or(0)),]
            [Picks(Picks::listed($x, len).map(|len| slice($x, len)))]
        ] $($($rest)*)?);
    };
    (@next $f:tt $all:ident $n:ident [$($done:tt)*] $x:ident: list $t:ty $(, $($rest:tt)*)?) => {
        export!(@next $f $all $n [$($done)* $x [$x: *mut $t, capacity: usize, len: *mut usize,]
            [
                Region::packed(stringify!($x), Access::Write, $x, capacity),
                Region::packed(concat!(stringify!($x), "_len"), Access::Write, len, 1),
            ]
            [&mut List { name: stringify!($x), room: slice_mut($x, capacity), len: &mut *len }]
        ] $($($rest)*)?);
    };
    (@next $f:tt $all:ident $n:ident [$($done:tt)*] $x:ident: one $t:ty $(, $($rest:tt)*)?) => {
        export!(@next $f $all $n [$($done)* $x [$x: *const $t,]
            [Region::packed(stringify!($x), Access::Read, $x, 1),] [*$x]
        ] $($($rest)*)?);
    };
    (@next $f:tt $all:ident $n:ident [$($done:tt)*] $x:ident: set $t:ty $(, $($rest:tt)*)?) => {
        export!(@next $f $all $n [$($done)* $x [$x: *mut $t,]
            [Region::packed(stringify!($x), Access::Write, $x, 1),] [&mut *$x]
        ] $($($rest)*)?);
    };
    (@next $f:tt $all:ident $n:ident [$($done:tt)*] $x:ident: new $t:ty $(, $($rest:tt)*)?) => {
        export!(@next $f $all $n [$($done)* $x [$x: *mut *mut $t,]
            [Region::packed(stringify!($x), Access::Write, $x, 1),] [New(&mut *$x)]
        ] $($($rest)*)?);
    };
    (@next $f:tt $all:ident $n:ident [$($done:tt)*] $x:ident: &mut $t:ty $(, $($rest:tt)*)?) => {
        export!(@next $f $all $n [$($done)* $x [$x: *mut $t,]
            [Region::packed(stringify!($x), Access::Write, $x, 1),] [&mut *$x]
        ] $($($rest)*)?);
    };
    (@next $f:tt $all:ident $n:ident [$($done:tt)*] $x:ident: &$t:ty $(, $($rest:tt)*)?) => {
        export!(@next $f $all $n [$($done)* $x [$x: *const $t,]
            [Region::packed(stringify!($x), Access::Read, $x, 1),] [&*$x]
        ] $($($rest)*)?);
    };
    (@next $f:tt $all:ident $n:ident [$($done:tt)*] $x:ident: optional $t:ty $(, $($rest:tt)*)?) => {
        export!(@next $f $all $n [$($done)* $x [$x: *const $t,] [] [borrow(stringify!($x), $x)?]] $($($rest)*)?);
    };
    (@next $f:tt $all:ident $n:ident [$($done:tt)*] $x:ident: choice $t:ty $(, $($rest:tt)*)?) => {
        export!(@next $f $all $n [$($done)* $x [$x: $crate::boundary::Unchecked<$t>,] [] [$x.get(stringify!($x))?]] $($($rest)*)?);
    };
    (@next $f:tt $all:ident $n:ident [$($done:tt)*] $x:ident: text $(, $($rest:tt)*)?) => {
        export!(@next $f $all $n [$($done)* $x [$x: *const std::ffi::c_char,]
            [Region::packed(stringify!($x), Access::Read, $x, 1),] [text(stringify!($x), $x)?]
        ] $($($rest)*)?);
    };
    (@next $f:tt $all:ident $n:ident [$($done:tt)*] $x:ident: $t:ty $(, $($rest:tt)*)?) => {
        export!(@next $f $all $n [$($done)* $x [$x: $t,] [] [$x]] $($($rest)*)?);
    };

    (
        @next [[$($meta:tt)*] $name:ident $body:block [$($input:ident $output:ident $in_place:block)?]] $all:ident $n:ident
        [$($x:ident [$($c:tt)*] [$($regions:tt)*] [$rust:expr])*]
    ) => {
        $($meta)*
        #[unsafe(no_mangle)]
        #[allow(unused_unsafe, clippy::redundant_locals)]
        unsafe extern "C" fn $name($($($c)*)*) -> $crate::basics::Status {
            use $crate::boundary::*;
            call(stringify!($name), move || {
                let $all = [$($($regions)*)*];
                check(&$all)?;
                $(
                    let is_in_place = std::ptr::addr_eq($input, $output);
                    let $input = if is_in_place { std::ptr::null() } else { $input };
                )?
                // SAFETY: the regions are aligned, and those that are written are apart from the others.
                // That they exist is the caller's promise.
                $(let $x = unsafe { $rust };)*
                $(if is_in_place {
                    $in_place;
                    return Ok(());
                })?
                $body;
                Ok(())
            })
        }
    };
}
