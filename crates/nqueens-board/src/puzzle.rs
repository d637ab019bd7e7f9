//! A board to complete, under constraints.

use std::collections::HashSet;
use std::fmt;

use crate::board::draw;
use crate::error::sorted_on_board;
use crate::{Board, BoardError, Diagonal, Position, Size, Square};

/// Queens that a solution must have, and squares and diagonals that it must leave empty.
///
/// A puzzle may contradict itself: it then has no solution. Its memory follows its constraints, not n².
///
/// ```
/// use nqueens_board::{Board, Puzzle, Size, Square};
///
/// let puzzle = Puzzle::new(Size::new(4))?.place([Square::at(0, 1)])?.block([Square::at(3, 3)])?;
/// assert!(puzzle.is_solved_by(&Board::from_columns(vec![1, 3, 0, 2])?));
/// assert!(!puzzle.is_solved_by(&Board::from_columns(vec![2, 0, 3, 1])?));
/// # Ok::<(), nqueens_board::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    size: Size,
    placed: Vec<Square>,
    blocked: Vec<Square>,
    excluded: Vec<Diagonal>,
}

/// A constraint of a [`Puzzle`] that some queens break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Violation {
    /// The queens stand on a board of this size, which is not the puzzle's.
    WrongSize(Size),
    /// The puzzle places a queen here, and there is none.
    Missing(Square),
    /// A queen stands on this blocked square.
    Blocked(Square),
    /// A queen stands on an excluded diagonal.
    Excluded(Square, Diagonal),
}

impl Puzzle {
    /// The largest puzzle.
    pub const MAX_SIZE: Size = Size::new(1_000_000);

    /// A puzzle with no constraints. Refuses a size past [`Self::MAX_SIZE`].
    pub fn new(size: Size) -> Result<Self, BoardError> {
        if size > Self::MAX_SIZE {
            return Err(BoardError::TooLarge { size: size.get().into(), limit: Self::MAX_SIZE });
        }
        Ok(Self { size, placed: Vec::new(), blocked: Vec::new(), excluded: Vec::new() })
    }

    /// Adds given queens, as squares or as (row, column) pairs. Each call sorts, so pass many at once.
    ///
    /// ```
    /// use nqueens_board::{Puzzle, Size, Square};
    ///
    /// let puzzle = Puzzle::new(Size::new(8))?.place([(4, 1), (0, 2)])?;
    /// assert_eq!(puzzle.placed(), [Square::at(0, 2), Square::at(4, 1)]);
    /// # Ok::<(), nqueens_board::BoardError>(())
    /// ```
    pub fn place(mut self, queens: impl IntoIterator<Item: Into<Square>>) -> Result<Self, BoardError> {
        self.placed = merged(self.size, self.placed, queens)?;
        Ok(self)
    }

    /// Adds given queens, as (row, column) pairs.
    pub fn place_pairs(self, queens: impl IntoIterator<Item = (u32, u32)>) -> Result<Self, BoardError> {
        self.place(queens)
    }

    /// Adds blocked squares, as squares or as (row, column) pairs. Each call sorts, so pass many at once.
    pub fn block(mut self, squares: impl IntoIterator<Item: Into<Square>>) -> Result<Self, BoardError> {
        self.blocked = merged(self.size, self.blocked, squares)?;
        Ok(self)
    }

    /// Adds excluded diagonals, after those that it has.
    pub fn exclude(mut self, diagonals: impl IntoIterator<Item = Diagonal>) -> Result<Self, BoardError> {
        for diagonal in diagonals {
            if !diagonal.crosses(self.size) {
                return Err(BoardError::DiagonalOffBoard { diagonal, size: self.size });
            }
            self.excluded.push(diagonal);
        }
        Ok(self)
    }

    /// Keeps the first `count` excluded diagonals, or all if there are fewer.
    #[must_use]
    pub fn first_diagonals(mut self, count: usize) -> Self {
        self.excluded.truncate(count);
        self
    }

    /// The number of rows.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The given queens, in reading order, each once.
    pub fn placed(&self) -> &[Square] {
        &self.placed
    }

    /// The blocked squares, in reading order, each once.
    pub fn blocked(&self) -> &[Square] {
        &self.blocked
    }

