//! The last phase: an open row takes a placed queen's column, and her row takes an unused one.

use nqueens_board::{Observer, Unfinished};

use super::partial::Partial;
use crate::effort::Effort;
use crate::random::Random;

/// How many unused columns an evicted row tries.
const TRIES: usize = 32;

/// Fills the open rows, or says `false` on a stall.
///
/// `movable` is the number of rows whose queens are not given, and the row for each index.
pub(super) fn repair<O: Observer>(
    board: &mut Partial,
    open_rows: Vec<usize>,
    mut unused: Vec<u32>,
    (movable, row_of): (usize, impl Fn(usize) -> usize),
    allowed: impl Fn(usize, usize) -> bool,
    random: &mut Random,
    effort: &mut Effort<'_, O>,
) -> Result<bool, Unfinished> {
    let _span = tracing::debug_span!("repair", open_rows = unused.len()).entered();
    let fits = |board: &Partial, row, column| board.diagonals_are_free(row, column) && allowed(row, column);
    'rows: for mut row in open_rows {
        for _ in 0..(50 * movable).min(100_000) {
            effort.spend(1)?;
            let other = row_of(random.below(movable));
            if board.is_open(other) {
                continue;
            }
            let column = board.lift(other);
            if !fits(board, row, column) {
                board.place(other, column);
                continue;
            }
            // The move stands even if the evicted row finds no place, so the gap wanders out of a dead end.
            board.place(row, column);
            row = other;
            let tries = unused.len().min(TRIES);
            let start = random.below(unused.len() - tries + 1);
            if let Some(index) =
                (start..start + tries).find(|&index| fits(board, row, unused[index] as usize))
            {
                board.place(row, unused.swap_remove(index) as usize);
                continue 'rows;
            }
        }
        return Ok(false);
    }
    Ok(true)
}
