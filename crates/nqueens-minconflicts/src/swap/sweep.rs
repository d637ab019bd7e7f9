//! The second phase: each unused column takes the first safe square in a window of open rows.
//!
//! Free columns are now too sparse for a window of them to hold a safe square, but the open rows lie together.

use nqueens_board::{Observer, Unfinished};

use super::bits::WINDOW;
use super::partial::Partial;
use crate::effort::Effort;
use crate::memory::prefetch;
use crate::random::Random;

/// Memory is fetched this many columns before it is used.
const AHEAD: usize = 16;

/// A window that this many columns have missed is left to the repair.
const PATIENCE: usize = 1024;

/// Lists the unused columns in random order.
pub(super) fn shuffle_unused<O: Observer>(
    board: &Partial,
    unused: &mut Vec<u32>,
    random: &mut Random,
    effort: &Effort<'_, O>,
) -> Result<(), Unfinished> {
    unused.clear();
    board.columns.ones().for_each(|column| unused.push(column as u32));
    // Fisher and Yates's shuffle, in batches so that the partners can be fetched first.
    let mut partners = [0; 64];
    for first in (0..unused.len()).step_by(partners.len()) {
        effort.poll()?;
        let batch = first..unused.len().min(first + partners.len());
        for (index, partner) in batch.clone().zip(&mut partners) {
            *partner = random.below(index + 1);
            prefetch(unused, *partner);
        }
        batch.zip(partners).for_each(|(index, partner)| unused.swap(index, partner));
    }
    Ok(())
}

/// Goes down the open rows once, and leaves in `unused` the columns that found no place.
pub(super) fn sweep<O: Observer>(
    board: &mut Partial,
    unused: &mut Vec<u32>,
    allowed: impl Fn(usize, usize) -> bool,
    effort: &mut Effort<'_, O>,
) -> Result<(), Unfinished> {
    let _span = tracing::debug_span!("sweep", open_rows = unused.len()).entered();
    // The columns go round in laps. Those that miss are kept at the front, for the next lap.
    let (mut next, mut kept) = (0, 0);
    for first in (0..board.n).step_by(WINDOW) {
        let mut open = board.open_rows.window(first);
        if open == 0 {
            continue;
        }
        let left = unused.len() - (next - kept);
        effort.observer.progress(1.0 - left as f64 / board.n as f64);
        let (mut probes, mut patience) = (0, left.min(PATIENCE));
        while open != 0 && patience > 0 {
            if next == unused.len() {
                unused.truncate(kept);
                (next, kept) = (0, 0);
            }
            if let Some(&later) = unused.get(next + AHEAD) {
                board.prefetch_diagonals(first + WINDOW / 2, later as usize);
            }
            let column = unused[next] as usize;
            next += 1;
            probes += 1;
            let mut safe = open & board.rows_with_free_diagonals(first, column);
            while safe != 0 && !allowed(first + safe.trailing_zeros() as usize, column) {
                safe &= safe - 1;
            }
            if safe != 0 {
                let row = first + safe.trailing_zeros() as usize;
                board.place(row, column);
                open ^= 1 << (row - first);
            } else {
                unused[kept] = column as u32;
                kept += 1;
                patience -= 1;
            }
        }
        effort.spend(probes)?;
    }
    unused.drain(kept..next);
    Ok(())
}
