//! CSPLib's numbering of diagonals: `[k, 1]` is r + c = k, and `[k, 0]` is r − c + n − 1 = k.

use nqueens_board::{Diagonal, Size};

/// The pair that names a diagonal of the board.
pub(crate) fn pair_of(diagonal: Diagonal, size: Size) -> (u32, u32) {
    match diagonal {
        Diagonal::Rising(sum) => (sum as u32, 1),
        Diagonal::Falling(difference) => ((difference + i64::from(size.get()) - 1) as u32, 0),
    }
}
