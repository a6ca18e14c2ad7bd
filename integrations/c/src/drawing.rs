//! Sorting and packing
//!
//! These make instanced draws without a scene: list the visible entities, give them keys, sort the list, and pack
//! it. A buffer's capacity and length are in bytes. It is never read, so it may be mapped GPU memory.

use swathe::data::{Element, View};
use swathe::{Affine3, DrawKeys, Input, Picked, Slots, Vec3, Vec4};

use crate::boundary::{In, List, Picks, Result, index};

choice! {
    /// The floats of a packed matrix, whose axes are x, y and z, and whose translation is t.
    enum MatrixLayout: swathe::MatrixLayout {
        /// 48 bytes: `x.x y.x z.x t.x`, `x.y y.y z.y t.y`, `x.z y.z z.z t.z`.
        ThreeRows = 0 => swathe::MatrixLayout::Rows3x4,
        /// 64 bytes: `x 0`, `y 0`, `z 0`, `t 1`. This is a `Mat4`.
        FourColumns = 1 => swathe::MatrixLayout::Columns4x4,
        /// 64 bytes: the three rows, and then `0 0 0 1`.
        FourRows = 2 => swathe::MatrixLayout::Rows4x4,
    }
}

choice! {
    /// Which keys come first. NaN comes last either way.
    enum SortOrder: swathe::SortOrder {
        Ascending = 0 => swathe::SortOrder::Ascending,
        Descending = 1 => swathe::SortOrder::Descending,
    }
}

pub struct Sorters {
    floats: swathe::Sorter<f32>,
    narrow: swathe::Sorter<u32>,
    wide: swathe::Sorter<u64>,
}

handle! {
    /// Room for stable sorts, which take time in proportion to the list.
    struct Sorter(Sorters), swathe_sorter_free
}

pub(crate) fn check_slot(instance_size: usize, offset: usize, size: usize) -> Result {
    require!(instance_size <= 1 << 20, "an instance of {instance_size} bytes is larger than 1 MiB");
    require!(
        offset.saturating_add(size) <= instance_size,
        "{size} bytes at offset {offset} do not fit in an instance of {instance_size}"
    );
    Ok(())
}

fn check_materials(materials: &In<u32>, material_count: u32) -> Result {
    materials
        .iter()
        .max()
        .map_or(Ok(()), |highest| index("the material", highest, material_count as usize).map(drop))
}

/// Lets `write` put a field of `size` bytes into an instance for each of the picked values.
fn pack<T: Element>(
    (values, count, list): (&In<T>, usize, Picks<'_>),
    [instance_size, offset, size]: [usize; 3],
    buffer: &mut List<'_, u8>,
    write: impl FnOnce(View<'_, T>, Slots<'_>) -> usize,
) -> Result {
    check_slot(instance_size, offset, size)?;
    let room = buffer.take(list.among(count)?.saturating_mul(instance_size))?;
    let values = values.each();
    let picked = list.0.map(|list| Picked::new(&values, list));
    write(
        picked.as_ref().map_or(values.view(), Input::view),
        Slots::new(room, instance_size, offset),
    );
    Ok(())
}

export! {
    /// Makes keys that group opaque draws by material, with the nearest first in each.
    fn swathe_opaque_keys(
        kernels: kernels, count: count, eye: one Vec3, forward: one Vec3, material_count: u32,
        materials: in u32, points: in Vec3, keys: out u32,
    ) {
        check_materials(materials, material_count)?;
        kernels.draw_keys(&DrawKeys::opaque(eye, forward, material_count.max(1)), materials, points, keys)
    }

    /// Makes keys that put the farthest first, as blending needs. The low half of each is the material.
    fn swathe_blended_keys(
        kernels: kernels, count: count, eye: one Vec3, forward: one Vec3, material_count: u32,
        materials: in u32, points: in Vec3, keys: out u64,
    ) {
        check_materials(materials, material_count)?;
        let mut packed = scratch!(Vec<u64>).sized(count);
        kernels.draw_keys(&DrawKeys::blended(eye, forward, material_count.max(1)), materials, points, &mut packed[..]);
        keys.fill(packed.iter().copied())
    }

    /// Makes a sorter.
    fn swathe_sorter_new(kernels: kernels, out: new Sorter) {
        let (floats, narrow) = (swathe::Sorter::new(**kernels), swathe::Sorter::new(**kernels));
        out.set_with(kernels, Sorters { floats, narrow, wide: swathe::Sorter::new(**kernels) })
    }

    /// Sorts a list of entities in place. Entity i has key i.
    fn swathe_sort_by_floats(sorter: &mut Sorter, count: count, keys: in f32, order: choice SortOrder, list: items u32) {
        Picks(Some(list)).among(count)?;
        sorter.floats.sort_by_entity(keys.each(), order, list)
    }

    /// Sorts a list of entities by keys of 32 bits.
    fn swathe_sort_by_keys32(sorter: &mut Sorter, count: count, keys: in u32, order: choice SortOrder, list: items u32) {
        Picks(Some(list)).among(count)?;
        sorter.narrow.sort_by_entity(keys.each(), order, list)
    }

    /// Sorts a list of entities by keys of 64 bits.
    fn swathe_sort_by_keys64(sorter: &mut Sorter, count: count, keys: in u64, order: choice SortOrder, list: items u32) {
        Picks(Some(list)).among(count)?;
        let mut listed = scratch!(Vec<u64>);
        listed.clear();
        listed.extend(list.iter().map(|&entity| keys.get(entity as usize)));
        sorter.wide.sort(&listed[..], order, list)
    }

    /// Writes the matrices of the listed entities, less `origin` in their translations, one to each instance.
    ///
    /// Each instance takes `instance_size` bytes, and only its matrix at `offset` is written. For all entities,
    /// the list is null and `SWATHE_ALL`. A null `origin` is zero.
    fn swathe_pack_matrices(
        kernels: kernels, count: count, matrices: in Affine3, list: picks, layout: choice MatrixLayout, origin: optional Vec3,
        instance_size: usize, offset: usize, buffer: list u8,
    ) {
        let origin = origin.copied().unwrap_or(Vec3::ZERO);
        pack((matrices, count, list), [instance_size, offset, layout.bytes()], buffer, |matrices, slots| {
            kernels.pack_transforms(layout, matrices, origin, slots)
        })?
    }

    /// Writes four floats, such as a colour, to the instance of each listed entity.
    fn swathe_pack_vec4s(
        kernels: kernels, count: count, values: in Vec4, list: picks, instance_size: usize, offset: usize, buffer: list u8,
    ) {
        pack((values, count, list), [instance_size, offset, 16], buffer, |values, slots| kernels.pack_values(values, slots))?
    }

    /// Writes any 32 bits to the instance of each listed entity.
    fn swathe_pack_words(
        kernels: kernels, count: count, values: in u32, list: picks, instance_size: usize, offset: usize, buffer: list u8,
    ) {
        pack((values, count, list), [instance_size, offset, 4], buffer, |values, slots| kernels.pack_values(values, slots))?
    }
}
