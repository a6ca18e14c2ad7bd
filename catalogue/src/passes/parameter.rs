//! For the passes that take a faster path when a number is shared.

use swathe::Input;
use swathe::data::View;

use crate::Random;
use crate::data::Data;
use crate::plan::Setup;

/// [`Parameter::shared`] or [`Parameter::each`].
pub(super) type Draw = fn(&mut Setup, fn(&mut Random) -> f32) -> Parameter;

/// A number for all entities, whatever the plan's layouts, or one for each.
pub(super) enum Parameter {
    Shared(f32),
    Each(Data<f32>),
}

impl Parameter {
    pub(super) fn shared(setup: &mut Setup, draw: fn(&mut Random) -> f32) -> Self {
        Self::Shared(draw(&mut setup.random))
    }

    pub(super) fn each(setup: &mut Setup, draw: fn(&mut Random) -> f32) -> Self {
        Self::Each(setup.input(draw))
    }

    pub(super) fn at(&self, index: usize) -> f32 {
        match self {
            Self::Shared(value) => *value,
            Self::Each(values) => values[index],
        }
    }
}

impl Input<f32> for Parameter {
    fn view(&self) -> View<'_, f32> {
        match self {
            Self::Shared(value) => value.view(),
            Self::Each(values) => values.view(),
        }
    }
}
