//! Single placements of a slab against bit-sliced probes, 512 probes at a time.
//!
//! A slab's last layers are nearly empty. It is cheaper to take their placements one by one, the *stragglers*,
//! and to count each hit by itself.

use std::ops::Range;

use super::counts::{Counts, Spills};
use super::hits::{Hits, WIDTH};
use super::planes::{BITS, Planes, slice_list};
use super::slab::Slab;
use super::vector::{LANES, LAYER, Vector};
use crate::geometry::SPARE_BIT;

/// Probes, bit-sliced.
#[derive(Debug, Default)]
pub(super) struct SlicedProbes(Vec<Planes>);

impl SlicedProbes {
    pub(super) fn clear_with_room(&mut self, probes: usize) {
        self.0.clear();
        // The last vector of each node is partly empty.
        self.0.reserve_exact(probes / BITS * 3 / 2);
    }

    /// Adds probes, and returns where their planes lie.
    pub(super) fn add<V: Vector>(&mut self, proof: V::Proof, masks: &[u64]) -> Range<usize> {
        let start = self.0.len();
        for masks in masks.chunks(BITS) {
            V::enter(
                proof,
                #[inline(always)]
                || self.0.push(slice_list::<V>(proof, masks)),
            );
        }
        start..self.0.len()
    }

    pub(super) fn get(&self, planes: Range<usize>) -> &[Planes] {
        &self.0[planes]
    }
}

#[derive(Debug, Default)]
pub(super) struct Stragglers {
    masks: Vec<u64>,
    lanes: Vec<u8>,
    len: usize,
    hits: Box<Hits>,
}

impl Stragglers {
    /// Takes the placements beyond a slab's first layers.
    #[inline(always)]
    pub(super) fn gather(&mut self, slab: &Slab, layers: usize) {
        let (starts, ends) = slab.beyond(layers);
        if self.masks.len() < slab.len() + LAYER {
            self.masks.resize(slab.len() + LAYER, 0);
            self.lanes.resize(slab.len() + LAYER, 0);
        }
        let mut lanes =
            (0..LANES).fold(0u64, |lanes, lane| lanes | u64::from(starts[lane] < ends[lane]) << lane);
        self.len = 0;
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            lanes &= lanes - 1;
            // Whole layers are copied, since most lanes have less than one left.
            for from in (starts[lane] as usize..ends[lane] as usize).step_by(LAYER) {
                self.masks[self.len..][..LAYER].copy_from_slice(&slab.placements()[from..][..LAYER]);
                self.lanes[self.len..][..LAYER].fill(lane as u8);
                self.len += (ends[lane] as usize - from).min(LAYER);
            }
        }
    }

    /// Adds the stragglers' hits on some probes, given their planes and their rows.
    pub(super) fn run<V: Vector>(
        &mut self,
        proof: V::Proof,
        (planes, rows): (&[Planes], &[u16]),
        counts: &mut Counts,
        spills: &mut Spills,
    ) {
        for (planes, rows) in planes.chunks(WIDTH).zip(rows.chunks(WIDTH * BITS)) {
            let test = if planes.len() == WIDTH { Self::test::<V, WIDTH> } else { Self::test::<V, 1> };
            test(self, proof, (planes, rows), counts, spills);
        }
    }

    fn test<V: Vector, const W: usize>(
        &mut self,
        proof: V::Proof,
        (planes, rows): (&[Planes], &[u16]),
        counts: &mut Counts,
        spills: &mut Spills,
    ) {
        let planes: &[Planes; W] = &planes.as_chunks().0[0];
        let (masks, lanes, hits) = (&self.masks[..self.len], &self.lanes[..], &mut *self.hits);
        let low = &mut counts.low[..];
        V::enter(
            proof,
            #[inline(always)]
            move || {
                hits.find::<V, W>(
                    proof,
                    masks.len(),
                    #[inline(always)]
                    |at| {
                        let (mut mask, mut fit) = (masks[at], [V::load(proof, &planes[0][SPARE_BIT]); W]);
                        for (fit, planes) in fit.iter_mut().zip(planes) {
                            *fit = V::load(proof, &planes[SPARE_BIT]);
                        }
                        // A queen has two diagonals.
                        while mask != 0 {
                            let one = mask.trailing_zeros() as usize % 64;
                            mask &= mask - 1;
                            let other = mask.trailing_zeros() as usize % 64;
                            mask &= mask.wrapping_sub(1);
                            for (fit, planes) in fit.iter_mut().zip(planes) {
                                *fit = *fit & V::load(proof, &planes[one]) & V::load(proof, &planes[other]);
                            }
                        }
                        fit
                    },
                    #[inline(always)]
                    |ones| {
                        for (at, probe) in ones {
                            spills.add(low, rows[probe].into(), lanes[at].into());
                        }
                    },
                );
            },
        );
    }
}
