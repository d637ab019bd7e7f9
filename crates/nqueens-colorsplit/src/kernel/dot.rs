//! White times black.

use super::{Block, LANES, Vector, shuffle};

/// Σ one(i, j) · other(j, i), for bytes below 128. That is below 2²⁴.
pub(super) fn transposed<V: Vector>(proof: V::Proof, one: &[Block; LANES], other: &[Block; LANES]) -> u32 {
    V::enter(
        proof,
        #[inline(always)]
        || {
            let mut sums = V::load(proof, &Block::ZERO);
            let (mut top, mut bottom) = ([sums; 16], [sums; 16]);
            for i in 0..16 {
                (top[i], bottom[i]) = (V::load(proof, &one[i]), V::load(proof, &one[16 + i]));
            }
            let (top, bottom) = (shuffle(top), shuffle(bottom));
            for j in 0..16 {
                let [left, right] = top[j].exchange_halves(bottom[j]);
                sums = sums.add_products(left, V::load(proof, &other[j]));
                sums = sums.add_products(right, V::load(proof, &other[16 + j]));
            }
            sums.store().0.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).sum()
        },
    )
}
