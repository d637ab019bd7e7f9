//! The search for huge boards, after Sosič and Gu. No queen on its board is ever attacked.
//!
//! 1. [`scatter`]: most rows, in order, each take a safe square in a random window of columns.
//! 2. [`sweep`]: the unused columns, shuffled, each take a safe square in a window of the open rows.
//! 3. [`repair`]: the last few rows get in by swapping with queens that are placed.
//!
//! A window is one word of each bitset, so a probe tests some fifty squares at once, and seldom fails.

mod bits;
mod partial;
mod repair;
mod scatter;
mod sweep;

use nqueens_board::{Board, Observer, Puzzle, Size, Square, Unfinished};

use self::partial::Partial;
use crate::effort::Effort;
use crate::memory::{Refused, reserve};
use crate::random::Random;
use crate::search::board_of;

/// Below this size the sweep does all the placing.
const SCATTER_FROM: usize = 4096;

/// How many columns the scatter leaves to the sweep.
fn left_to_sweep(n: usize) -> usize {
    if n < SCATTER_FROM { n } else { n / 8 }
}

pub(crate) fn memory(size: Size) -> u64 {
    Partial::memory(size) + 4 * left_to_sweep(size.as_usize()) as u64
}

/// Never ends for n = 2 and 3, unless the effort does.
pub(crate) fn solve<O: Observer>(
    size: Size,
    seed: u64,
    effort: &mut Effort<'_, O>,
) -> Result<Board, Unfinished> {
    let (n, mut random) = (size.as_usize(), Random::new(seed));
    let mut board = Partial::reserve(size).map_err(Refused::of(memory(size)))?;
    let mut unused: Vec<u32> = reserve(left_to_sweep(n)).map_err(Refused::of(memory(size)))?;
    loop {
        board.clear();
        scatter::scatter(&mut board, n - left_to_sweep(n), &mut random, effort)?;
        sweep::shuffle_unused(&board, &mut unused, &mut random, effort)?;
        sweep::sweep(&mut board, &mut unused, |_, _| true, effort)?;
        if repair::repair(&mut board, &mut unused, (n, |row| row), |_, _| true, &mut random, effort)? {
            return Ok(board_of(board.queens));
        }
        effort.restart();
    }
}

/// The steps after which a completion gives up, by default.
pub(crate) fn budget(puzzle: &Puzzle) -> u64 {
    let open_rows = puzzle.size().as_usize().saturating_sub(puzzle.placed().len()) as u64;
    20 * open_rows + 2000 * open_rows.min(2000)
}

pub(crate) fn complete<O: Observer>(
    puzzle: &Puzzle,
    seed: u64,
    effort: &mut Effort<'_, O>,
) -> Result<Board, Unfinished> {
    let (size, mut random) = (puzzle.size(), Random::new(seed));
    let allowed = |row: usize, column: usize| {
        puzzle.blocked().binary_search(&Square::at(row as u32, column as u32)).is_err()
    };
    let mut board = Partial::reserve(size).map_err(Refused::of(Partial::memory(size)))?;
    let mut unused: Vec<u32> = Vec::new();
    loop {
        board.clear();
        board.queens.resize(size.as_usize(), 0);
        puzzle.excluded().iter().for_each(|&diagonal| board.exclude(diagonal));
        for given in puzzle.placed() {
            let (row, column) = (given.row.as_usize(), given.column.as_usize());
            if !(board.is_safe(row, column) && allowed(row, column)) {
                return Err(Unfinished::OutOfSteps);
            }
            board.place(row, column);
        }
        let movable: Vec<u32> = board.open_rows.ones().map(|row| row as u32).collect();
        sweep::shuffle_unused(&board, &mut unused, &mut random, effort)?;
        sweep::sweep(&mut board, &mut unused, allowed, effort)?;
        let movable = (movable.len(), |index| movable[index] as usize);
        if repair::repair(&mut board, &mut unused, movable, allowed, &mut random, effort)? {
            return Ok(board_of(board.queens));
        }
        // Laying the givens again is work too.
        effort.spend(puzzle.placed().len() + puzzle.excluded().len())?;
        effort.restart();
    }
}
