//! Several masks as one output, so that the driver can split and stage them together.

use core::array::from_fn;

use crate::MaskOutput;
use crate::data::MaskMut;
use crate::data::mask::WORD_BITS;
use crate::data::view::Layouts;
use crate::engine::{Argument, Block, Room, Writing};

/// The most masks that one read of the entities fills.
const BANK: usize = 8;

/// The output that is a bit in each of up to eight masks.
pub(crate) enum Bank {}

/// At least one mask, all of one length and with one limit.
pub(super) type Masks<'a> = [Option<MaskMut<'a>>; BANK];

/// Takes as many of the first `masks` as can share a bank. There must be one.
pub(super) fn take_alike(masks: &mut [impl MaskOutput]) -> Masks<'_> {
    let mut views = masks.iter_mut().map(MaskOutput::view_mut).peekable();
    let first = views.peek().map(|first| (first.len.div_ceil(WORD_BITS), first.limit));
    let is_alike = |view: &MaskMut<'_>| {
        first.is_some_and(|(words, limit)| {
            !limit.is_set() && !view.limit.is_set()
                || (0..words).all(|word| limit.chosen(word) == view.limit.chosen(word))
        })
    };
    from_fn(|_| views.next_if(is_alike))
}

#[inline(always)]
fn first<'a, 'mask>(masks: &'a Masks<'mask>) -> &'a MaskMut<'mask> {
    masks[0].as_ref().expect("a bank has a mask")
}

impl Argument<Writing> for Bank {
    type View<'a> = Masks<'a>;
    type Cursor<'a> = Masks<'a>;

    const FLOATS: usize = BANK;

    #[inline(always)]
    fn len(masks: &Masks<'_>) -> Option<usize> {
        Some(first(masks).len)
    }

    #[inline(always)]
    fn is_direct(masks: &Masks<'_>) -> bool {
        !first(masks).limit.is_set()
    }

    #[inline(always)]
    fn chosen(masks: &Masks<'_>, word: usize) -> u64 {
        first(masks).limit.chosen(word)
    }

    #[inline]
    fn reborrow<'a>(view: &'a mut Self::View<'_>) -> Self::View<'a> {
        view.each_mut().map(|mask| mask.as_mut().map(MaskMut::view_mut))
    }

    #[inline]
    fn take_front<'a>(view: &mut Self::View<'a>, count: usize) -> Self::View<'a> {
        view.each_mut().map(|mask| Some(mask.as_mut()?.take_front(count)))
    }

    #[inline]
    fn stage<'a>(
        masks: &'a mut Self::View<'_>,
        block: &'a Block<'a>,
        room: &mut Room<'a>,
    ) -> Self::View<'a> {
        masks
            .each_mut()
            .map(|mask| Some(<bool as Argument<Writing>>::stage(mask.as_mut()?, block, room)))
    }

    #[inline]
    fn unstage(masks: &mut Masks<'_>, block: &Block<'_>, room: &mut Room<'_>) {
        for mask in masks.iter_mut().flatten() {
            <bool as Argument<Writing>>::unstage(mask, block, room);
        }
    }

    #[inline(always)]
    fn cursor<'a, S: Layouts>(masks: &'a mut Self::View<'_>, _: usize) -> Self::Cursor<'a> {
        masks.each_mut().map(|mask| mask.as_mut().map(MaskMut::view_mut))
    }
}
