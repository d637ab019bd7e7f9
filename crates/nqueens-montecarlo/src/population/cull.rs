//! Choosing which children of a population go on.
//!
//! All children lie end to end, each as long as its chance to survive, and evenly spaced points from a random
//! start pick the survivors. That chance follows the child's promise, up to certainty, so none is picked twice.

use super::guide::PROMISE_BITS;
use crate::lanes::{LANES, Lanes};
use crate::random::Random;

/// The chance of a child that is sure to survive, and the distance between two points. Times the children of a
/// board, it is below 2³¹.
pub(super) const CERTAIN: u32 = 1 << 20;

#[derive(Debug, Default)]
pub(super) struct Cull {
    /// For each block of parents, their numbers of children, and the promise of one child.
    pub(super) judged: Vec<(Lanes, Lanes)>,
    /// For each parent, the chance of one child, and how far into its children the first point falls, less the
    /// distance of that point from the first of all.
    spans: Vec<(u32, u32)>,
    /// The parent of each survivor.
    pub(super) parents: Vec<u32>,
}

impl Cull {
    /// Picks at most about `most` survivors. Returns whether those are all the children.
    #[inline(always)]
    pub(super) fn pick(&mut self, most: usize, random: &mut Random) -> bool {
        let (mut best, mut all) = (Lanes::ZERO, Lanes::ZERO);
        for &(children, promise) in &self.judged {
            best = best.zip(promise & !children.equals(Lanes::ZERO), u32::max);
            all = all + children;
        }
        let best = best.0.into_iter().max().unwrap_or(0);
        let keeps_all = all.0.iter().map(|&count| count as usize).sum::<usize>() <= most;

        let mut total = Lanes::ZERO;
        for &(children, promise) in &self.judged {
            let span = children.to_floats().zip_floats(relative(promise, best), |count, each| count * each);
            total = total.zip_floats(span, |total, span| total + span);
        }
        let total: f32 = total.0.map(f32::from_bits).iter().sum();
        let scale = if keeps_all { f32::INFINITY } else { most as f32 * CERTAIN as f32 / total };

        self.spans.resize(LANES * self.judged.len(), (0, 0));
        // Rounding the chances up adds less than a survivor for every 256 parents.
        self.parents.resize(most + self.spans.len() / 256 + 2 * LANES, 0);
        let (mut end, mut picked) = (random.below(CERTAIN.into()), 0);
        for (block, (&(children, promise), spans)) in
            self.judged.iter().zip(self.spans.as_chunks_mut::<LANES>().0).enumerate()
        {
            let chances = relative(promise, best).map(|each| round_up(f32::from_bits(each) * scale));
            let lengths = chances * children;
            for (lane, span) in spans.iter_mut().enumerate() {
                *span = (chances.0[lane], (CERTAIN - 1).wrapping_sub(end as u32));
                end += u64::from(lengths.0[lane]);
                let (parent, next) = ((LANES * block + lane) as u32, (end / u64::from(CERTAIN)) as usize);
                // Few parents have more than eight, and writing too many saves an unpredictable branch.
                self.parents[picked..][..8].fill(parent);
                if next > picked + 8 {
                    self.parents[picked..next].fill(parent);
                }
                picked = next;
            }
        }
        self.parents.truncate(picked);
        keeps_all
    }

    /// Which of its parent's children a survivor is, and the chance that it had.
    #[inline(always)]
    pub(super) fn child(&self, survivor: usize) -> (u32, u32) {
        let (chance, offset) = self.spans[self.parents[survivor] as usize];
        ((survivor as u32).wrapping_mul(CERTAIN).wrapping_add(offset) / chance, chance)
    }
}

/// Floats for 2 to the power of `promise − best`, to within 6%, and no less than 2⁻⁶⁴.
#[inline(always)]
fn relative(promise: Lanes, best: u32) -> Lanes {
    let short = (Lanes::all(best) - promise).map(|short| short.min(64 << PROMISE_BITS));
    Lanes::all(1_f32.to_bits()) - (short << (23 - PROMISE_BITS))
}

/// A whole chance from 1 to certain. Adding 2²³ leaves a float's whole part in its low bits, and unlike a cast
/// it is one instruction on vectors.
#[inline(always)]
fn round_up(chance: f32) -> u32 {
    const SHIFT: f32 = (1 << 23) as f32;
    ((chance + SHIFT).to_bits() - SHIFT.to_bits() + 1).min(CERTAIN)
}
