//! White times black, for bytes below 128.

use super::vector::{Block, LANES, Vector};

/// The most pairs in one [`paired`]: a pair adds less than 2¹⁶ to a 32-bit word.
const MAX_PAIRS: usize = 1 << 16;

/// A place in each of two tables.
pub(crate) type Pair = [u32; 2];

/// Σ one(i, j) · other(j, i).
pub(super) fn transposed<V: Vector>(proof: V::Proof, one: &[Block; LANES], other: &[Block; LANES]) -> u64 {
    V::enter(
        proof,
        #[inline(always)]
        || {
            let (mut sums, mut columns) = (V::load(proof, &Block::ZERO), [Block::ZERO; LANES]);
            V::transpose(proof, |row| &one[row].0, &mut columns);
            for (column, other) in columns.iter().zip(other) {
                sums = sums.add_products(V::load(proof, column), V::load(proof, other));
            }
            total(sums)
        },
    )
}

/// The dot products of some pairs of vectors, added up.
pub(super) fn paired<V: Vector>(proof: V::Proof, one: &[Block], other: &[Block], pairs: &[Pair]) -> u64 {
    assert!(pairs.len() <= MAX_PAIRS, "the sums could wrap");
    V::enter(
        proof,
        #[inline(always)]
        || {
            let mut sums = V::load(proof, &Block::ZERO);
            for &[i, j] in pairs {
                sums =
                    sums.add_products(V::load(proof, &one[i as usize]), V::load(proof, &other[j as usize]));
            }
            total(sums)
        },
    )
}

#[inline(always)]
fn total<V: Vector>(sums: V) -> u64 {
    sums.store().0.as_chunks().0.iter().map(|&word| u64::from(u32::from_le_bytes(word))).sum()
}
