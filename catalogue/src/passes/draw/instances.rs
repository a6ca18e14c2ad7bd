use bytemuck::{Pod, pod_read_unaligned};
use swathe::{Affine3, Mat3, Mat4, MatrixLayout, Picked, Slots, Vec2, Vec3, Vec4};

use super::draw_list::any_of;
use crate::data::{Data, floats};
use crate::passes::algebra::compose::affine;
use crate::plan::Setup;
use crate::store::Store;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("pack_transforms/rows3x4", rows3x4, 0xf3ce_5a1f_2602_e7f3),
    Pass::new("pack_transforms/columns4x4", columns4x4, 0x69a7_42ec_0b73_6f80),
    Pass::new("pack_values/vec4", values, 0x2502_3ae8_b0a8_d42a),
    Pass::new("pack_normal_matrices", normal_matrices, 0x6076_baa6_9c9c_f308),
    Pass::new("pack_sprites", sprites, 0xe1a0_8622_7238_b049),
];

fn about(map: Affine3, origin: Vec3) -> Affine3 {
    Affine3 { translation: map.translation - origin, ..map }
}

/// In the order of a list.
fn rows3x4(setup: &mut Setup) -> Trial {
    let (maps, random) = (setup.state(affine), &mut setup.random);
    let (list, origin) = (any_of(maps.len(), maps.len(), random), random.point());
    let expected = |i: usize, _| about(maps[list[i] as usize], origin).to_rows_array();
    Trial::expect(Instances::new(list.len(), random), expected).from(move |kernels, buffer| {
        let (maps, slots) = (Picked::new(&maps, &list), buffer.slots());
        assert_eq!(kernels.pack_transforms(MatrixLayout::Rows3x4, maps, origin, slots), list.len());
    })
}

fn columns4x4(setup: &mut Setup) -> Trial {
    let (maps, origin) = (setup.state(affine), setup.random.point());
    let buffer = Instances::new(maps.len(), &mut setup.random);
    Trial::expect(buffer, |i, _| Mat4::from(about(maps[i], origin))).from(move |kernels, buffer| {
        kernels.pack_transforms(MatrixLayout::Columns4x4, &maps, origin, buffer.slots());
    })
}

fn values(setup: &mut Setup) -> Trial {
    let (colours, random) = (setup.state(Random::point::<Vec4>), &mut setup.random);
    let list = any_of(colours.len(), colours.len(), random);
    Trial::expect(Instances::new(list.len(), random), |i, _| colours[list[i] as usize]).from(
        move |kernels, buffer| {
            let count = kernels.pack_values(Picked::new(&colours, &list), buffer.slots());
            assert_eq!(count, list.len());
        },
    )
}

fn normal_matrices(setup: &mut Setup) -> Trial {
    let maps = setup.state(affine);
    let padded = |matrix: Mat3| [0, 1, 2].map(|column| matrix.col(column).extend(0.0));
    let buffer = Instances::new(maps.len(), &mut setup.random);
    Trial::expect(buffer, |i, _| padded(maps[i].normal_matrix()))
        .from(move |kernels, buffer| _ = kernels.pack_normal_matrices(&maps, buffer.slots()))
}

fn sprites(setup: &mut Setup) -> Trial {
    let (positions, scales) = (setup.state(Random::point::<Vec2>), setup.input(Random::point));
    let (angles, origin) = (setup.input(|random| random.number(-7.0, 7.0)), setup.random.point());
    let sprite = |i: usize, _| {
        let map = Mat3::from_scale_angle_translation(scales[i], angles[i], positions[i] - origin);
        [0, 1, 2].map(|column| map.col(column).truncate())
    };
    Trial::expect(Instances::new(positions.len(), &mut setup.random), sprite).from(
        move |kernels, buffer| {
            kernels.pack_sprites(&scales, &angles, &positions, origin, buffer.slots());
        },
    )
}

/// A buffer with a `T` in each instance, between guards. A hostile source does not align it.
struct Instances<T> {
    bytes: Vec<u8>,
    stride: usize,
    offset: usize,
    len: usize,
    field: std::marker::PhantomData<T>,
}

const GUARD: u8 = 0xa5;

impl<T: Pod> Instances<T> {
    fn new(len: usize, random: &mut Random) -> Self {
        let [before, after] =
            if random.rarely(2) { [(); 2].map(|()| random.pick(&[0, 1, 7, 48])) } else { [0, 16] };
        let stride = before + size_of::<T>() + after;
        let bytes = vec![GUARD; (len + 1) * stride];
        Self { bytes, stride, offset: before, len, field: std::marker::PhantomData }
    }

    fn slots(&mut self) -> Slots<'_> {
        Slots::new(&mut self.bytes, self.stride, self.offset)
    }
}

impl<T: Pod + std::fmt::Debug> Store for Instances<T> {
    type Value = T;

    fn len(&self) -> usize {
        self.len
    }

    fn get(&self, index: usize) -> T {
        pod_read_unaligned(&self.bytes[index * self.stride + self.offset..][..size_of::<T>()])
    }

    fn write_bits(value: &T, bits: &mut Vec<u32>) {
        floats(value).iter().for_each(|float| Data::<f32>::write_bits(float, bits));
    }

    fn restore(&mut self) {
        self.bytes.fill(GUARD);
    }

    fn guards_hold(&self) -> bool {
        let is_guard = |bytes: &[u8]| bytes.iter().all(|&byte| byte == GUARD);
        let (used, spare) = self.bytes.split_at(self.len * self.stride);
        let around = |instance: &[u8]| {
            is_guard(&instance[..self.offset])
                && is_guard(&instance[self.offset + size_of::<T>()..])
        };
        is_guard(spare) && used.chunks(self.stride).all(around)
    }
}
