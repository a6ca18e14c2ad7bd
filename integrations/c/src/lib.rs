//! swathe: game maths for thousands of entities at a time, with the same bits on every CPU.
//!
//! # Calls
//!
//! A call returns 0 for success. Any other status means that it has written and changed nothing,
//! and `swathe_last_error` says why. Every call works under the default floating-point flags, and
//! leaves yours as they were.
//!
//! # Arrays
//!
//! An array is a pointer to its first value and a stride: the bytes from one value to the next. So
//! it may be one field of your structs, and the bytes between its values are left alone. Pointers
//! and strides are multiples of the size of one number. An input with a stride of 0 is one value
//! that all entities share. An output may be an input of the same pointer, stride and size of
//! value. Any other overlap is refused. With a count of 0, an array may be null.
//!
//! # Values
//!
//! A `float *` points to one of these, and the last line of each comment says which, in brackets.
//!
//! ```text
//! Vec2       2 floats   x y
//! Vec3       3          x y z
//! Vec4       4          x y z w
//! Quat       4          x y z w, with the real part last
//! Mat4       16         four columns; the translation is in floats 12 to 14
//! Affine3    12         the x, y and z axes, and then the translation
//! Transform  10         translation, rotation, scale
//! Aabb       6          the least corner, the greatest corner
//! Bounds     6          centre, half the size: Unity's `Bounds`
//! Sphere     4          centre, radius
//! Capsule    7          the centres of its two ends, radius
//! Plane      4          a normal n, and d: its points have dot(n, p) + d = 0
//! Ray        6          origin, direction; distances count in lengths of the direction
//! ```
//!
//! Angles are in radians, and the product of a and b applies b first.
//!
//! # Masks and lists
//!
//! A test writes a mask of `(count + 63) / 64` words. Entity i has bit `i % 64` of word `i / 64`,
//! and the spare bits are cleared.
//!
//! A list of results is a pointer, a capacity and a place for its length. If the results do not
//! fit, the call sets only that length, and returns `SWATHE_STATUS_TOO_SMALL`. To ask for the length,
//! give null and 0. Capacities and lengths count whole values, such as matrices, and not their floats.
//!
//! # Handles and threads
//!
//! Each handle that a call makes is yours, until you give it to its `_free`. Handles may be freed in
//! any order. Any number of threads may use one at once as `const`. A call that takes it without
//! `const` must have it alone.

// The documentation above, and that of each subject in this order, becomes the header: see `generate/`.

#[macro_use]
mod boundary;

mod basics;

mod vectors;

mod transforms;

mod rotations;

mod motion;

mod cameras;

mod culling;

mod shadows;

mod occlusion;

mod indexes;

mod collision;

mod drawing;

mod scene;

mod scene_queries;

mod clips;

mod skinning;

mod posing;

mod gltf;
