//! A board with one queen in each row.

use std::fmt::{self, Write};

use crate::error::size_of_rows;
use crate::{BoardError, Column, Position, Row, Size, Square};

/// One queen in each row, stored as the column of each. The queens may attack each other.
///
/// Boards of one size sort in lexicographic order. The default is the empty board, n = 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    /// No longer than `u32::MAX`, and every entry is less than the length.
    columns: Vec<u32>,
}

impl Board {
    /// Takes the column of each row, and refuses one that is off the board.
    ///
    /// ```
    /// use nqueens_board::Board;
    ///
    /// assert!(Board::from_columns(vec![1, 3, 0, 2]).is_ok());
    /// assert!(Board::from_columns(vec![2, 4, 1, 3]).is_err());
    /// ```
    #[inline]
    pub fn from_columns(columns: Vec<u32>) -> Result<Self, BoardError> {
        let size = size_of_rows(columns.len())?;
        let board = Self { columns };
        // A fold with no early exit vectorizes.
        if board.columns.iter().fold(false, |off, &column| off | (column >= size.get()))
            && let Some(square) = board.queens().find(|&square| !size.contains(square))
        {
            return Err(BoardError::OffBoard { square, size });
        }
        Ok(board)
    }

    /// For columns that are on the board by construction.
    pub(crate) fn from_valid_columns(columns: Vec<u32>) -> Self {
        Self { columns }
    }

    /// Takes (row, column) pairs in any order, one for each row.
    ///
    /// ```
    /// let board = nqueens_board::Board::from_pairs([(1, 0), (0, 1)])?;
    /// assert_eq!(board.columns(), [1, 0]);
    /// # Ok::<(), nqueens_board::BoardError>(())
    /// ```
    pub fn from_pairs(pairs: impl IntoIterator<Item = (u32, u32)>) -> Result<Self, BoardError> {
        let queens: Vec<Square> = pairs.into_iter().map(|(row, column)| Square::at(row, column)).collect();
        Position::new(size_of_rows(queens.len())?, queens)?.into_board()
    }

    /// Takes a square matrix of 0s with one 1 in each row.
    ///
    /// ```
    /// let board = nqueens_board::Board::from_matrix(&[[0, 1], [1, 0]])?;
    /// assert_eq!(board.columns(), [1, 0]);
    /// # Ok::<(), nqueens_board::BoardError>(())
    /// ```
    pub fn from_matrix(matrix: &[impl AsRef<[u8]>]) -> Result<Self, BoardError> {
        let size = size_of_rows(matrix.len())?;
        let mut queens: Vec<Square> = Vec::new();
        for (row, entries) in size.rows().zip(matrix.iter().map(AsRef::as_ref)) {
            if entries.len() != size.as_usize() {
                return Err(BoardError::NotSquare { row, squares: entries.len(), size });
            }
            for (column, entry) in size.columns().zip(entries) {
                match entry {
                    0 => {}
                    1 => queens.push(Square::new(row, column)),
                    _ => return Err(BoardError::NotBinary(Square::new(row, column))),
                }
            }
        }
        Position::new(size, queens)?.into_board()
    }

    /// The number of rows.
    #[inline]
    pub fn size(&self) -> Size {
        Size::new(self.columns.len() as u32)
    }

    /// The column of each row.
    #[inline]
    pub fn columns(&self) -> &[u32] {
        &self.columns
    }

    /// The column of each row, without a copy.
    #[inline]
    pub fn into_columns(self) -> Vec<u32> {
        self.columns
    }

    /// Where a row's queen stands, or `None` for a row that is off the board.
    #[inline]
    pub fn column(&self, row: Row) -> Option<Column> {
        self.columns.get(row.as_usize()).copied().map(Column::new)
    }

    /// The queens' squares, from the top.
    #[inline]
    pub fn queens(&self) -> impl DoubleEndedIterator<Item = Square> + ExactSizeIterator + Clone + '_ {
        self.columns.iter().enumerate().map(|(row, &column)| Square::at(row as u32, column))
    }

    /// A new board on which that row's queen stands in that column.
    pub fn with_queen(&self, row: Row, column: Column) -> Result<Self, BoardError> {
        let (square, size) = (Square::new(row, column), self.size());
        if !size.contains(square) {
            return Err(BoardError::OffBoard { square, size });
        }
        let mut board = self.clone();
        board.columns[row.as_usize()] = column.get();
        Ok(board)
    }

    /// Whether the queens of two different rows attack each other. A row off the board has no queen.
    #[inline]
    pub fn collide(&self, first: Row, second: Row) -> bool {
        let (Some(one), Some(other)) = (self.column(first), self.column(second)) else { return false };
        first != second
            && (one == other || one.get().abs_diff(other.get()) == first.get().abs_diff(second.get()))
    }

    /// The (row, column) of each queen, from the top.
    pub fn to_pairs(&self) -> Vec<(u32, u32)> {
        self.queens().map(|queen| (queen.row.get(), queen.column.get())).collect()
    }

    /// The n × n matrix with 1 for a queen and 0 for an empty square.
    pub fn to_matrix(&self) -> Vec<Vec<u8>> {
        let entries = |&queen: &u32| (0..self.size().get()).map(|column| u8::from(column == queen)).collect();
        self.columns.iter().map(entries).collect()
    }
}

/// The `_ Q _ _` picture: a line for each row, and no newline after the last.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        draw(f, self.size(), |square| if self.column(square.row) == Some(square.column) { 'Q' } else { '_' })
    }
}

pub(crate) fn draw(f: &mut fmt::Formatter<'_>, size: Size, mark: impl Fn(Square) -> char) -> fmt::Result {
    for row in size.rows() {
        for column in size.columns() {
            f.write_str(match (row.get(), column.get()) {
                (0, 0) => "",
                (_, 0) => "\n",
                _ => " ",
            })?;
            f.write_char(mark(Square::new(row, column)))?;
        }
    }
    Ok(())
}