    /// The excluded diagonals as they were given: in that order, with any repeats.
    pub fn excluded(&self) -> &[Diagonal] {
        &self.excluded
    }

    /// Whether the square is blocked, or on an excluded diagonal.
    pub fn forbids(&self, square: Square) -> bool {
        self.blocked.binary_search(&square).is_ok()
            || square.diagonals().iter().any(|diagonal| self.excluded.contains(diagonal))
    }

    /// The squares that could take one more queen, in reading order. It tests all n², so it suits small boards.
    ///
    /// ```
    /// use nqueens_board::{Puzzle, Size, Square};
    ///
    /// let puzzle = Puzzle::new(Size::new(3))?.place([(0, 0)])?.block([(1, 2)])?;
    /// assert!(puzzle.open_squares().eq([Square::at(2, 1)]));
    /// # Ok::<(), nqueens_board::BoardError>(())
    /// ```
    pub fn open_squares(&self) -> impl Iterator<Item = Square> {
        let is_taken = |square| self.placed.iter().any(|&queen| queen == square || queen.attacks(square));
        self.size.squares().filter(move |&square| !is_taken(square) && !self.forbids(square))
    }

    /// Whether the board is a solution that obeys every constraint.
    pub fn is_solved_by(&self, board: &Board) -> bool {
        board.is_solution() && self.broken_by(board.size(), board.queens()).is_empty()
    }

    /// The constraints that a position breaks. Attacks are left to [`Position::check`].
    ///
    /// ```
    /// use nqueens_board::{Board, Puzzle, Size, Square, Violation};
    ///
    /// let puzzle = Puzzle::new(Size::new(4))?.block([(0, 1)])?;
    /// let answer = Board::from_columns(vec![1, 3, 0, 2])?;
    /// assert_eq!(puzzle.violations(&answer.into()), [Violation::Blocked(Square::at(0, 1))]);
    /// # Ok::<(), nqueens_board::BoardError>(())
    /// ```
    pub fn violations(&self, position: &Position) -> Vec<Violation> {
        self.broken_by(position.size(), position.queens())
    }

    /// `queens` come in reading order.
    fn broken_by(&self, size: Size, queens: impl Iterator<Item = Square>) -> Vec<Violation> {
        if size != self.size {
            return vec![Violation::WrongSize(size)];
        }
        let excluded: HashSet<Diagonal> = self.excluded.iter().copied().collect();
        let mut givens = self.placed.iter().copied().peekable();
        let mut broken: Vec<Violation> = Vec::new();
        for queen in queens {
            while let Some(given) = givens.next_if(|&given| given <= queen) {
                broken.extend((given != queen).then_some(Violation::Missing(given)));
            }
            broken.extend(self.blocked.binary_search(&queen).is_ok().then_some(Violation::Blocked(queen)));
            let crossed = queen.diagonals().into_iter().filter(|diagonal| excluded.contains(diagonal));
            broken.extend(crossed.map(|diagonal| Violation::Excluded(queen, diagonal)));
        }
        broken.extend(givens.map(Violation::Missing));
        broken
    }
}

/// The squares of both lists in reading order, each once.
fn merged(
    size: Size,
    old: Vec<Square>,
    new: impl IntoIterator<Item: Into<Square>>,
) -> Result<Vec<Square>, BoardError> {
    let mut squares = sorted_on_board(size, old.into_iter().chain(new.into_iter().map(Into::into)))?;
    squares.dedup();
    Ok(squares)
}

/// The picture of a [`Board`], with `#` on each square that is blocked or on an excluded diagonal.
///
/// ```
/// use nqueens_board::{Puzzle, Size};
///
/// let puzzle = Puzzle::new(Size::new(3))?.place([(0, 1)])?.block([(2, 2)])?;
/// assert_eq!(puzzle.to_string(), "_ Q _\n_ _ _\n_ _ #");
/// # Ok::<(), nqueens_board::BoardError>(())
/// ```
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let excluded: HashSet<&Diagonal> = self.excluded.iter().collect();
        draw(f, self.size, |square| {
            if self.placed.binary_search(&square).is_ok() {
                'Q'
            } else if self.blocked.binary_search(&square).is_ok()
                || square.diagonals().iter().any(|diagonal| excluded.contains(diagonal))
            {
                '#'
            } else {
                '_'
            }
        })
    }
}
