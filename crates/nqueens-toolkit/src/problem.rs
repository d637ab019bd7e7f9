//! What is asked, and of which board.

use std::fmt;

use nqueens_board::{Board, Puzzle, Size};

/// An empty board or a puzzle. Functions take a number, a [`Size`] or a `&Puzzle` in its place.
///
/// ```
/// use nqueens_toolkit::{Problem, Size};
///
/// assert_eq!(Problem::from(8), Problem::Empty(Size::new(8)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Problem<'a> {
    /// A board with no constraints.
    Empty(Size),
    /// A puzzle. The limits on an empty board's size do not bind it.
    Puzzle(&'a Puzzle),
}

impl<'a> Problem<'a> {
    /// The number of rows.
    pub fn size(self) -> Size {
        match self {
            Self::Empty(size) => size,
            Self::Puzzle(puzzle) => puzzle.size(),
        }
    }

    /// The puzzle, if it is one.
    pub fn puzzle(self) -> Option<&'a Puzzle> {
        match self {
            Self::Empty(_) => None,
            Self::Puzzle(puzzle) => Some(puzzle),
        }
    }

    pub(crate) fn is_solved_by(self, board: &Board) -> bool {
        match self {
            Self::Empty(size) => board.size() == size && board.is_solution(),
            Self::Puzzle(puzzle) => puzzle.is_solved_by(board),
        }
    }
}

impl From<u32> for Problem<'_> {
    fn from(n: u32) -> Self {
        Self::Empty(n.into())
    }
}

impl From<Size> for Problem<'_> {
    fn from(size: Size) -> Self {
        Self::Empty(size)
    }
}

impl<'a> From<&'a Puzzle> for Problem<'a> {
    fn from(puzzle: &'a Puzzle) -> Self {
        Self::Puzzle(puzzle)
    }
}

/// What an algorithm can be asked to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Task {
    /// Find one solution.
    Solve,
    /// Find them all.
    List,
    /// Find their number.
    Count,
}

impl Task {
    /// The largest empty board, by any algorithm.
    pub const fn max_size(self) -> Size {
        match self {
            Self::Solve => Size::new(2_000_000_000),
            Self::List => nqueens_backtrack::MAX_SIZE,
            Self::Count => nqueens_colorsplit::MAX_SIZE,
        }
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Solve => "solve",
            Self::List => "list",
            Self::Count => "count",
        }
    }
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
