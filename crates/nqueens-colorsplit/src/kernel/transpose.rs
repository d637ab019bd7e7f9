//! Moving counts into a table and out of it, transposed, a square of 64 × 64 at a time.

use super::vector::{Block, LANES, Vector};

/// Copies lane l of some rows to `to[l]`, one byte after another.
pub(super) fn scatter<V: Vector>(proof: V::Proof, rows: &[Block], to: &mut [&mut [u8]]) {
    V::enter(
        proof,
        #[inline(always)]
        || {
            let mut square = [Block::ZERO; LANES];
            // The last square overlaps the one before it, so that it is whole.
            let (length, last) = (rows.len().min(LANES), rows.len().saturating_sub(LANES));
            for first in (0..rows.len()).step_by(LANES).map(|first| first.min(last)) {
                let rows = &rows[first..][..length];
                V::transpose(proof, |at| &rows[at.min(length - 1)].0, &mut square);
                for (to, column) in to.iter_mut().zip(&square) {
                    let to = &mut to[first..][..length];
                    match <&mut [u8; LANES]>::try_from(&mut *to) {
                        Ok(whole) => *whole = column.0,
                        Err(_) => to.copy_from_slice(&column.0[..length]),
                    }
                }
            }
        },
    );
}

/// Byte l of `out[i]` becomes `table[starts[l] + i]`, or 0 if there is no such start.
pub(super) fn gather<V: Vector>(proof: V::Proof, table: &[u8], starts: &[usize], out: &mut [[Block; LANES]]) {
    V::enter(
        proof,
        #[inline(always)]
        || {
            for (at, square) in out.iter_mut().enumerate() {
                let mut rows = [&Block::ZERO.0; LANES];
                for (row, start) in rows.iter_mut().zip(starts) {
                    *row = &table[start + at * LANES..][..LANES].as_chunks().0[0];
                }
                V::transpose(proof, |row| rows[row], square);
            }
        },
    );
}
