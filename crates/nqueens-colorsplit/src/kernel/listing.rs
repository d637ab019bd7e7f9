//! The loops over whole groups.

use std::ops::Range;

use super::vector::Vector;

/// For each of some lists and a queen, adds her to each placement that has room for her. Writes those from
/// `end` on, and returns where they end. `end` is past the lists, and has room for them all and for 8 more.
pub(super) fn add_queens<V: Vector>(
    proof: V::Proof,
    placements: &mut [u64],
    steps: &[(Range<usize>, u64)],
    mut end: usize,
) -> usize {
    V::enter(
        proof,
        #[inline(always)]
        move || {
            for (list, queen) in steps {
                for at in list.clone().step_by(8) {
                    let eight: [u64; 8] = placements[at..][..8].as_chunks().0[0];
                    let out = &mut placements[end..][..8].as_chunks_mut().0[0];
                    let free = V::keep_free(proof, &eight, *queen, *queen, out);
                    end += (free & ((1 << (list.end - at).min(8)) - 1)).count_ones() as usize;
                }
            }
            end
        },
    )
}

/// For each of some masks, how many placements leave all its diagonals free.
pub(super) fn survivors<V: Vector>(proof: V::Proof, group: &[u64], diagonals: &[u64; 8]) -> [u64; 8] {
    V::enter(
        proof,
        #[inline(always)]
        move || {
            let mut survivors = [0; 8];
            for placement in group {
                for (survivors, diagonals) in survivors.iter_mut().zip(diagonals) {
                    *survivors += u64::from(placement & diagonals == 0);
                }
            }
            survivors
        },
    )
}
