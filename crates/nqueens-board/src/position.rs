//! Any queens on a board.

use crate::error::sorted_on_board;
use crate::{Board, BoardError, Row, Size, Square};

/// Any queens on distinct squares: too few, too many, or two in a row.
///
/// ```
/// use nqueens_board::{Position, Size, Square};
///
/// let position = Position::new(Size::new(4), [Square::at(0, 1), Square::at(0, 3)])?;
/// assert_eq!(position.check().attacking_pairs(), 1);
/// assert!(position.into_board().is_err());
/// # Ok::<(), nqueens_board::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position(Queens);

/// One queen a row is always stored as a `Board`, at half the memory, so equal positions compare equal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Queens {
    OneInEachRow(Board),
    Other(Size, Vec<Square>),
}

impl Position {
    /// Takes queens in any order. Refuses a square that is off the board or given twice.
    pub fn new(size: Size, queens: impl IntoIterator<Item = Square>) -> Result<Self, BoardError> {
        let queens = sorted_on_board(size, queens)?;
        if let Some(pair) = queens.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(BoardError::RepeatedSquare(pair[0]));
        }
        if queens.iter().map(|queen| queen.row).eq(size.rows()) {
            return Ok(
                Board::from_valid_columns(queens.iter().map(|queen| queen.column.get()).collect()).into()
            );
        }
        Ok(Self(Queens::Other(size, queens)))
    }

    /// The number of rows.
    pub fn size(&self) -> Size {
        match &self.0 {
            Queens::OneInEachRow(board) => board.size(),
            Queens::Other(size, _) => *size,
        }
    }

    /// The queens' squares, in reading order.
    pub fn queens(&self) -> impl DoubleEndedIterator<Item = Square> + ExactSizeIterator + Clone + '_ {
        let count = match &self.0 {
            Queens::OneInEachRow(board) => board.columns().len(),
            Queens::Other(_, queens) => queens.len(),
        };
        (0..count).map(|index| match &self.0 {
            Queens::OneInEachRow(board) => Square::at(index as u32, board.columns()[index]),
            Queens::Other(_, queens) => queens[index],
        })
    }

    /// The board, if each row has exactly one queen.
    pub fn as_board(&self) -> Option<&Board> {
        match &self.0 {
            Queens::OneInEachRow(board) => Some(board),
            Queens::Other(..) => None,
        }
    }

    /// The board, or the first row that does not have exactly one queen.
    pub fn into_board(self) -> Result<Board, BoardError> {
        let queens = match self.0 {
            Queens::OneInEachRow(board) => return Ok(board),
            Queens::Other(_, queens) => queens,
        };
        let good = queens.iter().enumerate().take_while(|(row, queen)| queen.row.as_usize() == *row).count();
        Err(match queens.get(good) {
            Some(queen) if queen.row.as_usize() < good => BoardError::CrowdedRow(queen.row),
            _ => BoardError::EmptyRow(Row::new(good as u32)),
        })
    }
}

impl From<Board> for Position {
    fn from(board: Board) -> Self {
        Self(Queens::OneInEachRow(board))
    }
}
