//! How a trial's arguments are drawn and laid out.

use swathe::Mask;
use swathe::data::Element;

use crate::bits::Bits;
use crate::data::Data;
use crate::{Random, Traffic};

/// Where an argument's values lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// A range of a batch.
    Columns,
    /// A plain slice.
    Rows,
    /// A slice of packets of eight.
    Packets,
    /// A field of structs that are not `Pod`, by its stride.
    Strided,
    /// The same through closures.
    Fields,
    /// One value for all entities. An output cannot be shared, and gets columns instead.
    Shared,
}

impl Layout {
    /// The layouts that hold a value for each entity.
    pub const PER_ENTITY: [Self; 5] =
        [Self::Columns, Self::Rows, Self::Packets, Self::Strided, Self::Fields];
    /// Every layout.
    pub const ALL: [Self; 6] =
        [Self::Columns, Self::Rows, Self::Packets, Self::Strided, Self::Fields, Self::Shared];

    /// Returns a name for reports.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Columns => "columns",
            Self::Rows => "slices",
            Self::Packets => "packets",
            Self::Strided => "strided",
            Self::Fields => "fields",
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
    /// Whether to limit the outputs to the rows of a mask.
    pub limited: bool,
    /// Makes the argument at this position one entity too long.
    pub too_long: Option<usize>,
}

impl Plan {
    /// Plans ordinary values, aligned, all in one layout.
    #[must_use]
    pub fn new(len: usize, layout: Layout) -> Self {
        Self {
            len,
            layouts: [layout; 8],
            offset: 0,
            seed: 0,
            hostile: false,
            limited: false,
            too_long: None,
        }
    }
}

/// Hands a catalogue entry its arguments, as a [`Plan`] says.
pub(crate) struct Setup {
    /// For the values that all entities share.
    pub(crate) random: Random,
    plan: Plan,
    /// The number of arguments so far.
    pub(crate) drawn: usize,
    /// What those arguments let the pass read and write.
    pub(crate) traffic: Traffic,
}

impl Setup {
    pub(crate) fn new(plan: Plan) -> Self {
        let random = Random::new(plan.seed, plan.hostile);
        Self { random, plan, drawn: 0, traffic: Traffic::default() }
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
        self.traffic.read += size_of::<T>() as f64;
        let layout = self.plan.layouts[self.drawn];
        self.data(layout, false, &mut draw)
    }

    /// Draws an argument that cannot be shared, such as one that the pass reads and then overwrites.
    pub(crate) fn state<T: Element>(&mut self, draw: impl FnMut(&mut Random) -> T) -> Data<T> {
        self.traffic.read += size_of::<T>() as f64;
        self.writable(draw)
    }

    fn writable<T: Element>(&mut self, mut draw: impl FnMut(&mut Random) -> T) -> Data<T> {
        self.traffic.written += size_of::<T>() as f64;
        let layout = match self.plan.layouts[self.drawn] {
            Layout::Shared => Layout::Columns,
            layout => layout,
        };
        let mut data = self.data(layout, true, &mut |random, _| draw(random));
        data.limit = self.limit();
        data
    }

    /// Makes an argument that the pass only writes.
    pub(crate) fn output<T: Element>(&mut self) -> Data<T> {
        self.writable(|_| Data::<T>::guard())
    }

    /// Makes a mask for the pass to write. Its bits start as noise.
    pub(crate) fn mask(&mut self) -> Bits {
        self.traffic.written += 0.125;
        self.traffic.held += 0.125;
        let (len, spare) = self.next_len();
        let noise = (0..len + spare).map(|_| self.random.bits() & 1 == 1).collect();
        Bits::new(noise, self.limit())
    }

    /// Counts an argument that is always a plain slice, of so many bytes an entity, and returns its length.
    pub(crate) fn plain_argument(&mut self, bytes: usize) -> usize {
        self.traffic.read += bytes as f64;
        self.traffic.written += bytes as f64;
        self.traffic.held += bytes as f64;
        let (len, spare) = self.next_len();
        len + spare
    }

    /// Returns the same mask for every output: some words full, some empty, some dense, some sparse.
    fn limit(&self) -> Option<Mask> {
        self.plan.limited.then(|| {
            let (mut random, mut share) = (Random::new(self.plan.seed, false), 0.0);
            let chosen = |index: usize| {
                if index.is_multiple_of(64) {
                    share = random.pick(&[0.0, 0.05, 0.5, 0.95, 1.0, 1.0]);
                }
                random.between(0.0, 1.0) < share
            };
            (0..self.plan.len).map(chosen).collect()
        })
    }

    /// Makes a mask for each of several regions.
    pub(crate) fn masks<const N: usize>(&mut self) -> [Bits; N] {
        core::array::from_fn(|_| self.mask())
    }

    fn data<T: Element>(
        &mut self,
        layout: Layout,
        is_written: bool,
        draw: &mut dyn FnMut(&mut Random, usize) -> T,
    ) -> Data<T> {
        self.traffic.held += size_of::<T>() as f64;
        let (len, spare) = self.next_len();
        // The spare entity that another argument may have needs a value here too.
        let mut values: Vec<T> =
            (0..=len).map(|index| self.random.for_entity(index, draw)).collect();
        if layout == Layout::Shared {
            let last = values[len];
            values.fill(last);
        }
        Data::new(values, len + spare, layout, self.plan.offset, is_written)
    }

    /// Returns the planned length, and what the next argument adds to it.
    fn next_len(&mut self) -> (usize, usize) {
        self.drawn += 1;
        (self.plan.len, usize::from(self.plan.too_long == Some(self.drawn - 1)))
    }
}
