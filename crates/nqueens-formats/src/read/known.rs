//! What is known of a text before it is read.

use super::input::Runs;
use crate::Format;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Wanted {
    #[default]
    Boards,
    Puzzles,
    Either,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Known {
    pub(super) wanted: Wanted,
    pub(super) format: Option<Format>,
    /// The size of the task.
    pub(super) size: Option<u32>,
    /// What the numbers count from, whatever they show.
    pub(super) base: Option<u32>,
    /// Whether they count from 1 where they do not show it.
    pub(super) one_based: bool,
    /// Whether some puzzle of the text has a 0, so that all count from 0.
    pub(super) shows_zero: bool,
    /// Whether pairs are (column, row).
    pub(super) column_first: bool,
    /// Whether the text is one answer among words, and not a file of many.
    pub(super) is_reply: bool,
    pub(super) runs: Runs,
}

impl Known {
    pub(super) fn allows(&self, format: Format) -> bool {
        self.format.is_none_or(|asked| asked == format || (asked, format) == (Format::Matrix, Format::Grid))
    }
}
