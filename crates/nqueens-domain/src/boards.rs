//! The domains of N-Queens boards.

use nqueens_board::{Board, Size};

use crate::{Domain, integers, map, permutations, power};

/// Every board with one queen in each row: nⁿ candidates, in lexicographic order.
pub fn product_boards() -> impl Domain<Size, Candidate = Board> + Copy {
    map(power(integers(|size: &Size| 0..size.get()), |size| size.get()), board, Board::into_columns)
}

/// Every board with one queen in each row and each column: n! candidates, in lexicographic order.
pub fn permutation_boards() -> impl Domain<Size, Candidate = Board> + Copy {
    map(permutations(|size: &Size| size.get()), board, Board::into_columns)
}

#[inline]
fn board(columns: Vec<u32>) -> Board {
    Board::from_columns(columns).expect("a domain of size n gives n columns below n")
}
