//! Transposing a square of 64 × 64 bytes.

use super::vector::{Block, LANES, Vector};

/// Passes each column to `take`, with its number.
#[inline(always)]
pub(super) fn columns<'a, V: Vector>(
    proof: V::Proof,
    row: impl Fn(usize) -> &'a [u8; LANES],
    mut take: impl FnMut(usize, V),
) {
    for quarter in 0..4 {
        let piece = |at: usize| &row(at).as_chunks::<16>().0[quarter];
        let mut vectors = [V::load(proof, &Block::ZERO); 16];
        for (at, vector) in vectors.iter_mut().enumerate() {
            *vector = V::load_quarters(proof, [piece(at), piece(16 + at), piece(32 + at), piece(48 + at)]);
        }
        // Four perfect shuffles transpose the 16 × 16 bytes of each quarter.
        for _ in 0..4 {
            let old = vectors;
            for at in 0..8 {
                [vectors[2 * at], vectors[2 * at + 1]] = old[at].interleave(old[at + 8]);
            }
        }
        for (at, vector) in vectors.into_iter().enumerate() {
            take(16 * quarter + at, vector);
        }
    }
}

/// Copies lane l of some rows to `table[places[l] + offset..]`, one byte after another.
pub(super) fn scatter<V: Vector>(
    proof: V::Proof,
    rows: &[Block],
    places: &[usize],
    offset: usize,
    table: &mut [u8],
) {
    V::enter(
        proof,
        #[inline(always)]
        || {
            let mut square = [Block::ZERO; LANES];
            // The last square overlaps the one before it, so that it is whole.
            let (length, last) = (rows.len().min(LANES), rows.len().saturating_sub(LANES));
            for first in (0..rows.len()).step_by(LANES).map(|first| first.min(last)) {
                let rows = &rows[first..][..length];
                columns::<V>(
                    proof,
                    |at| &rows[at.min(length - 1)].0,
                    #[inline(always)]
                    |lane, column| square[lane] = column.store(),
                );
                for (place, column) in places.iter().zip(&square) {
                    let to = &mut table[place + offset + first..][..length];
                    match <&mut [u8; LANES]>::try_from(&mut *to) {
                        Ok(whole) => *whole = column.0,
                        Err(_) => to.copy_from_slice(&column.0[..length]),
                    }
                }
            }
        },
    );
}

/// Byte l of `out[i]` becomes `table[starts[l] + i]`.
pub(super) fn gather<V: Vector>(
    proof: V::Proof,
    table: &[u8],
    starts: &[usize; LANES],
    out: &mut [[Block; LANES]],
) {
    let rows = starts.map(|start| &table[start..].as_chunks::<LANES>().0[..out.len()]);
    V::enter(
        proof,
        #[inline(always)]
        || {
            for (at, square) in out.iter_mut().enumerate() {
                columns::<V>(
                    proof,
                    |row| &rows[row][at],
                    #[inline(always)]
                    |column, bytes| square[column] = bytes.store(),
                );
            }
        },
    );
}
