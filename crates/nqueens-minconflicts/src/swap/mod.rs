//! The search for huge boards, after Sosič and Gu. No queen on its board is ever attacked.
//!
//! 1. [`sweep`]: the columns, in random order, each take a safe square in a window of 56 rows. One word of
//!    each diagonal bitset tests the whole window, so a queen costs two cache lines and seldom a second try.
//! 2. [`repair`]: the last few rows get in by swapping with queens that are placed.

mod bits;
mod partial;
mod queue;
mod repair;
mod shuffle;
mod sweep;

use nqueens_board::{Board, Observer, Puzzle, Size, Square, Unfinished};

use self::partial::Partial;
use self::queue::Queue;
use self::shuffle::Shuffle;
use crate::effort::Effort;
use crate::memory::Refused;
use crate::random::Random;

/// Each half of a column's number must fit the shuffle's 16 bits.
const MAX_SIZE: Size = Size::new(4_000_000_000);

/// How many columns may wait at the back of the queue. About one in a hundred misses at its first try.
fn waiting(n: usize) -> usize {
    if n < shuffle::FROM { n } else { n / 32 }
}

pub(crate) fn memory(size: Size) -> u64 {
    Partial::memory(size) + Queue::memory(waiting(size.as_usize()))
}

/// Never ends for n = 2 and 3, unless the effort does.
pub(crate) fn solve<O: Observer>(
    size: Size,
    seed: u64,
    effort: &mut Effort<'_, O>,
) -> Result<Board, Unfinished> {
    if size > MAX_SIZE {
        return Err(Unfinished::TooLarge { limit: MAX_SIZE });
    }
    let (n, mut random) = (size.as_usize(), Random::new(seed));
    let mut board = Partial::reserve(size).map_err(Refused::of(memory(size)))?;
    let mut queue = Queue::reserve(waiting(n)).map_err(Refused::of(memory(size)))?;
    loop {
        board.clear();
        if n < shuffle::FROM {
            queue.list(0..size.get(), &mut random);
        } else {
            queue.compute(Some(Shuffle::new(n, &mut random)));
        }
        let all_open = |first: usize| u64::MAX >> (first + 64).saturating_sub(n);
        let open = sweep::sweep(&mut board, &mut queue, all_open, |_, _| true, effort)?;
        if repair::repair(&mut board, open, queue.drain(), (n, |row| row), |_, _| true, &mut random, effort)?
        {
            return Ok(board.into_board());
        }
        effort.restart();
    }
}

/// The steps after which a completion gives up, by default.
pub(crate) fn budget(puzzle: &Puzzle) -> u64 {
    let open_rows = puzzle.size().as_usize().saturating_sub(puzzle.placed().len()) as u64;
    10 * open_rows + 2000 * open_rows.min(2000)
}

pub(crate) fn complete<O: Observer>(
    puzzle: &Puzzle,
    seed: u64,
    effort: &mut Effort<'_, O>,
) -> Result<Board, Unfinished> {
    let (size, n, mut random) = (puzzle.size(), puzzle.size().as_usize(), Random::new(seed));
    let allowed = |row: usize, column: usize| {
        puzzle.blocked().binary_search(&Square::at(row as u32, column as u32)).is_err()
    };
    let bytes = Partial::memory(size) + Queue::memory(n);
    let mut board = Partial::reserve(size).map_err(Refused::of(bytes))?;
    let mut queue = Queue::reserve(n).map_err(Refused::of(bytes))?;
    loop {
        let taken = lay_givens(&mut board, puzzle, allowed).ok_or(Unfinished::OutOfSteps)?;
        let movable: Vec<usize> = (0..n).filter(|&row| board.is_open(row)).collect();
        let mut open_rows = vec![0; n / 8 + 8];
        movable.iter().for_each(|row| open_rows[row / 8] |= 1 << (row % 8));
        queue.list((0..size.get()).filter(|&column| !taken[column as usize]), &mut random);
        let open =
            sweep::sweep(&mut board, &mut queue, |first| bits::load(&open_rows, first / 8), allowed, effort)?;
        let movable = (movable.len(), |index| movable[index]);
        if repair::repair(&mut board, open, queue.drain(), movable, allowed, &mut random, effort)? {
            return Ok(board.into_board());
        }
        // Laying the givens again is work too.
        effort.spend(puzzle.placed().len() + puzzle.excluded().len())?;
        effort.restart();
    }
}

/// Starts afresh from the puzzle, and says which columns it takes, or `None` if it contradicts itself.
fn lay_givens(
    board: &mut Partial,
    puzzle: &Puzzle,
    allowed: impl Fn(usize, usize) -> bool,
) -> Option<Vec<bool>> {
    let mut taken = vec![false; board.n];
    board.clear();
    board.open_rows_before(board.n);
    puzzle.excluded().iter().for_each(|&diagonal| board.exclude(diagonal));
    for given in puzzle.placed() {
        let (row, column) = (given.row.as_usize(), given.column.as_usize());
        let safe = board.is_open(row) && !taken[column] && board.diagonals_are_free(row, column);
        (safe && allowed(row, column)).then(|| board.place(row, column))?;
        taken[column] = true;
    }
    Some(taken)
}
