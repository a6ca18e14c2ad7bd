//! A value for each entity.

use core::ops::Range;

use swathe_simd::shared::{Dispatcher, lane, splat};
use swathe_simd::{Lanes, f32x8};

use super::{Argument, Read, Reading, Write, Writing};
use crate::data::view::{Entities, Limit};
use crate::data::{Element, View, ViewMut};
use crate::engine::{Block, Layouts, Packet, Reader, Room, Writer};

/// Where a block's values are while its loop runs.
enum Place {
    /// Where the caller has them.
    Direct(Range<usize>),
    /// In the room, as packets.
    Gathered(Dispatcher, Range<usize>),
    /// In the room, as rows.
    Copied,
}

impl Place {
    #[inline]
    fn of<T: Element>(block: &Block<'_>, has_fields: bool) -> Self {
        match (&block.entities, block.staging.gatherer) {
            (Entities::Run(run), _) if !has_fields => Self::Direct(run.clone()),
            (Entities::Run(run), Some(gatherer)) if T::COMPONENTS > 1 => {
                Self::Gathered(gatherer, run.clone())
            }
            _ => Self::Copied,
        }
    }
}

/// Fills every lane of `packets`, so that the loop has no tail to take care of.
fn gather<T: Element>(
    view: &View<'_, T>,
    gatherer: Dispatcher,
    run: Range<usize>,
    packets: &mut [T::Packet<f32x8>],
) {
    let (fields, first) = view.as_fields().expect("only fields are gathered");
    fields.gather(gatherer, first + run.start..first + run.end, packets);
    if let [.., last, spare] = packets
        && run.len().div_ceil(8) % 2 == 1
    {
        *spare = splat::<f32x8, _, T>(&lane::<f32x8, _, T>(last, 7));
    }
}

impl<T: Element> Argument<Reading> for T {
    type View<'a> = View<'a, T>;
    type Cursor<'a> = Reader<'a, T>;

    const FLOATS: usize = T::COMPONENTS;
    const HAS_LAYOUTS: bool = T::COMPONENTS > 1;
    const CAN_SKIP: bool = true;

    #[inline(always)]
    fn len(view: &View<'_, T>) -> Option<usize> {
        view.len()
    }

    #[inline(always)]
    fn is_direct(view: &View<'_, T>) -> bool {
        view.is_direct()
    }

    #[inline(always)]
    fn suits<S: Layouts>(view: &View<'_, T>) -> bool {
        view.suits::<S>()
    }

    fn reborrow<'a>(view: &'a mut Self::View<'_>) -> Self::View<'a> {
        View::reborrow(view)
    }

    fn take_front<'a>(view: &mut Self::View<'a>, count: usize) -> Self::View<'a> {
        view.take_front(count)
    }

    fn stage<'a>(
        view: &'a mut Self::View<'_>,
        block: &'a Block<'a>,
        room: &mut Room<'a>,
    ) -> Self::View<'a> {
        match Place::of::<T>(block, !view.is_direct()) {
            _ if view.len().is_none() => view.reborrow(),
            Place::Direct(run) => view.reborrow().part(run),
            Place::Gathered(gatherer, run) => {
                let packets = room.take(block, T::COMPONENTS);
                gather(view, gatherer, run, packets);
                View::from_packets(packets)
            }
            Place::Copied => {
                let rows = &mut room.take(block, T::COMPONENTS)[..block.entities.len()];
                view.read(&block.entities, rows);
                View::from_slice(rows)
            }
        }
    }

    #[inline(always)]
    fn cursor<'a, S: Layouts>(view: &'a mut Self::View<'_>, len: usize) -> Self::Cursor<'a> {
        view.reader::<S>(len)
    }

    #[inline(always)]
    fn skip(cursor: &mut Reader<'_, T>, count: usize) {
        // A shared number has no rows.
        cursor.rows = cursor.rows.get(count..).unwrap_or_default();
    }
}

impl<T: Element> Argument<Writing> for T {
    type View<'a> = ViewMut<'a, T>;
    type Cursor<'a> = Writer<'a, T>;

    const FLOATS: usize = T::COMPONENTS;
    const HAS_LAYOUTS: bool = T::COMPONENTS > 1;
    const CAN_SKIP: bool = true;

