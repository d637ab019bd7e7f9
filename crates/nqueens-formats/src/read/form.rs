//! What a form works with, and what it makes of a block.

pub(super) use super::draft::{Draft, Queens, range};
pub(super) use super::error::*;
pub(super) use super::known::Known;
pub(super) use super::lines::{Gap, Input, Line};
use super::record::Record;
pub(super) use super::vocabulary::*;
pub(super) use super::words::*;
pub(super) use crate::Format;

pub(super) enum Piece {
    Board(Draft),
    Record(Record),
    /// The size of the next board, and the line that states it.
    Size(u32, u64),
    Title(Title, u64),
    /// A line that might hold an answer, and was not read.
    Skipped(u64),
    /// A line that is no answer, but might be a square or two of the board beside it.
    Scrap(u64),
    Error(ReadError),
}

/// The pieces of the block that a form took, or `None` if it declined and took nothing.
pub(super) type Taken = Option<Vec<Piece>>;

impl From<Result<Draft>> for Piece {
    fn from(draft: Result<Draft>) -> Self {
        draft.map_or_else(Self::Error, Self::Board)
    }
}

pub(super) fn board(draft: Draft) -> Taken {
    Some(vec![Piece::Board(draft)])
}

pub(super) fn refuse(error: ReadError) -> Taken {
    Some(vec![Piece::Error(error)])
}

pub(super) fn skip(line: u64) -> Taken {
    Some(vec![Piece::Skipped(line)])
}

/// The block held nothing, or was handed back to be tried again.
pub(super) fn nothing() -> Taken {
    Some(Vec::new())
}
