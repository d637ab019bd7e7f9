//! Why some numbers are not a board.

use crate::{Diagonal, Row, Size, Square};

/// Why a board, a position or a puzzle could not be built. Messages count rows and columns from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// A square lies outside the board.
    #[error("square {square} is off the {size} x {size} board: rows and columns must be less than {size}")]
    OffBoard {
        /// The square.
        square: Square,
        /// The board's size.
        size: Size,
    },
    /// A diagonal lies outside the board.
    #[error("the diagonal {diagonal} misses the {size} x {size} board")]
    DiagonalOffBoard {
        /// The diagonal.
        diagonal: Diagonal,
        /// The board's size.
        size: Size,
    },
    /// Two queens stand on one square.
    #[error("square {0} is given twice: a square holds one queen")]
    RepeatedSquare(Square),
    /// A [`Board`](crate::Board) needs a queen in this row.
    #[error("row {0} has no queen, and a board needs one in each row")]
    EmptyRow(Row),
    /// A [`Board`](crate::Board) cannot hold this row's queens.
    #[error("row {0} has more than one queen, and a board needs one in each row")]
    CrowdedRow(Row),
    /// A row of a matrix is too long or too short.
    #[error("row {row} has {squares} squares, and a matrix of {size} rows needs {size}")]
    NotSquare {
        /// The row.
        row: Row,
        /// Its length.
        squares: usize,
        /// The number of rows.
        size: Size,
    },
    /// An entry of a matrix is neither 0 nor 1.
    #[error("square {0} of the matrix must be 0 for an empty square or 1 for a queen")]
    NotBinary(Square),
    /// The size is past a limit.
    #[error("n = {size} is past the limit of {limit}")]
    TooLarge {
        /// The size asked for.
        size: u64,
        /// The largest size allowed.
        limit: Size,
    },
}

/// The size of a board with that many rows.
pub(crate) fn size_of_rows(rows: usize) -> Result<Size, BoardError> {
    let too_large = BoardError::TooLarge { size: rows as u64, limit: Size::new(u32::MAX) };
    Size::from_usize(rows).ok_or(too_large)
}

/// The squares in reading order, if all are on the board.
pub(crate) fn sorted_on_board(
    size: Size,
    squares: impl IntoIterator<Item = Square>,
) -> Result<Vec<Square>, BoardError> {
    let mut squares: Vec<Square> = squares.into_iter().collect();
    if let Some(&square) = squares.iter().find(|&&square| !size.contains(square)) {
        return Err(BoardError::OffBoard { square, size });
    }
    squares.sort_unstable();
    Ok(squares)
}
