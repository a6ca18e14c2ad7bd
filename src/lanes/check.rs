//! Checking a kernel on every backend.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::type_name;
use core::fmt;

use super::Seal;
use super::kernel::Custom;
use crate::engine::{
    Argument, Current, Formula, Index, Indices, Loop, Mixed, Read, Reading, Staging, Write,
    Writing, checked_len, in_blocks,
};
use crate::lanes::{KernelInputs, KernelOutputs, Operand};
use crate::{Backend, Kernel, Kernels};

impl Kernels {
    /// Runs a [`Kernel`] on every backend of this CPU, and compares each entity's result with what
    /// the kernel gives for that entity alone. The outputs end as they began.
    ///
    /// It is for tests, and allocates. Give it rare cases and ordinary ones side by side.
    ///
    /// # Errors
    ///
    /// Returns the first entity whose result depends on the backend or on its neighbours.
    #[track_caller]
    pub fn check<K: Kernel>(
        kernel: &K,
        inputs: impl KernelInputs<K::In, K::Out>,
        mut outputs: impl KernelOutputs<K::Out>,
    ) -> Result<(), Disagreement> {
        let (kernel, pass) = (Custom(*kernel), type_name::<K>());
        let mut input = (Indices::ALL, (Current, inputs.views(Seal)));
        let mut output = outputs.views_mut(Seal);
        let len = checked_len::<(Current, K::In), K::Out>(pass, &input.1, &output);

        let mut cases = Vec::new();
        visit::<K>(&mut input, &mut output, len, &mut |entity, operands| {
            cases.push((entity, operands, kernel.single(operands)));
            operands.0
        });

        for kernels in Backend::available().flat_map(Self::with_backend) {
            Loop::<(Current, K::In), K::Out>::drive(
                &kernel,
                kernels,
                pass,
                &mut (),
                &mut input.1,
                &mut output,
            );
            let (mut cases, mut disagreement) = (cases.iter(), None);
            visit::<K>(&mut input, &mut output, len, &mut |_, (actual, _)| {
                let (entity, (before, input), alone) =
                    *cases.next().expect("the entities are the same");
                if disagreement.is_none() && !actual.same_bits(alone) {
                    let details = format!(
                        "{input:?} turns {before:?} into {actual:?}, but alone into {alone:?}"
                    );
                    disagreement =
                        Some(Disagreement { backend: kernels.backend(), entity, details });
                }
                before
            });
            disagreement.map_or(Ok(()), Err)?;
        }
        Ok(())
    }
}

type Counted<In> = (Index, (Current, In));
type Operands<K> = (<K as Kernel>::Out, <K as Kernel>::In);

/// Replaces each output with what `replace` makes of the entity's index and operands.
fn visit<K: Kernel>(
    input: &mut <Counted<K::In> as Argument<Reading>>::View<'_>,
    output: &mut <K::Out as Argument<Writing>>::View<'_>,
    len: usize,
    replace: &mut dyn FnMut(usize, Operands<K>) -> K::Out,
) {
    in_blocks::<Counted<K::In>, K::Out>(
        Staging::AS_ROWS,
        input,
        output,
        len,
        &mut |input, output, len| {
            let input = <Counted<K::In> as Argument<Reading>>::cursor::<Mixed>(input, len);
            K::Out::fill::<Mixed>(
                &mut K::Out::cursor::<Mixed>(output, len),
                len,
                |output, index| {
                    let (entity, operands) =
                        <Counted<K::In> as Read<K::Out>>::get::<Mixed>(&input, output, index);
                    replace(entity as usize, operands)
                },
            );
        },
    );
}

/// A [`Kernel`] gave an entity another result in a batch than alone.
///
/// ```
/// # use swathe::{Kernel, Kernels, LaneMask, Lanes};
/// #[derive(Clone, Copy)]
/// struct Leaky;
///
/// impl Kernel for Leaky {
///     type In = ();
///     type Out = f32;
///
///     #[inline(always)]
///     fn apply<L: Lanes>(&self, (): (), health: &mut L) {
///         // Wrong: one dead entity takes its neighbours with it.
///         if health.cmplt(0.0).any() {
///             *health = L::splat(0.0);
///         }
///     }
/// }
///
/// let mut health = [5.0; 3];
/// health[0] = -1.0;
/// assert_eq!(Kernels::check(&Leaky, (), &mut health).unwrap_err().entity, 1);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Disagreement {
    /// The backend that ran the batch.
    pub backend: Backend,
    /// The entity's index.
    pub entity: usize,
    details: String,
}

impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "entity {} on {}: {}", self.entity, self.backend, self.details)
    }
}

impl core::error::Error for Disagreement {}
