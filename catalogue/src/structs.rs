//! An argument that lives in structs, as an ECS's components do.
//!
//! swathe's `Field` and `Structs` borrow, and a trial must own its data. So this type makes them anew
//! for each block that the driver asks for.

use std::sync::RwLock;

use swathe::shared::{Fields, FieldsMut, Rows};
use swathe::{Element, Field, FieldValue, Structs};

/// Not `Pod`: it has padding, and no fixed order.
#[derive(Clone)]
struct Component<T> {
    _id: u64,
    value: Plain<T>,
    _alive: bool,
}

#[derive(Clone, Copy)]
struct Plain<T>(T);

impl<T: Element> FieldValue<T> for Plain<T> {
    fn into_value(self) -> T {
        self.0
    }

    fn from_value(value: T) -> Self {
        Self(value)
    }
}

pub(crate) struct StructVec<T> {
    components: RwLock<Vec<Component<T>>>,
    /// Where the first entity is.
    start: usize,
}

const NO_PANIC: &str = "no copy panics";

impl<T: Element> StructVec<T> {
    pub(crate) fn new(len: usize, value: T, start: usize) -> Self {
        let component = Component { _id: 0, value: Plain(value), _alive: true };
        Self { components: RwLock::new(vec![component; len]), start }
    }

    pub(crate) fn get(&self, slot: usize) -> T {
        self.components.read().expect(NO_PANIC)[slot].value.0
    }

    pub(crate) fn set(&mut self, slot: usize, value: T) {
        self.components.get_mut().expect(NO_PANIC)[slot].value.0 = value;
    }
}

impl<T: Element> Fields<T> for StructVec<T> {
    fn is_locked(&self) -> bool {
        false
    }

    fn read(&self, first: usize, rows: &Rows<'_>, values: &mut [T]) {
        let components = self.components.read().expect(NO_PANIC);
        Field::new(&components, |component| component.value).read(self.start + first, rows, values);
    }
}

impl<T: Element> FieldsMut<T> for StructVec<T> {
    fn write(&self, first: usize, rows: &Rows<'_>, values: &[T]) {
        let mut components = self.components.write().expect(NO_PANIC);
        let structs = Structs::new(&mut components);
        structs.field(|component| &mut component.value).write(self.start + first, rows, values);
    }
}
