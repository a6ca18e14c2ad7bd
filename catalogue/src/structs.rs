//! An argument that lives in structs, as an ECS's components do.
//!
//! swathe's `Field` and `Structs` borrow, and a trial must own its data, so each is kept together
//! with what it borrows.

use ouroboros::self_referencing;
use swathe::data::{Element, FieldValue};
use swathe::{Field, Input, Output, Structs};

/// Not `Pod`: it has padding, and no fixed order.
struct Component<T> {
    _id: u64,
    value: Plain<T>,
    _alive: bool,
}

#[derive(Clone, Copy)]
struct Plain<T>(T);

impl<T: Element> FieldValue<T> for Plain<T> {
    #[inline(always)]
    fn into_value(self) -> T {
        self.0
    }

    #[inline(always)]
    fn from_value(value: T) -> Self {
        Self(value)
    }
}

fn components<T: Copy>(values: &[T]) -> Vec<Component<T>> {
    values.iter().map(|&value| Component { _id: 0, value: Plain(value), _alive: true }).collect()
}

/// A [`Field`], with its structs.
#[self_referencing]
pub(crate) struct ReadField<T: Element> {
    components: Vec<Component<T>>,
    #[borrows(components)]
    #[covariant]
    pub(crate) field: Box<dyn Input<T> + 'this>,
}

impl<T: Element> ReadField<T> {
    pub(crate) fn of(values: &[T]) -> Self {
        Self::new(components(values), |components| {
            Box::new(Field::new(components, |component| component.value))
        })
    }
}

pub(crate) trait State<T: Element>: Input<T> + Output<T> {}

impl<T: Element, F: Input<T> + Output<T>> State<T> for F {}

/// A field of [`Structs`], with them.
#[self_referencing]
pub(crate) struct WrittenField<T: Element> {
    components: Vec<Component<T>>,
    #[borrows(mut components)]
    #[not_covariant]
    structs: Structs<'this, Component<T>>,
    #[borrows(structs)]
    #[covariant]
    pub(crate) field: Box<dyn State<T> + 'this>,
}

impl<T: Element> WrittenField<T> {
    pub(crate) fn of(values: &[T]) -> Self {
        Self::new(
            components(values),
            |components| Structs::new(components),
            |structs| Box::new(structs.field(|component| &mut component.value)),
        )
    }
}
