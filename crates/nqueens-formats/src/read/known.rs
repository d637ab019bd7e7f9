//! What is known before a block is read.

use std::sync::Arc;

use super::runs::Runs;
use crate::Format;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wanted {
    Boards,
    Puzzles,
    Either,
}

#[derive(Clone, Debug)]
pub(super) struct Known {
    pub(super) wanted: Wanted,
    pub(super) format: Option<Format>,
    /// How to count where the numbers do not show it.
    pub(super) one_based: bool,
    /// The base that a record states.
    pub(super) base: Option<u32>,
    /// The size that the caller expects.
    pub(super) expected: Option<u32>,
    /// The size that the text states for the next board, and the line that states it.
    pub(super) stated: Option<(u32, u64)>,
    /// The size of the last board.
    pub(super) seen: Option<u32>,
    /// Whether a line such as `no solution` counts as an answer.
    pub(super) keeps_places: bool,
    /// Whether only the last board counts, so that no earlier one may stand in for it.
    pub(super) wants_last: bool,
    /// The field that the caller named.
    pub(super) column: Option<Arc<str>>,
    pub(super) runs: Runs,
}

impl Known {
    pub(super) fn size(&self) -> Option<usize> {
        self.stated.map(|(size, _)| size).or(self.expected).map(|size| size as usize)
    }

    /// The size, or else that of the other boards.
    pub(super) fn likely_size(&self) -> Option<usize> {
        self.size().or(self.seen.map(|size| size as usize))
    }

    pub(super) fn wants_puzzles(&self) -> bool {
        self.wanted == Wanted::Puzzles
    }

    /// Whether a line of plain numbers may be read in this format.
    pub(super) fn allows(&self, format: Format) -> bool {
        let asked = self.format.map(|asked| if asked == Format::Matrix { Format::Grid } else { asked });
        asked.is_none_or(|asked| asked == format || asked == Format::Json)
    }
}
