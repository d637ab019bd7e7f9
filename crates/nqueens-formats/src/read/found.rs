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
    /// What the text left open. Usually nothing.
    pub assumptions: Vec<Assumption>,
}

impl<T> Found<T> {
    pub(super) fn filter_map<U>(self, change: impl FnOnce(T) -> Option<U>) -> Option<Found<U>> {
        let Self { item, line, format, one_based, assumptions } = self;
        Some(Found { item: change(item)?, line, format, one_based, assumptions })
    }
}

/// Queens that came from no text, as if they were a list on line 1.
impl From<Position> for Found<Position> {
    fn from(item: Position) -> Self {
        Self { item, line: 1, format: Format::List, one_based: false, assumptions: Vec::new() }
    }
}

/// What [`Reader::entries`](crate::Reader::entries) finds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Entry {
    /// Queens alone.
    Position(Position),
    /// The fields of a puzzle, or a grid with `#` in it.
    Puzzle(Puzzle),
}

impl Entry {
    pub(super) fn position(self) -> Option<Position> {
        if let Self::Position(position) = self { Some(position) } else { None }
    }

    pub(super) fn puzzle(self) -> Option<Puzzle> {
        if let Self::Puzzle(puzzle) = self { Some(puzzle) } else { None }
    }
}
