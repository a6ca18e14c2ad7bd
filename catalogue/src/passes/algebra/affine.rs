use swathe::data::View;
use swathe::{Affine3, Kernels, Vec3};

use super::matrices::model;
use crate::data::Data;
use crate::plan::Setup;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("points_to_world", |setup| apply(setup, Maps::shared, Affine3::transform_point3, |k, maps, values, out| k.points_to_world(maps, values, out)), 0x36c8_4939_4b64_cd89),
    Pass::new("points_to_world/each", |setup| apply(setup, Maps::each, Affine3::transform_point3, |k, maps, values, out| k.points_to_world(maps, values, out)), 0xd222_0550_7f9b_3555),
    Pass::new("vectors_to_world", |setup| apply(setup, Maps::each, Affine3::transform_vector3, |k, maps, values, out| k.vectors_to_world(maps, values, out)), 0xd795_7d65_3a1e_ce71),
    Pass::new("points_to_world_in_place", |setup| in_place(setup, Maps::shared, Affine3::transform_point3, |k, maps, values| k.points_to_world_in_place(maps, values)), 0x36c8_4939_4b64_cd89),
    Pass::new("points_to_world_in_place/each", |setup| in_place(setup, Maps::each, Affine3::transform_point3, |k, maps, values| k.points_to_world_in_place(maps, values)), 0xd222_0550_7f9b_3555),
    Pass::new("vectors_to_world_in_place", |setup| in_place(setup, Maps::each, Affine3::transform_vector3, |k, maps, values| k.vectors_to_world_in_place(maps, values)), 0xd795_7d65_3a1e_ce71),
    Pass::new("points_to_local", |setup| apply(setup, Maps::shared, Affine3::inverse_transform_point3, |k, maps, values, out| k.points_to_local(maps, values, out)), 0xf7da_96cd_c9ac_4c08),
    Pass::new("points_to_local/each", |setup| apply(setup, Maps::each, Affine3::inverse_transform_point3, |k, maps, values, out| k.points_to_local(maps, values, out)), 0xf3d9_39e8_911f_0fd4),
    Pass::new("vectors_to_local", |setup| apply(setup, Maps::each, Affine3::inverse_transform_vector3, |k, maps, values, out| k.vectors_to_local(maps, values, out)), 0x9e02_483c_d25b_c691),
];

type Single = fn(&Affine3, Vec3) -> Vec3;

enum Maps {
    Shared(Affine3),
    Each(Data<Affine3>),
}

impl Maps {
    fn shared(setup: &mut Setup) -> Self {
        Self::Shared(Affine3::from_mat4(setup.random.matrix()))
    }

    fn each(setup: &mut Setup) -> Self {
        Self::Each(setup.input(|random| {
            // An ordinary map does not scale, so a benchmark that repeats it stays in range.
            Affine3::from_mat4(if random.rarely(1) { model(random) } else { random.matrix() })
        }))
    }

    fn at(&self, index: usize) -> &Affine3 {
        match self {
            Self::Shared(map) => map,
            Self::Each(maps) => &maps[index],
        }
    }

    fn view(&self) -> View<'_, Affine3> {
        match self {
            Self::Shared(map) => View::shared(*map),
            Self::Each(maps) => swathe::Input::view(maps),
        }
    }
}

fn apply(
    setup: &mut Setup,
    maps: fn(&mut Setup) -> Maps,
    single: Single,
    pass: fn(Kernels, View<'_, Affine3>, &Data<Vec3>, &mut Data<Vec3>),
) -> Trial {
    let (maps, values) = (maps(setup), setup.input(Random::point));
    Trial::expect(setup.output(), |i, _| single(maps.at(i), values[i]))
        .from(move |kernels, out| pass(kernels, maps.view(), &values, out))
}

fn in_place(
    setup: &mut Setup,
    maps: fn(&mut Setup) -> Maps,
    single: Single,
    pass: fn(Kernels, View<'_, Affine3>, &mut Data<Vec3>),
) -> Trial {
    let maps = maps(setup);
    Trial::expect(setup.state(Random::point), |i, value| single(maps.at(i), value))
        .from(move |kernels, values| pass(kernels, maps.view(), values))
}
