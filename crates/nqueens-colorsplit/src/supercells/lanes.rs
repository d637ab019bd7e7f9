//! Dealing groups into slabs.
//!
//! At each node of a tree, a slab costs as much as its fullest lane. So groups stand together if about as many of
//! their placements survive at the same nodes.

use std::ops::Range;

use crate::Stop;
use crate::groups::Side;
use crate::kernel::{LANES, Tree};
use crate::scratch::Scratch;

/// How many nodes of the tree the groups are compared at.
const TRAITS: usize = 8;

#[derive(Debug)]
pub(super) struct Lane {
    /// The group's number in its side.
    pub(super) number: usize,
    placements: Range<usize>,
    /// The square roots of its survivors, which chance moves by as much whatever their number.
    traits: [f32; TRAITS],
}

/// Some consecutive groups of a side, in slabs.
#[derive(Debug, Default)]
pub(super) struct Lanes {
    placements: Vec<u64>,
    lanes: Vec<Lane>,
}

impl Lanes {
    /// Takes whole slabs of groups from `first` on, until it holds as many placements as it may, and returns how many
    /// groups those are. `None` if it was stopped.
    pub(super) fn list(
        &mut self,
        scratch: &mut Scratch,
        (side, first): (Side<'_>, usize),
        tree: &Tree,
        stop: Stop<'_>,
    ) -> Option<usize> {
        let (backend, room) = (scratch.backend, scratch.limits.lane_placements);
        let nodes: [u64; TRAITS] = tree.typical_nodes();
        self.placements.clear();
        self.placements.reserve(room.min(side.len() << 10));
        self.lanes.clear();
        for number in first..side.len() {
            let (held, lanes) = (self.placements.len(), self.lanes.len());
            let full = lanes.is_multiple_of(LANES) && held + held / lanes.max(1) * LANES > room;
            if full || held > room {
                break;
            }
            let group = side.group(&mut scratch.groups, number);
            if stop() {
                return None;
            }
            self.placements.extend_from_slice(group);
            let traits = backend.survivors(group, &nodes).map(|survivors| (survivors as f32).sqrt());
            self.lanes.push(Lane { number, placements: held..self.placements.len(), traits });
        }
        sort(&mut self.lanes);
        Some(self.lanes.len())
    }

    pub(super) fn slabs(&self) -> usize {
        self.lanes.len().div_ceil(LANES)
    }

    pub(super) fn slab(&self, number: usize) -> &[Lane] {
        &self.lanes[number * LANES..self.lanes.len().min((number + 1) * LANES)]
    }

    pub(super) fn group(&self, lane: &Lane) -> &[u64] {
        &self.placements[lane.placements.clone()]
    }
}

/// Halves the lanes again and again, each time across the direction in which their traits vary the most.
fn sort(lanes: &mut [Lane]) {
    if lanes.len() <= LANES {
        return;
    }
    let dot =
        |one: &[f32; TRAITS], other: &[f32; TRAITS]| one.iter().zip(other).map(|(x, y)| x * y).sum::<f32>();
    let sample = lanes.iter().step_by(1 + lanes.len() / 128).map(|lane| lane.traits);
    let mean: [f32; TRAITS] =
        std::array::from_fn(|at| sample.clone().map(|traits| traits[at]).sum::<f32>() / sample.len() as f32);
    // A few steps of the power method come near enough to the first principal component.
    let mut direction: [f32; TRAITS] = std::array::from_fn(|at| 1.0 + (at % 3) as f32);
    for _ in 0..5 {
        let mut next = [0.0; TRAITS];
        for traits in sample.clone() {
            let offset: [f32; TRAITS] = std::array::from_fn(|at| traits[at] - mean[at]);
            let along = dot(&offset, &direction);
            next.iter_mut().zip(offset).for_each(|(next, offset)| *next += along * offset);
        }
        direction = next.map(|part| part / (dot(&next, &next).sqrt() + 1e-9));
    }
    let middle = lanes.len().div_ceil(LANES) / 2 * LANES;
    lanes.select_nth_unstable_by(middle, |one, other| {
        dot(&one.traits, &direction).total_cmp(&dot(&other.traits, &direction))
    });
    let (low, high) = lanes.split_at_mut(middle);
    sort(low);
    sort(high);
}
