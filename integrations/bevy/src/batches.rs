//! Passes and kernels over a query.

use bevy_ecs::prelude::*;
use bevy_ecs::query::{IterQueryData, QueryFilter};
use swathe::{Kernels, Structs};

/// Runs swathe's passes, or a [`Kernel`](swathe::Kernel) of your own, over a [`Query`].
pub trait QueryBatches<'s, D: IterQueryData>: sealed::Sealed {
    /// Hands `work` the query's items, up to 128 at a time, with the kernels for this CPU.
    ///
    /// Any query will do, with any filter. A component is marked as changed only if a setter
    /// writes to it. Bevy's vectors and quaternions go in and out as arrays.
    ///
    /// ```
    /// # use bevy_ecs::prelude::*;
    /// # use bevy_math::Quat;
    /// # use bevy_transform::prelude::*;
    /// use swathe_bevy::QueryBatches;
    ///
    /// #[derive(Component)]
    /// struct Heading(Quat);
    ///
    /// fn turn(mut ships: Query<(&mut Transform, &Heading)>) {
    ///     ships.for_each_batch(|kernels, ships| {
    ///         let mut rotations = ships.field_with(
    ///             |(transform, _)| transform.rotation.to_array(),
    ///             |(transform, _), rotation| transform.rotation = Quat::from_array(rotation),
    ///         );
    ///         let headings = ships.read_only(|(_, heading)| heading.0.to_array());
    ///         kernels.damp_half_life::<swathe_bevy::swathe::Quat>(&mut rotations, headings, 0.5, 1.0 / 60.0);
    ///     });
    /// }
    /// # bevy_ecs::system::assert_is_system(turn);
    /// ```
    fn for_each_batch<'a>(&'a mut self, work: impl FnMut(Kernels, &Structs<'_, D::Item<'a, 's>>));
}

impl<'s, D: IterQueryData, F: QueryFilter> QueryBatches<'s, D> for Query<'_, 's, D, F> {
    #[inline]
    fn for_each_batch<'a>(
        &'a mut self,
        mut work: impl FnMut(Kernels, &Structs<'_, D::Item<'a, 's>>),
    ) {
        let kernels = Kernels::detect();
        Structs::gather(self.iter_mut(), |items| work(kernels, items));
    }
}

mod sealed {
    use bevy_ecs::query::{QueryData, QueryFilter};

    pub trait Sealed {}

    impl<D: QueryData, F: QueryFilter> Sealed for bevy_ecs::system::Query<'_, '_, D, F> {}
}
