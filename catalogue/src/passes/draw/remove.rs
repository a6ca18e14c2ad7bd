use swathe::{Kernels, Mask, Vec3};

use super::compact::chosen;
use crate::plan::Setup;
use crate::store::Plain;
use crate::{Pass, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("remove", |setup| remove(setup, true), 0x7ebe_3808_0c1c_2338),
    Pass::new("swap_remove", |setup| remove(setup, false), 0xecd5_06e3_b886_e221),
];

type Remove = fn(Kernels, &Mask, (&mut [u32], &mut [Vec3])) -> usize;

/// The arrays are slices, which keep their length, so the pass can run again and again.
fn remove(setup: &mut Setup, keeps_order: bool) -> Trial {
    let dead = chosen(setup);
    let ids = Plain::<u32>::new((0..setup.plain_argument(size_of::<u32>()) as u32).collect());
    let mut points = vec![Vec3::ONE; setup.plain_argument(size_of::<Vec3>())];

    let (mut left, mut count) = (ids.current.clone(), ids.current.len());
    for index in (0..count).rev().filter(|&index| dead.contains(index)) {
        count -= 1;
        left[index] = left[count];
    }
    if keeps_order {
        left = ids.current.iter().copied().filter(|&id| !dead.contains(id as usize)).collect();
    }
    let run: Remove = match keeps_order {
        true => |kernels, dead, arrays| kernels.remove(dead, arrays),
        false => |kernels, dead, arrays| kernels.swap_remove(dead, arrays),
    };
    Trial::expect(ids, |i, old| left.get(i).copied().unwrap_or(old)).from(move |kernels, ids| {
        assert_eq!(run(kernels, &dead, (&mut ids.current, &mut points)), count);
    })
}
