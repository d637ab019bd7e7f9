//! What is asked, and of which board.

use std::fmt;

use nqueens_board::{Board, Contradiction, Puzzle, Size, Square};
use nqueens_formats::{algebraic_name, pair_name};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::{Error, ErrorKind};
use crate::puzzle_json::PuzzleJson;
use crate::value;

/// How many faults of a puzzle's givens are named.
const NAMED: usize = 5;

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

    /// An empty board is a puzzle with no clues.
    pub(crate) fn to_puzzle(self) -> Result<Puzzle, Error> {
        Ok(self.puzzle().cloned().map_or_else(|| Puzzle::new(self.size()), Ok)?)
    }

    pub(crate) fn is_solved_by(self, board: &Board) -> bool {
        match self {
            Self::Empty(size) => board.size() == size && board.is_solution(),
            Self::Puzzle(puzzle) => puzzle.is_solved_by(board),
        }
    }

    /// The verdict that it has no solution, with what is wrong with its givens, if anything is.
    pub(crate) fn no_solution(self, one_based: bool) -> Error {
        let size = self.size();
        let Self::Puzzle(puzzle) = self else {
            return ErrorKind::NoSolution.because(format_args!("n = {size} has no solution"));
        };
        let name = |square: Square| match algebraic_name(square, size).filter(|_| size.get() <= 26) {
            Some(algebraic) => format!("{algebraic} {}", pair_name(square, one_based)),
            None => pair_name(square, one_based),
        };
        let describe = |(at, fault): (usize, &Contradiction)| match *fault {
            _ if at == NAMED => "\n  and more".to_owned(),
            Contradiction::Attack(one, other) => {
                format!("\n  the given queens on {} and {} attack each other", name(one), name(other))
            }
            Contradiction::Blocked(queen) => {
                format!("\n  the given queen on {} is on a blocked square", name(queen))
            }
            Contradiction::Excluded(queen, _) => {
                format!("\n  the given queen on {} is on an excluded diagonal", name(queen))
            }
            other => format!("\n  {other:?}"),
        };
        let faults: String =
            puzzle.contradictions().iter().take(NAMED + 1).enumerate().map(describe).collect();
        let colon = if faults.is_empty() { "" } else { ":" };
        ErrorKind::NoSolution.because(format_args!("this puzzle has no solution{colon}{faults}"))
    }
}

/// The [`Problem`] of a request. In JSON it is a size, or a puzzle as in a file of the format `json`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OwnedProblem {
    /// A board with no constraints.
    Empty(Size),
    /// A puzzle.
    Puzzle(Puzzle),
}

impl<'a> From<&'a OwnedProblem> for Problem<'a> {
    fn from(problem: &'a OwnedProblem) -> Self {
        match problem {
            OwnedProblem::Empty(size) => Self::Empty(*size),
            OwnedProblem::Puzzle(puzzle) => Self::Puzzle(puzzle),
        }
    }
}

impl Serialize for OwnedProblem {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Empty(size) => value::serialize(size, serializer),
            Self::Puzzle(puzzle) => PuzzleJson::new(puzzle, false).serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for OwnedProblem {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = serde_json::Value::deserialize(deserializer)?;
        if !json.is_object() {
            return value::deserialize(json).map(Self::Empty).map_err(D::Error::custom);
        }
        let puzzle = PuzzleJson::deserialize(json).map_err(D::Error::custom)?;
        puzzle.to_puzzle().map(Self::Puzzle).map_err(D::Error::custom)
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
    /// Every task.
    pub const ALL: [Self; 3] = [Self::Solve, Self::List, Self::Count];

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
