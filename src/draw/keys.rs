//! Keys that put draws in order.

use swathe_scalar::shared::{KeyRecipe, key_recipe};
use swathe_simd::shared::draw_key;

use crate::checks::check_lengths;
use crate::data::View;
use crate::data::mask::{WORD_BITS, ones_of};
use crate::data::view::{Entities, Limit};
use crate::engine::passes;
use crate::{DrawKeys, Input, Kernels, Output, Vec3};

const NAME: &str = "draw_keys";
/// The blended keys whose halves are staged at a time.
const CHUNK: usize = 1024;

impl Kernels {
    /// Applies [`DrawKeys::key`] to each entity, for a [`Sorter`](crate::Sorter). To sort by depth
    /// alone, give one material for all.
    ///
    /// ```
    /// # use swathe::{DrawKeys, Kernels, Picked, Vec3};
    /// let (materials, centers, seen) = ([1, 7, 0], [1.0, 2.0, 3.0].map(|z| Vec3::Z * z), [0, 2]);
    /// let (opaque, mut keys) = (DrawKeys::opaque(Vec3::ZERO, Vec3::Z, 8), [0; 2]);
    /// let (materials, centers) = (Picked::new(&materials, &seen), Picked::new(&centers, &seen));
    /// Kernels::detect().draw_keys(&opaque, materials, centers, &mut keys);
    /// assert_eq!(keys.map(|key| opaque.material(key)), [1, 0]);
    /// ```
    ///
    /// # Panics
    ///
    /// Before it writes anything, if the lengths differ, or the recipe was made for too few materials.
    #[doc(alias = "sort keys", alias = "depth keys")]
    #[track_caller]
    pub fn draw_keys<K>(
        self,
        recipe: &DrawKeys<K>,
        materials: impl Input<u32>,
        points: impl Input<Vec3>,
        keys: &mut (impl KeyOutput<K> + ?Sized),
    ) {
        keys.fill_keys(self, recipe, materials.view(), points.view());
    }
}

/// Where [`Kernels::draw_keys`] writes: any [`Output`] of `u32`s for opaque keys, and a slice, array
/// or `Vec` of `u64`s for blended ones.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot hold draw keys of the type `{K}`",
    note = "opaque keys are `u32`s, and blended ones `u64`s"
)]
pub trait KeyOutput<K> {
    #[doc(hidden)]
    #[track_caller]
    fn fill_keys(
        &mut self,
        kernels: Kernels,
        recipe: &DrawKeys<K>,
        materials: View<'_, u32>,
        points: View<'_, Vec3>,
    );
}

impl<O: Output<u32> + ?Sized> KeyOutput<u32> for O {
    fn fill_keys(
        &mut self,
        kernels: Kernels,
        recipe: &DrawKeys,
        materials: View<'_, u32>,
        points: View<'_, Vec3>,
    ) {
        let (recipe, mut keys) = (key_recipe(recipe), self.view_mut());
        check_materials(&materials, recipe.materials, keys.len(), keys.limit);
        kernels.key_bits(NAME, &recipe, materials, points, &mut keys);
    }
}

impl<O: AsMut<[u64]> + ?Sized> KeyOutput<u64> for O {
    fn fill_keys(
        &mut self,
        kernels: Kernels,
        recipe: &DrawKeys<u64>,
        mut materials: View<'_, u32>,
        mut points: View<'_, Vec3>,
    ) {
        let (recipe, keys) = (key_recipe(recipe), self.as_mut());
        check_lengths(NAME, keys.len(), points.len().unwrap_or(keys.len()));
        check_materials(&materials, recipe.materials, keys.len(), Limit::NONE);
        let kernels = if kernels.threads_for(keys.len()) == 1 { kernels.alone() } else { kernels };
        let parts = keys
            .chunks_mut(CHUNK)
            .map(|keys| (materials.take_front(keys.len()), points.take_front(keys.len()), keys));
        kernels.share(parts, |(materials, points, keys)| {
            let (mut high, mut low) = ([0; CHUNK], [0; CHUNK]);
            kernels.alone().key_bits(NAME, &recipe, 0, points, &mut high[..keys.len()]);
            let low = materials.as_slice().unwrap_or_else(|| {
                materials.read(&Entities::Run(0..keys.len()), &mut low);
                &low
            });
            for ((key, &high), &low) in keys.iter_mut().zip(&high).zip(low) {
                *key = u64::from(high) << 32 | u64::from(low);
            }
        });
    }
}

/// Checks that each of `len` entities, but those that `limit` leaves out, has a material below `count`.
#[track_caller]
fn check_materials(materials: &View<'_, u32>, count: u32, len: usize, limit: Limit<'_>) {
    check_lengths(NAME, len, materials.len().unwrap_or(len));
    // With no early exit, the compiler vectorises the test.
    let fit =
        |materials: &[u32]| materials.iter().fold(true, |fit, &material| fit & (material < count));
    if materials.as_shared().is_some_and(|material| material < count)
        || !limit.is_set() && materials.as_slice().is_some_and(fit)
    {
        return;
    }
    let (mut entities, mut values) = ([0; WORD_BITS], [0; WORD_BITS]);
    for first in (0..len).step_by(WORD_BITS) {
        let chosen =
            limit.chosen(first / WORD_BITS) & u64::MAX >> (first + WORD_BITS).saturating_sub(len);
        let picked = chosen.count_ones() as usize;
        if chosen == u64::MAX {
            materials.read(&Entities::Run(first..first + WORD_BITS), &mut values);
        } else {
            entities
                .iter_mut()
                .zip(ones_of(chosen))
                .for_each(|(entity, step)| *entity = first + step);
            materials.read(&Entities::Picked(&entities[..picked]), &mut values);
        }
        if !fit(&values[..picked]) {
            let (step, material) =
                ones_of(chosen).zip(values).find(|it| it.1 >= count).expect("one is");
            let entity = first + step;
            panic!(
                "{NAME}: entity {entity} has the material {material}, but the keys were made for {count} materials"
            );
        }
    }
}

passes! {
    fn key_bits(name: &str, recipe: &KeyRecipe, materials: in u32, points: in Vec3, keys: out u32) {
        Light => recipe.bits(materials, points),
        lanes => draw_key::<L>(recipe, materials, points);
    }
}
