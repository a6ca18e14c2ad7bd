//! The things that a pass can leave its results in.

use std::any::TypeId;
use std::fmt::Debug;

use bytemuck::Pod;
use swathe::data::Element;

use crate::data::{Data, floats};

/// An output of a trial.
pub(crate) trait Store: 'static {
    /// The result for one entity.
    type Value: Debug;

    fn len(&self) -> usize;
    fn get(&self, index: usize) -> Self::Value;
    /// Returns whether the pass is to leave this entity as it is.
    fn is_spared(&self, _index: usize) -> bool {
        false
    }
    /// Appends the bits that must be the same everywhere.
    fn write_bits(value: &Self::Value, bits: &mut Vec<u32>);
    /// Puts back what was there before a pass ran.
    fn restore(&mut self);
    /// Returns whether nothing outside the output was written.
    fn guards_hold(&self) -> bool;
}

/// A NaN's sign and payload are free, so all of them count as one.
fn write_floats(value: &impl Pod, bits: &mut Vec<u32>) {
    bits.extend(
        floats(value).iter().map(|float| if float.is_nan() { u32::MAX } else { float.to_bits() }),
    );
}

/// Writes integers as they are, and anything else as floats.
fn write_words<T: Pod>(value: &T, bits: &mut Vec<u32>) {
    if [TypeId::of::<u32>(), TypeId::of::<[u32; 2]>()].contains(&TypeId::of::<T>()) {
        bits.extend(floats(value).iter().map(|word| word.to_bits()));
    } else {
        write_floats(value, bits);
    }
}

impl<T: Element> Store for Data<T> {
    type Value = T;

    fn len(&self) -> usize {
        self.len()
    }

    fn get(&self, index: usize) -> T {
        self.current(index)
    }

    fn is_spared(&self, index: usize) -> bool {
        self.limit.as_ref().is_some_and(|rows| !rows.contains(index))
    }

    fn write_bits(value: &T, bits: &mut Vec<u32>) {
        write_words(value, bits);
    }

    fn restore(&mut self) {
        self.restore();
    }

    fn guards_hold(&self) -> bool {
        self.guards_hold()
    }
}

/// The one value that a reduction returns.
impl<T: Pod + Debug> Store for Option<T> {
    type Value = Self;

    fn len(&self) -> usize {
        1
    }

    fn get(&self, _: usize) -> Self {
        *self
    }

    fn write_bits(value: &Self, bits: &mut Vec<u32>) {
        bits.push(u32::from(value.is_some()));
        write_floats(&value.unwrap_or(T::zeroed()), bits);
    }

    fn restore(&mut self) {
        *self = None;
    }

    fn guards_hold(&self) -> bool {
        true
    }
}

impl<S: Store, const N: usize> Store for [S; N] {
    type Value = [S::Value; N];

    fn len(&self) -> usize {
        self.iter().map(S::len).min().unwrap_or(0)
    }

    fn get(&self, index: usize) -> Self::Value {
        self.each_ref().map(|store| store.get(index))
    }

    fn is_spared(&self, index: usize) -> bool {
        self[0].is_spared(index)
    }

    fn write_bits(values: &Self::Value, bits: &mut Vec<u32>) {
        values.iter().for_each(|value| S::write_bits(value, bits));
    }

    fn restore(&mut self) {
        self.iter_mut().for_each(S::restore);
    }

    fn guards_hold(&self) -> bool {
        self.iter().all(S::guards_hold)
    }
}

impl<A: Store, B: Store> Store for (A, B) {
    type Value = (A::Value, B::Value);

    fn len(&self) -> usize {
        self.0.len().min(self.1.len())
    }

    fn get(&self, index: usize) -> Self::Value {
        (self.0.get(index), self.1.get(index))
    }

    fn is_spared(&self, index: usize) -> bool {
        self.0.is_spared(index)
    }

    fn write_bits((a, b): &Self::Value, bits: &mut Vec<u32>) {
        A::write_bits(a, bits);
        B::write_bits(b, bits);
    }

    fn restore(&mut self) {
        self.0.restore();
        self.1.restore();
    }

    fn guards_hold(&self) -> bool {
        self.0.guards_hold() && self.1.guards_hold()
    }
}

/// An output that is always a plain slice.
pub(crate) struct Plain<T> {
    pub(crate) current: Vec<T>,
    drawn: Vec<T>,
}

impl<T: Clone> Plain<T> {
    pub(crate) fn new(drawn: Vec<T>) -> Self {
        Self { current: drawn.clone(), drawn }
    }
}

impl<T: Pod + Debug> Store for Plain<T> {
    type Value = T;

    fn len(&self) -> usize {
        self.current.len()
    }

    fn get(&self, index: usize) -> T {
        self.current[index]
    }

    fn write_bits(value: &T, bits: &mut Vec<u32>) {
        write_words(value, bits);
    }

    fn restore(&mut self) {
        self.current.copy_from_slice(&self.drawn);
    }

    fn guards_hold(&self) -> bool {
        true
    }
}

/// A list of entities or of pairs that counts as one result.
#[derive(Default)]
pub(crate) struct Found<T>(pub(crate) Vec<T>);

impl<T: Pod + Debug> Store for Found<T> {
    type Value = Vec<T>;

    fn len(&self) -> usize {
        1
    }

    fn get(&self, _: usize) -> Vec<T> {
        self.0.clone()
    }

    fn write_bits(list: &Vec<T>, bits: &mut Vec<u32>) {
        bits.extend(bytemuck::cast_slice::<T, u32>(list));
    }

    fn restore(&mut self) {
        self.0.clear();
    }

    fn guards_hold(&self) -> bool {
        true
    }
}
