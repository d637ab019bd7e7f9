//! CSPLib's numbering of diagonals: `[k, 1]` is r + c = k, and `[k, 0]` is r − c + n − 1 = k.

use nqueens_board::{Diagonal, Size};

/// The pair that names a diagonal of the board.
pub(crate) fn pair_of(diagonal: Diagonal, size: Size) -> (u32, u32) {
    match diagonal {
        Diagonal::Rising(sum) => (sum as u32, 1),
        Diagonal::Falling(difference) => ((difference + i64::from(size.get()) - 1) as u32, 0),
    }
}

/// The diagonal that a pair names, if the board has it.
pub(crate) fn diagonal_of((k, kind): (u32, u32), size: Size) -> Option<Diagonal> {
    let diagonal = match kind {
        1 => Diagonal::Rising(k.into()),
        0 => Diagonal::Falling(i64::from(k) + 1 - i64::from(size.get())),
        _ => return None,
    };
    diagonal.crosses(size).then_some(diagonal)
}
