//! The optional features. Run these with `--all-features`.

#[cfg(feature = "approx")]
mod approx;
#[cfg(feature = "glam")]
mod glam;
#[cfg(feature = "serde")]
mod loading;
#[cfg(feature = "mint")]
mod mint;
#[cfg(feature = "serde")]
mod serde;

/// A value whose floats are 1, 2, 3 and so on, so that no two can be swapped unseen.
#[cfg(any(feature = "approx", feature = "glam", feature = "mint", feature = "serde"))]
fn counting<T: bytemuck::Pod>() -> T {
    let floats: Vec<f32> = (1..=size_of::<T>() / 4).map(|number| number as f32).collect();
    bytemuck::pod_read_unaligned(bytemuck::cast_slice(&floats))
}
