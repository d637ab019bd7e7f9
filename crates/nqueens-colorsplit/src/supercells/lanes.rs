//! Dealing groups into slabs.
//!
//! At each node of a tree, a slab costs as much as its fullest lane. So groups stand together if about as many of
//! their placements survive at the same nodes.

use std::ops::Range;

use super::join::Sampled;
use super::team::{Team, Toolbox};
use crate::kernel::{LANES, Tree};

/// How many nodes of the forest the groups are compared at.
const TRAITS: usize = 8;

/// The square roots of a group's survivors, which chance moves by as much whatever their number.
type Traits = [f32; TRAITS];

/// A group, and where its counts go.
#[derive(Debug)]
pub(super) struct Lane<'a, T> {
    pub(super) placements: &'a [u64],
    pub(super) home: T,
    traits: Traits,
}

/// The placements of some consecutive groups, and where each group lies among them.
type Chunk = (Vec<u64>, Vec<(Range<usize>, Traits)>);

/// Some consecutive groups of a side.
#[derive(Debug)]
pub(super) struct Lanes {
    pub(super) groups: Range<usize>,
    chunks: Vec<Chunk>,
}

impl Lanes {
    /// Lists a stretch of a side's groups, as [`Sampled::list`] does.
    pub(super) fn list(
        team: &Team<'_>,
        side: &Sampled<'_>,
        stretch: (usize, usize),
        forest: &[Tree],
    ) -> Option<Self> {
        let nodes: [u64; TRAITS] = Tree::typical_nodes(forest);
        let list = |tools: &mut Toolbox, groups: Range<usize>| {
            let (mut placements, mut lanes) = (Vec::with_capacity(side.placements(groups.len())), Vec::new());
            let scratch = &mut tools.scratch;
            for number in groups {
                let (group, start) = (side.side.group(&mut scratch.groups, number), placements.len());
                if (team.stop)() {
                    return None;
                }
                placements.extend_from_slice(group);
                let traits =
                    scratch.backend.survivors(group, &nodes).map(|survivors| (survivors as f32).sqrt());
                lanes.push((start..placements.len(), traits));
            }
            placements.shrink_to_fit();
            let len = placements.len();
            Some(((placements, lanes), len))
        };
        let (chunks, groups) = side.list(team, stretch, list)?;
        Some(Self { groups, chunks })
    }

    /// The lanes, in an order in which each 64 are a slab. `homes` are in the order of the groups.
    pub(super) fn sorted<T>(&self, homes: impl Iterator<Item = T>) -> Vec<Lane<'_, T>> {
        let all = self
            .chunks
            .iter()
            .flat_map(|(placements, lanes)| lanes.iter().map(move |lane| (placements, lane)));
        let mut lanes: Vec<_> = all
            .zip(homes)
            .map(|((placements, (at, traits)), home)| Lane {
                placements: &placements[at.clone()],
                home,
                traits: *traits,
            })
            .collect();
        sort(&mut lanes);
        lanes
    }
}

/// About how the time of a slab grows with its survivors.
pub(super) fn weight<T>(slab: &[Lane<'_, T>]) -> f64 {
    let fullest = |at: usize| slab.iter().map(|lane| lane.traits[at].powi(2)).fold(0.0, f32::max);
    f64::from((0..TRAITS).map(fullest).sum::<f32>() / TRAITS as f32) + 4.0
}

/// Halves the lanes again and again, each time across the direction in which their traits vary the most.
fn sort<T>(lanes: &mut [Lane<'_, T>]) {
    if lanes.len() <= LANES {
        return;
    }
    let dot = |one: &Traits, other: &Traits| one.iter().zip(other).map(|(x, y)| x * y).sum::<f32>();
    let sample = lanes.iter().step_by(1 + lanes.len() / 128).map(|lane| lane.traits);
    let mean: Traits =
        std::array::from_fn(|at| sample.clone().map(|traits| traits[at]).sum::<f32>() / sample.len() as f32);
    // A few steps of the power method come near enough to the first principal component.
    let mut direction: Traits = std::array::from_fn(|at| 1.0 + (at % 3) as f32);
    for _ in 0..5 {
        let mut next = [0.0; TRAITS];
        for traits in sample.clone() {
            let offset: Traits = std::array::from_fn(|at| traits[at] - mean[at]);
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
