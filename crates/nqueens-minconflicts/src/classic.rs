//! Min-conflicts (Minton, Johnston, Philips and Laird), with restarts. A move takes O(n) time.

use nqueens_board::{Board, Observer, Operation, Size, Square, Step, Unfinished};

use crate::Search;
use crate::effort::Effort;
use crate::memory::{Refused, reserve};

/// How many unused columns the greedy start tries for a row. Trying them all would take quadratic time.
const TRIES: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Variant {
    /// A greedy start, and only attacked queens move.
    Greedy,
    /// A random start, and any queen may be picked.
    Textbook,
}

/// The search's own, and the list of unused columns.
pub(crate) fn memory(size: Size) -> u64 {
    Search::memory(size) + 4 * u64::from(size.get())
}

/// Starts from the `first` board, if there is one. Never ends for n = 2 and 3, unless the effort does.
pub(crate) fn solve<O: Observer>(
    size: Size,
    mut first: Option<&Board>,
    variant: Variant,
    seed: u64,
    effort: &mut Effort<'_, O>,
) -> Result<Board, Unfinished> {
    let mut search = Search::empty(size, seed).map_err(Refused::of(memory(size)))?;
    let mut unused: Vec<u32> = reserve(size.as_usize()).map_err(Refused::of(memory(size)))?;
    loop {
        search.clear(|| effort.poll())?;
        unused.clear();
        unused.extend(0..size.get());
        start(&mut search, first.take(), &mut unused, variant, effort)?;
        if repair(&mut search, size, variant, effort)? {
            return Ok(search.into_board());
        }
        effort.restart();
    }
}

/// Puts a queen in each row.
fn start<O: Observer>(
    search: &mut Search,
    given: Option<&Board>,
    unused: &mut Vec<u32>,
    variant: Variant,
    effort: &Effort<'_, O>,
) -> Result<(), Unfinished> {
    let _span = tracing::debug_span!("start").entered();
    let n = unused.len();
    for row in 0..n {
        effort.poll()?;
        if row % 4096 == 0 {
            effort.observer.progress(row as f64 / n as f64);
        }
        let column = match (given, variant) {
            (Some(board), _) => board.columns()[row],
            (None, Variant::Greedy) => take_safe_column(search, row, unused, effort.observer),
            (None, Variant::Textbook) => search.random.below(n) as u32,
        };
        search.push(column as usize);
        effort.observer.operation(Operation::QueenPlacement);
        effort.observer.step(Step::Place(Square::at(row as u32, column)));
    }
    effort.observer.operation(Operation::Candidate);
    Ok(())
}

/// A random unused column that is safe in this row, or else the last one tried.
fn take_safe_column(search: &mut Search, row: usize, unused: &mut Vec<u32>, observer: &impl Observer) -> u32 {
    let mut index = 0;
    for _ in 0..TRIES {
        index = search.random.below(unused.len());
        observer.operation(Operation::SquareRead);
        if search.queens_through(row, unused[index] as usize) == 0 {
            break;
        }
    }
    unused.swap_remove(index)
}

/// Moves queens until all are safe, or says `false` on a stall.
fn repair<O: Observer>(
    search: &mut Search,
    size: Size,
    variant: Variant,
    effort: &mut Effort<'_, O>,
) -> Result<bool, Unfinished> {
    let _span = tracing::debug_span!("repair", attacking_pairs = search.attacking_pairs()).entered();
    let observer = effort.observer;
    let mut patience = 2 * u64::from(size.get()) + 50;
    while !search.all_safe() && patience > 0 {
        effort.spend(1)?;
        let picked = match variant {
            Variant::Greedy => search.pick_attacked_queen(),
            Variant::Textbook => search.pick_any_queen(),
        };
        let from = search.queen(picked.expect("some queen is attacked"));
        // Picking a safe queen is no sign of a stall, and near the end the textbook picks little else.
        patience -= u64::from(search.conflicts(from) > 0);
        let to = search.least_attacked_square(from.row);
        search.move_queen(to);
        search.moves(from.row).for_each(|_| observer.operation(Operation::SquareRead));
        observer.operation(Operation::QueenPlacement);
        observer.operation(Operation::Candidate);
        observer.step(Step::Move(from, to));
    }
    Ok(search.all_safe())
}
