//! From parent indices to a [`Hierarchy`], in a few sweeps and with no recursion.

use alloc::vec;
use alloc::vec::Vec;

use super::Subtree;
use crate::{Hierarchy, HierarchyError, Mask};

const NO_PARENT: u32 = Hierarchy::NO_PARENT;

pub(super) fn from_options(
    parents: &mut dyn Iterator<Item = Option<usize>>,
) -> Result<Hierarchy, HierarchyError> {
    // A parent that does not fit in 32 bits stays out of range, and the error gives it in full.
    let mut first_too_wide = None;
    let narrow = |(node, parent): (usize, Option<usize>)| match parent {
        None => NO_PARENT,
        Some(parent) if parent < NO_PARENT as usize => parent as u32,
        Some(parent) => {
            first_too_wide.get_or_insert((node, parent));
            NO_PARENT - 1
        }
    };
    from_indices(parents.enumerate().map(narrow).collect()).map_err(|mut error| {
        if let HierarchyError::ParentOutOfRange { node, parent, .. } = &mut error
            && let Some((_, wide)) = first_too_wide.filter(|(first, _)| first == node)
        {
            *parent = wide;
        }
        error
    })
}

pub(super) fn from_indices(parents: Vec<u32>) -> Result<Hierarchy, HierarchyError> {
    let len = u32::try_from(parents.len()).map_err(|_| HierarchyError::TooManyNodes)?;
    if let Some(node) = parents.iter().position(|&parent| parent >= len && parent != NO_PARENT) {
        let (parent, len) = (parents[node] as usize, parents.len());
        return Err(HierarchyError::ParentOutOfRange { node, parent, len });
    }

    let reordered = (0..len).zip(&parents).any(|(node, &parent)| (node..len).contains(&parent));
    let subtrees = if reordered {
        lay_out(&parents, ancestors_first(&parents)?.into_iter())
    } else {
        lay_out(&parents, 0..len)
    };
    let mut depth_first = vec![0; parents.len()];
    for (node, subtree) in (0..len).zip(&subtrees) {
        depth_first[subtree.start as usize] = node;
    }

    let out_of_order = if reordered { &depth_first[..] } else { &[] };
    let parents_depth_first = out_of_order.iter().map(|&node| parents[node as usize]).collect();
    let unbroken = if reordered { Mask::default() } else { unbroken(&parents, &subtrees) };
    Ok(Hierarchy {
        #[cfg(feature = "rayon")]
        cuts: super::threads::cuts(&parents),
        parents,
        depth_first,
        subtrees,
        reordered,
        parents_depth_first,
        unbroken,
    })
}

/// Lists the nodes with each somewhere after its parent.
fn ancestors_first(parents: &[u32]) -> Result<Vec<u32>, HierarchyError> {
    const UNSEEN: u32 = u32::MAX;
    let mut order = Vec::with_capacity(parents.len());
    // The node that each was first reached from.
    let mut reached_from = vec![UNSEEN; parents.len()];
    for first in 0..parents.len() as u32 {
        let (climb, mut node) = (order.len(), first);
        while node != NO_PARENT && reached_from[node as usize] == UNSEEN {
            reached_from[node as usize] = first;
            order.push(node);
            node = parents[node as usize];
        }
        if node != NO_PARENT && reached_from[node as usize] == first {
            return Err(HierarchyError::Cycle { node: node as usize });
        }
        order[climb..].reverse();
    }
    Ok(order)
}

/// Finds each subtree's place in depth-first order. `order` has each node after its parent.
fn lay_out(parents: &[u32], order: impl DoubleEndedIterator<Item = u32> + Clone) -> Vec<Subtree> {
    // On the way up, a subtree goes in front of its later siblings, and `start` counts those nodes
    // and its own. On the way down, that distance from the parent's end becomes a place.
    let mut subtrees = vec![Subtree { start: 0, len: 1 }; parents.len()];
    let mut under_roots = 0;
    for node in order.clone().rev().map(|node| node as usize) {
        let len = subtrees[node].len;
        subtrees[node].start = if parents[node] == NO_PARENT {
            under_roots += len;
            under_roots
        } else {
            let parent = &mut subtrees[parents[node] as usize];
            parent.len += len;
            parent.len - 1
        };
    }
    for node in order.map(|node| node as usize) {
        let parent = subtrees.get(parents[node] as usize);
        let end = parent.map_or(under_roots, |parent| parent.start + parent.len);
        subtrees[node].start = end - subtrees[node].start;
    }
    subtrees
}

/// Finds the nodes whose subtrees have no other node among them. Parents must come first.
fn unbroken(parents: &[u32], subtrees: &[Subtree]) -> Mask {
    let mut last_descendants = vec![0; parents.len()];
    let mut unbroken = Mask::new(parents.len());
    for node in (0..parents.len()).rev() {
        let last = last_descendants[node].max(node as u32);
        unbroken.set(node, last - node as u32 + 1 == subtrees[node].len);
        if let Some(parents_last) = last_descendants.get_mut(parents[node] as usize) {
            *parents_last = last.max(*parents_last);
        }
    }
    unbroken
}
