//! The four rungs that keep one queen in each row. Each takes O(n) memory.

use itertools::Itertools;
use nqueens_board::{Board, Observer, Operation, Size};
use nqueens_domain::{brute_force, filter, permutation_boards, product_boards};

use crate::attacks::{no_attack, no_shared_column, no_shared_diagonal, note_pair};
use crate::watch::{Watch, Watched};

/// Every board with one queen in each row: nⁿ candidates.
pub(crate) fn product<O: Observer + Clone>(size: Size, watch: Watch<O>) -> impl Iterator<Item = Board> {
    let boards = Watched(product_boards(), watch.clone());
    brute_force(boards, size, move |_, board| no_attack(board, &watch))
}

/// The same nⁿ candidates, of which the n! with distinct columns reach the diagonal test.
pub(crate) fn distinct_columns<O: Observer + Clone>(
    size: Size,
    watch: Watch<O>,
) -> impl Iterator<Item = Board> {
    let (boards, sieve) = (Watched(product_boards(), watch.clone()), watch.clone());
    let distinct = filter(boards, move |_, board| no_shared_column(board, &sieve));
    brute_force(distinct, size, move |_, board| no_shared_diagonal(board, &watch))
}

/// Every board with one queen in each row and each column: n! candidates.
pub(crate) fn permutations<O: Observer + Clone>(size: Size, watch: Watch<O>) -> impl Iterator<Item = Board> {
    let boards = Watched(permutation_boards(), watch.clone());
    brute_force(boards, size, move |_, board| no_shared_diagonal(board, &watch))
}

/// The same n! candidates from itertools, each a fresh list, tested on its pair combinations of rows.
pub(crate) fn itertools<O: Observer + Clone>(size: Size, watch: Watch<O>) -> impl Iterator<Item = Board> {
    let stop = watch.clone();
    (0..size.get())
        .permutations(size.as_usize())
        .take_while(move |_| !stop.stops())
        .filter_map(|columns| Board::from_columns(columns).ok())
        .filter(move |board| {
            watch.generated(board, &[]);
            watch.note(Operation::MethodCall);
            size.rows().array_combinations().all(|[upper, lower]| {
                watch.note(Operation::LoopTest);
                note_pair(&watch);
                !watch.test(board.collide(upper, lower))
            })
        })
}
