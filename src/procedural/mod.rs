//! Noise, random numbers and bit fields.
//!
//! A seed gives the same values on every CPU and in every version, so a world can be stored as its seed.
//!
//! | to | passes |
//! |---|---|
//! | sample noise | [`noise`](crate::Kernels::noise), [`noise_grid`](crate::Kernels::noise_grid) |
//! | draw numbers | [`fill_f32`](crate::Kernels::fill_f32), [`fill_range_f32`](crate::Kernels::fill_range_f32), [`fill_u32`](crate::Kernels::fill_u32), [`fill_range_u32`](crate::Kernels::fill_range_u32), [`fill_chance`](crate::Kernels::fill_chance) |
//! | draw points and directions | [`fill_on_unit_circle`](crate::Kernels::fill_on_unit_circle), [`fill_in_unit_circle`](crate::Kernels::fill_in_unit_circle), [`fill_on_unit_sphere`](crate::Kernels::fill_on_unit_sphere), [`fill_in_unit_sphere`](crate::Kernels::fill_in_unit_sphere) |
//! | draw rotations and colours | [`fill_rotation`](crate::Kernels::fill_rotation), [`fill_color_hsv`](crate::Kernels::fill_color_hsv) |
//! | pack numbers into bits | [`extract_bit_field`](crate::Kernels::extract_bit_field), [`insert_bit_field`](crate::Kernels::insert_bit_field) |

mod bits;
mod noise;
mod random;

pub use noise::NoiseElement;
pub use swathe_scalar::{
    BitFields, BitFieldsError, Flags, HsvRanges, Noise, NoiseError, NoiseGrid, NoisePoint, Octaves,
    Random,
};
