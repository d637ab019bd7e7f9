//! The four rungs that keep one queen in each row. Each takes O(n) memory.
//!
//! A candidate is the list of each row's column. Only a solution becomes a `Board`, since making one checks
//! every column, which takes longer than refuting most candidates.

use itertools::Itertools;
use nqueens_board::{Board, Observer, Operation, Size};
use nqueens_domain::{Domain, brute_force, filter, integers, power};

use crate::attacks::{no_attack, no_shared_column, no_shared_diagonal, note_pair};
use crate::watch::{Watch, Watched};

/// Every board with one queen in each row: nⁿ candidates.
pub(crate) fn product<O: Observer + Clone>(size: Size, watch: Watch<O>) -> impl Iterator<Item = Board> {
    let boards = Watched(any_columns(), watch.clone());
    brute_force(boards, size, move |_, columns| no_attack(columns, &watch)).map(board)
}

/// The same nⁿ candidates, of which the n! with distinct columns reach the diagonal test.
pub(crate) fn distinct_columns<O: Observer + Clone>(
    size: Size,
    watch: Watch<O>,
) -> impl Iterator<Item = Board> {
    let (boards, sieve) = (Watched(any_columns(), watch.clone()), watch.clone());
    let distinct = filter(boards, move |_, columns| no_shared_column(columns, &sieve));
    brute_force(distinct, size, move |_, columns| no_shared_diagonal(columns, &watch)).map(board)
}

/// Every board with one queen in each row and each column: n! candidates.
pub(crate) fn permutations<O: Observer + Clone>(size: Size, watch: Watch<O>) -> impl Iterator<Item = Board> {
    let boards = Watched(nqueens_domain::permutations(|size: &Size| size.get()), watch.clone());
    brute_force(boards, size, move |_, columns| no_shared_diagonal(columns, &watch)).map(board)
}

/// The same n! candidates from itertools, each a fresh list, tested on its pair combinations of rows.
pub(crate) fn itertools<O: Observer + Clone>(size: Size, watch: Watch<O>) -> impl Iterator<Item = Board> {
    let stop = watch.clone();
    (0..size.get()).permutations(size.as_usize()).take_while(move |_| !stop.stops()).map(board).filter(
        move |board| {
            watch.generated(board.columns(), &[]);
            watch.note(Operation::MethodCall);
            size.rows().array_combinations().all(|[upper, lower]| {
                watch.note(Operation::LoopTest);
                note_pair(&watch);
                !watch.test(board.collide(upper, lower))
            })
        },
    )
}

/// Any column, for each row.
fn any_columns() -> impl Domain<Size, Candidate = Vec<u32>> {
    power(integers(|size: &Size| 0..size.get()), |size| size.get())
}

fn board(columns: Vec<u32>) -> Board {
    Board::from_columns(columns).expect("a rung of size n gives n columns below n")
}
