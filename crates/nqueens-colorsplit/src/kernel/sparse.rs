//! The sparse path: single placements of a slab against bit-sliced probes, 256 probes at a time.
//!
//! A slab's last layers are nearly empty, and with many queens nearly no pair fits. Then it is cheaper to take
//! the placements one by one, the *stragglers*, and to count each hit by itself. Hits come at random, so they go
//! through work lists, and no branch depends on one.

use super::slab::Slab;
use super::{Block, LANES, LAYER, Vector, rarely};
use crate::counts::Counts;
use crate::geometry::SPARE_BIT;
use crate::probes::Target;

/// The most vectors of probes that are held in registers.
pub(crate) const STRIP: usize = 8;
/// Stragglers are taken this many at a time, so that their results stay in the first cache.
const BURST: usize = 32;
const RESULTS: usize = BURST * STRIP;

/// Some bits that are set, and where they come from.
#[derive(Clone, Copy, Debug, Default)]
struct Pending {
    bits: u32,
    place: u32,
}

#[derive(Debug)]
pub(super) struct Sparse {
    masks: Vec<u64>,
    lanes: Vec<u8>,
    len: usize,
    /// For each straggler of a burst and each vector of a strip, the probes that fit.
    results: Box<[Block; RESULTS]>,
    /// Results with a hit, as bits for their bytes.
    vectors: Box<[Pending; RESULTS]>,
    /// Bytes with a hit.
    bytes: Box<[Pending; RESULTS * LANES]>,
}

impl Default for Sparse {
    fn default() -> Self {
        let (vectors, bytes) =
            (Box::new([Pending::default(); RESULTS]), Box::new([Pending::default(); RESULTS * LANES]));
        Self {
            masks: Vec::new(),
            lanes: Vec::new(),
            len: 0,
            results: Box::new([Block::ZERO; RESULTS]),
            vectors,
            bytes,
        }
    }
}

impl Sparse {
    /// Takes the placements beyond a slab's first layers.
    #[inline(always)]
    pub(super) fn gather(&mut self, slab: &Slab, layers: usize) {
        let (starts, ends) = slab.beyond(layers);
        if self.masks.len() < slab.len() + LAYER {
            self.masks.resize(slab.len() + LAYER, 0);
            self.lanes.resize(slab.len() + LAYER, 0);
        }
        let mut lanes =
            (0..LANES).fold(0u32, |lanes, lane| lanes | u32::from(starts[lane] < ends[lane]) << lane);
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

    /// Adds the stragglers' hits on one strip of probes.
    pub(super) fn run<V: Vector>(
        &mut self,
        proof: V::Proof,
        planes: &[Block],
        targets: &[Target],
        counts: &mut Counts,
    ) {
        let test = [
            Self::test::<V, 1>,
            Self::test::<V, 2>,
            Self::test::<V, 3>,
            Self::test::<V, 4>,
            Self::test::<V, 5>,
            Self::test::<V, 6>,
            Self::test::<V, 7>,
            Self::test::<V, STRIP>,
        ][planes.len() / 64 - 1];
        for first in (0..self.len).step_by(BURST) {
            let vectors = test(self, proof, planes, first);
            if vectors > 0 {
                V::enter(
                    proof,
                    #[inline(always)]
                    || self.add_hits(vectors, first, targets, counts),
                );
            }
        }
    }

    /// Tests a burst, and returns the number of results with a hit.
    fn test<V: Vector, const WIDTH: usize>(
        &mut self,
        proof: V::Proof,
        planes: &[Block],
        first: usize,
    ) -> usize {
        let planes: &[[Block; WIDTH]; 64] = &planes.as_chunks().0.as_chunks().0[0];
        let (masks, results, vectors) =
            (&self.masks[first..self.len.min(first + BURST)], &mut *self.results, &mut *self.vectors);
        V::enter(
            proof,
            #[inline(always)]
            move || {
                let mut found = 0;
                for (straggler, (&mask, results)) in
                    masks.iter().zip(results.as_chunks_mut::<STRIP>().0).enumerate()
                {
                    let (mut mask, mut fit) = (mask, [V::load(proof, &Block::ZERO); WIDTH]);
                    for (fit, there) in fit.iter_mut().zip(&planes[SPARE_BIT]) {
                        *fit = V::load(proof, there);
                    }
                    // A queen has two diagonals.
                    while mask != 0 {
                        let one = &planes[mask.trailing_zeros() as usize % 64];
                        mask &= mask - 1;
                        let other = &planes[mask.trailing_zeros() as usize % 64];
                        mask &= mask.wrapping_sub(1);
                        for vector in 0..WIDTH {
                            fit[vector] =
                                fit[vector] & V::load(proof, &one[vector]) & V::load(proof, &other[vector]);
                        }
                    }
                    for (vector, fit) in fit.iter().enumerate() {
                        let bits = fit.nonzero_bytes();
                        results[vector] = fit.store();
                        vectors[found % RESULTS] =
                            Pending { bits, place: (straggler * STRIP + vector) as u32 };
                        found += usize::from(bits != 0);
                    }
                }
                found
            },
        )
    }

    #[inline(always)]
    fn add_hits(&mut self, vectors: usize, first: usize, targets: &[Target], counts: &mut Counts) {
        let (results, bytes, mut found) = (&*self.results, &mut *self.bytes, 0);
        drain(&mut self.vectors[..vectors], |result, byte| {
            let bits = results[result % RESULTS].0[byte % LANES].into();
            bytes[found % (RESULTS * LANES)] = Pending { bits, place: (result * LANES + byte) as u32 };
            found += 1;
        });
        let (lanes, rows) = (&self.lanes[first..], &mut counts.low[..]);
        drain(&mut bytes[..found], |byte, bit| {
            let (row, lane) =
                (targets[byte % (STRIP * LANES) * LAYER + bit].row(), lanes[byte / (STRIP * LANES)]);
            let count = &mut rows[row].0[usize::from(lane) % LANES];
            *count += 1;
            if *count >= 128 {
                rarely();
                counts.high.take(row, &mut rows[row]);
            }
        });
    }
}

/// Visits the place and the number of every bit, in rounds that take one bit from each entry.
#[inline(always)]
fn drain(mut list: &mut [Pending], mut visit: impl FnMut(usize, usize)) {
    while !list.is_empty() {
        let mut kept = 0;
        for at in 0..list.len() {
            let Pending { bits, place } = list[at];
            visit(place as usize, bits.trailing_zeros() as usize);
            let bits = bits & bits.wrapping_sub(1);
            // SAFETY: no more are kept than have been read.
            unsafe { *list.get_unchecked_mut(kept) = Pending { bits, place } };
            kept += usize::from(bits != 0);
        }
        list = &mut list[..kept];
    }
}
