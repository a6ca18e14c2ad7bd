//! Keys that put draws in order.

use swathe_scalar::shared::key_recipe;
use swathe_simd::shared::draw_key;

use crate::engine::{Compiled, compile, formula};
use crate::{DrawKeys, Input, Kernels, Output, Vec3};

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
    #[doc(alias = "sort keys", alias = "depth keys")]
    #[track_caller]
    pub fn draw_keys(
        self,
        recipe: &DrawKeys,
        materials: impl Input<u32>,
        points: impl Input<Vec3>,
        keys: &mut (impl Output<u32> + ?Sized),
    ) {
        let input = (materials.view(), points.view());
        Vec3::run(self, "draw_keys", Key(*recipe), input, keys.view_mut());
    }
}

#[derive(Clone, Copy)]
struct Key(DrawKeys);

formula! {
    Key: |this, material: u32, point: Vec3| -> u32 { this.0.key(material, point) }
    lanes { draw_key::<L>(&key_recipe(&this.0), material, point) }
}

compile!(Vec3: Compiled<Key, (u32, Vec3), u32>);
