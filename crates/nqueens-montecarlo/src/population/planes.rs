//! Small weights for the members of a set, stored bit by bit, so that counting ones adds them up.

use crate::lanes::Lanes;

/// For each 32-bit word of a set, and each of `BITS` binary digits, the members whose weight has that digit.
#[derive(Debug)]
pub(super) struct Planes<const BITS: usize>(pub(crate) Vec<[u32; BITS]>);

impl<const BITS: usize> Planes<BITS> {
    pub(super) const MOST: u32 = (1 << BITS) - 1;

    /// Takes weights up to [`Self::MOST`].
    pub(super) fn new(weights: &[u32]) -> Self {
        let plane =
            |word: &[u32], digit| word.iter().rfold(0, |plane, weight| plane << 1 | weight >> digit & 1);
        Self(weights.chunks(32).map(|word| std::array::from_fn(|digit| plane(word, digit))).collect())
    }

    /// The weight of each lane's set.
    #[inline(always)]
    pub(super) fn total(&self, set: &[Lanes]) -> Lanes {
        let mut total = Lanes::ZERO;
        for (&word, planes) in set.iter().zip(&self.0) {
            total = total + weigh(word, &spread(planes));
            // Left in registers, the sum is split into quarters, at twice the cost.
            std::hint::black_box(&mut total);
        }
        total
    }

    /// As [`Self::total`], and leaves the weight of all earlier words in `before`, for [`Self::find`].
    #[inline(always)]
    pub(super) fn running_total(&self, set: &[Lanes], before: &mut [Lanes]) -> Lanes {
        let mut total = Lanes::ZERO;
        for ((&word, planes), before) in set.iter().zip(&self.0).zip(before) {
            *before = total;
            total = total + weigh(word, &spread(planes));
        }
        total
    }

    /// The member that holds a point when all lie end to end, each as long as its weight, and that weight.
    #[inline(always)]
    pub(super) fn find(&self, set: &[Lanes], before: &[Lanes], point: Lanes) -> (Lanes, Lanes) {
        let (mut first, mut start) = (Lanes::ZERO, Lanes::ZERO);
        let (mut word, mut planes) = (set[0], spread(&self.0[0]));
        for at in 1..set.len() {
            let earlier = point.less_than(before[at]);
            first = earlier.select(first, Lanes::all(32 * at as u32));
            start = earlier.select(start, before[at]);
            word = earlier.select(word, set[at]);
            for (plane, &next) in planes.iter_mut().zip(&self.0[at]) {
                *plane = earlier.select(*plane, Lanes::all(next));
            }
        }
        let mut bit = Lanes::ZERO;
        for half in [16, 8, 4, 2, 1] {
            let below = word & ((Lanes::all(1 << half) << bit) - 1);
            bit = bit + (!point.less_than(start + weigh(below, &planes)) & half);
        }
        (first + bit, weigh(Lanes::all(1) << bit, &planes))
    }
}

#[inline(always)]
fn spread<const BITS: usize>(planes: &[u32; BITS]) -> [Lanes; BITS] {
    let mut spread = [Lanes::ZERO; BITS];
    for digit in 0..BITS {
        spread[digit] = Lanes::all(planes[digit]);
    }
    spread
}

#[inline(always)]
fn weigh<const BITS: usize>(word: Lanes, planes: &[Lanes; BITS]) -> Lanes {
    let mut total = Lanes::ZERO;
    for digit in (0..BITS).rev() {
        total = total + total + (word & planes[digit]).count_ones();
    }
    total
}
