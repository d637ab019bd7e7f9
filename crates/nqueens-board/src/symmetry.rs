//! The eight symmetries of the square.

use crate::{Board, Size, Square};

/// A way to turn or flip a board. Each takes solutions to solutions.
///
/// ```
/// use nqueens_board::{Board, Symmetry};
///
/// let mirrored = Board::from_columns(vec![1, 3, 0, 2])?.transformed(Symmetry::MirrorLeftRight);
/// assert_eq!(mirrored.unwrap().columns(), [2, 0, 3, 1]);
/// # Ok::<(), nqueens_board::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symmetry {
    /// Nothing moves.
    Identity,
    /// A quarter turn clockwise.
    QuarterTurn,
    /// A half turn.
    HalfTurn,
    /// Three quarter turns clockwise.
    ThreeQuarterTurn,
    /// Left and right change places.
    MirrorLeftRight,
    /// Top and bottom change places.
    MirrorTopBottom,
    /// A flip over the diagonal through the top left corner.
    Transpose,
    /// A flip over the diagonal through the top right corner.
    AntiTranspose,
}

impl Symmetry {
    /// All eight, the identity first.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::QuarterTurn,
        Self::HalfTurn,
        Self::ThreeQuarterTurn,
        Self::MirrorLeftRight,
        Self::MirrorTopBottom,
        Self::Transpose,
        Self::AntiTranspose,
    ];

    /// Where a square goes, or `None` if it is off the board.
    pub fn apply(self, square: Square, size: Size) -> Option<Square> {
        let (row, column) = (square.row.get(), square.column.get());
        let last = size.get().checked_sub(1)?;
        let (far_row, far_column) = (last.checked_sub(row)?, last.checked_sub(column)?);
        Some(match self {
            Self::Identity => square,
            Self::QuarterTurn => Square::at(column, far_row),
            Self::HalfTurn => Square::at(far_row, far_column),
            Self::ThreeQuarterTurn => Square::at(far_column, row),
            Self::MirrorLeftRight => Square::at(row, far_column),
            Self::MirrorTopBottom => Square::at(far_row, column),
            Self::Transpose => Square::at(column, row),
            Self::AntiTranspose => Square::at(far_column, far_row),
        })
    }
}

impl Board {
    /// The board turned or flipped.
    ///
    /// `None` if two queens would then share a row, which cannot happen to a solution.
    pub fn transformed(&self, symmetry: Symmetry) -> Option<Self> {
        const EMPTY: u32 = u32::MAX;
        let mut columns: Vec<u32> = vec![EMPTY; self.columns().len()];
        for queen in self.queens() {
            let image = symmetry.apply(queen, self.size())?;
            if std::mem::replace(&mut columns[image.row.as_usize()], image.column.get()) != EMPTY {
                return None;
            }
        }
        Some(Self::from_valid_columns(columns))
    }

    /// The first of this board's images in lexicographic order. Two boards are the same up to symmetry
    /// exactly when their canonical forms are equal.
    ///
    /// ```
    /// let board = nqueens_board::Board::from_columns(vec![2, 0, 3, 1])?;
    /// assert_eq!(board.canonical().columns(), [1, 3, 0, 2]);
    /// # Ok::<(), nqueens_board::BoardError>(())
    /// ```
    #[must_use]
    pub fn canonical(&self) -> Self {
        Symmetry::ALL[1..]
            .iter()
            .filter_map(|&symmetry| self.transformed(symmetry))
            .fold(self.clone(), Ord::min)
    }
}
