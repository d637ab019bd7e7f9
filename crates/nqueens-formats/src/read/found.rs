//! What a reader gives.

use nqueens_board::{Position, Puzzle};

use super::error::Assumption;
use crate::Format;

/// A board or a puzzle, and where and how it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found<T> {
    /// The board or the puzzle.
    pub item: T,
    /// The line on which it starts, counted from 1.
    pub line: u64,
    /// The format that it was in. A matrix counts as a grid.
    pub format: Format,
    /// Whether its numbers were read as counting from 1.
    pub one_based: bool,
    /// Whether the text states its size, as in `n = 8`.
    pub states_size: bool,
    /// What the text left open. Usually nothing.
    pub assumptions: Vec<Assumption>,
}

impl<T> Found<T> {
    pub(super) fn new(item: T, line: u64, format: Format) -> Self {
        Self { item, line, format, one_based: false, states_size: false, assumptions: Vec::new() }
    }

    pub(super) fn map<U>(self, change: impl FnOnce(T) -> U) -> Found<U> {
        let Self { item, line, format, one_based, states_size, assumptions } = self;
        Found { item: change(item), line, format, one_based, states_size, assumptions }
    }
}

/// Queens that came from no text, as if they were a list on line 1.
impl From<Position> for Found<Position> {
    fn from(item: Position) -> Self {
        Self::new(item, 1, Format::List)
    }
}

/// What [`Reader::entries`](crate::Reader::entries) finds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    /// Queens alone.
    Position(Position),
    /// The fields of a puzzle, or a grid with `#` in it.
    Puzzle(Puzzle),
}

/// What somebody answered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    /// That these queens are a solution.
    Board(Found<Position>),
    /// That there is no solution.
    NoSolution,
}