    #[inline(always)]
    fn len(view: &ViewMut<'_, T>) -> Option<usize> {
        Some(view.len())
    }

    #[inline(always)]
    fn is_direct(view: &ViewMut<'_, T>) -> bool {
        !view.has_fields() && !view.limit.is_set()
    }

    #[inline(always)]
    fn suits<S: Layouts>(view: &ViewMut<'_, T>) -> bool {
        view.suits::<S>()
    }

    #[inline(always)]
    fn chosen(view: &ViewMut<'_, T>, word: usize) -> u64 {
        view.limit.chosen(word)
    }

    fn reborrow<'a>(view: &'a mut Self::View<'_>) -> Self::View<'a> {
        ViewMut::reborrow(view)
    }

    fn take_front<'a>(view: &mut Self::View<'a>, count: usize) -> Self::View<'a> {
        view.take_front(count)
    }

    fn stage<'a>(
        view: &'a mut Self::View<'_>,
        block: &'a Block<'a>,
        room: &mut Room<'a>,
    ) -> Self::View<'a> {
        match Place::of::<T>(block, view.has_fields()) {
            Place::Direct(run) => {
                let mut part = view.reborrow().split_at(run.start).1.truncate(run.len());
                part.limit = Limit::NONE;
                part
            }
            Place::Gathered(gatherer, run) => {
                let packets = room.take(block, T::COMPONENTS);
                if block.staging.reads_output {
                    gather(&view.as_view(), gatherer, run, packets);
                }
                ViewMut::from_packets(packets)
            }
            Place::Copied => {
                let rows = &mut room.take(block, T::COMPONENTS)[..block.entities.len()];
                if block.staging.reads_output {
                    view.as_view().read(&block.entities, rows);
                }
                ViewMut::from_slice(rows)
            }
        }
    }

    fn unstage(view: &mut ViewMut<'_, T>, block: &Block<'_>, room: &mut Room<'_>) {
        match Place::of::<T>(block, view.has_fields()) {
            Place::Direct(_) => {}
            Place::Gathered(gatherer, run) => {
                let packets = room.take(block, T::COMPONENTS);
                let (fields, first) = view.as_fields().expect("only fields are gathered");
                fields.scatter(gatherer, first + run.start..first + run.end, packets);
            }
            Place::Copied => view.write(&block.entities, room.take(block, T::COMPONENTS)),
        }
    }

    #[inline(always)]
    fn cursor<'a, S: Layouts>(view: &'a mut Self::View<'_>, len: usize) -> Self::Cursor<'a> {
        view.writer::<S>(len)
    }

    #[inline(always)]
    fn skip(cursor: &mut Writer<'_, T>, count: usize) {
        cursor.rows = &mut core::mem::take(&mut cursor.rows)[count..];
    }
}

impl<T: Element, Out: Argument<Writing>> Read<Out> for T {
    type Value = T;

    #[inline(always)]
    fn get<S: Layouts>(cursor: &Reader<'_, T>, _: &Out::Cursor<'_>, index: usize) -> T {
        cursor.get::<S>(index)
    }

    #[inline(always)]
    fn load<L: Lanes, S: Layouts>(
        cursor: &Reader<'_, T>,
        _: &Out::Cursor<'_>,
        group: usize,
    ) -> Packet<T, L> {
        cursor.load::<L, S>(group)
    }
}

impl<T: Element> Write for T {
    #[inline(always)]
    fn current<S: Layouts>(cursor: &Writer<'_, T>, index: usize) -> T {
        cursor.reader().get::<S>(index)
    }

    #[inline(always)]
    fn current_group<L: Lanes, S: Layouts>(cursor: &Writer<'_, T>, group: usize) -> Packet<T, L> {
        cursor.reader().load::<L, S>(group)
    }

    #[inline(always)]
    fn set<S: Layouts>(cursor: &mut Writer<'_, T>, index: usize, value: T) {
        cursor.set::<S>(index, value);
    }

    #[inline(always)]
    fn store<L: Lanes, S: Layouts>(
        cursor: &mut Writer<'_, T>,
        group: usize,
        packet: &Packet<T, L>,
    ) {
        cursor.store::<L, S>(group, packet);
    }
}
