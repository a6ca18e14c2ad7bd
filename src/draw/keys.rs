//! Keys that put draws in order.

use swathe_scalar::shared::key_recipe;
use swathe_simd::shared::draw_key;

use crate::engine::passes;
use crate::{DrawKeys, Vec3};

passes! {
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
    #[doc(alias = "sort keys", alias = "depth keys")]
    pub fn draw_keys(recipe: &DrawKeys, materials: in u32, points: in Vec3, keys: out u32) {
        Light => recipe.key(materials, points),
        lanes => draw_key::<L>(&key_recipe(recipe), materials, points);
    }
}
