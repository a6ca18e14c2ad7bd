//! How a trial's arguments are drawn and laid out.

use swathe::{Element, Mask};

use crate::Random;
use crate::data::Data;

/// Where an argument's values lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// A range of a batch.
    Columns,
    /// A plain slice.
    Rows,
    /// A slice of packets of eight.
    Packets,
    /// One value for all entities. An output cannot be shared, and gets columns instead.
    Shared,
}

impl Layout {
    /// The layouts that hold a value for each entity.
    pub const PER_ENTITY: [Self; 3] = [Self::Columns, Self::Rows, Self::Packets];
    /// Every layout.
    pub const ALL: [Self; 4] = [Self::Columns, Self::Rows, Self::Packets, Self::Shared];

    /// Returns a name for reports.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Columns => "columns",
            Self::Rows => "slices",
            Self::Packets => "packets",
            Self::Shared => "shared",
        }
    }
}

/// Everything that decides a trial's arguments.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// The number of entities.
    pub len: usize,
    /// The layout of each argument, in the order that they are drawn.
    pub layouts: [Layout; 8],
    /// How far into its allocation each argument starts, in values or packets.
    pub offset: usize,
    /// Chooses the values.
    pub seed: u64,
    /// Whether to mix in zeros, subnormals, huge values, infinities, NaN and edge cases.
    pub hostile: bool,
    /// Makes the argument at this position one entity too long.
    pub too_long: Option<usize>,
}

impl Plan {
    /// Plans ordinary values, aligned, all in one layout.
    #[must_use]
    pub fn new(len: usize, layout: Layout) -> Self {
        Self { len, layouts: [layout; 8], offset: 0, seed: 0, hostile: false, too_long: None }
    }
}

/// Hands a catalogue entry its arguments, as a [`Plan`] says.
pub(crate) struct Setup {
    /// For the values that all entities share.
    pub(crate) random: Random,
    plan: Plan,
    /// The number of arguments so far.
    pub(crate) drawn: usize,
}

impl Setup {
    pub(crate) fn new(plan: Plan) -> Self {
        Self { random: Random::new(plan.seed, plan.hostile), plan, drawn: 0 }
    }

    /// Draws an argument that the pass reads.
    pub(crate) fn input<T: Element>(&mut self, mut draw: impl FnMut(&mut Random) -> T) -> Data<T> {
        self.input_by_index(|random, _| draw(random))
    }

    /// Draws an input that depends on an earlier argument's value for the same entity.
    pub(crate) fn input_by_index<T: Element>(
        &mut self,
        mut draw: impl FnMut(&mut Random, usize) -> T,
    ) -> Data<T> {
        let layout = self.plan.layouts[self.drawn];
        self.data(layout, &mut draw)
    }

    /// Draws an argument that cannot be shared, such as one that the pass reads and then overwrites.
    pub(crate) fn state<T: Element>(&mut self, mut draw: impl FnMut(&mut Random) -> T) -> Data<T> {
        let layout = match self.plan.layouts[self.drawn] {
            Layout::Shared => Layout::Columns,
            layout => layout,
        };
        self.data(layout, &mut |random, _| draw(random))
    }

    /// Makes an argument that the pass only writes.
    pub(crate) fn output<T: Element>(&mut self) -> Data<T> {
        self.state(|_| Data::<T>::guard())
    }

    /// Makes a mask for the pass to write. Its bits start as noise.
    pub(crate) fn mask(&mut self) -> Mask {
        let (len, spare) = self.next_len();
        (0..len + spare).map(|_| self.random.bits() & 1 == 1).collect()
    }

    fn data<T: Element>(
        &mut self,
        layout: Layout,
        draw: &mut dyn FnMut(&mut Random, usize) -> T,
    ) -> Data<T> {
        let (len, spare) = self.next_len();
        // The spare entity that another argument may have needs a value here too.
        let mut values: Vec<T> =
            (0..=len).map(|index| self.random.for_entity(index, draw)).collect();
        if layout == Layout::Shared {
            let last = values[len];
            values.fill(last);
        }
        Data::new(values, len + spare, layout, self.plan.offset)
    }

    /// Returns the planned length, and what the next argument adds to it.
    fn next_len(&mut self) -> (usize, usize) {
        self.drawn += 1;
        (self.plan.len, usize::from(self.plan.too_long == Some(self.drawn - 1)))
    }
}
