//! How the answers of a text fared.

use std::fmt;

use nqueens_board::Size;
use serde::Serialize;

use super::census::Census;
use super::verdict::{Grade, Status, counted, grouped};

/// How many answers have each [`Status`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each field is named for its status")]
pub struct Counts {
    pub valid: u64,
    pub invalid: u64,
    pub empty: u64,
    pub unreadable: u64,
    pub unpaired: u64,
    pub undecided: u64,
}

impl Counts {
    /// How many there are in all.
    pub fn total(mut self) -> u64 {
        Status::ALL.iter().map(|&status| *self.of(status)).sum()
    }

    pub(super) fn of(&mut self, status: Status) -> &mut u64 {
        match status {
            Status::Valid => &mut self.valid,
            Status::Invalid => &mut self.invalid,
            Status::Empty => &mut self.empty,
            Status::Unreadable => &mut self.unreadable,
            Status::Unpaired => &mut self.unpaired,
            Status::Undecided => &mut self.undecided,
        }
    }
}

/// How the answers of one text fared. It prints as `3 boards: 2 valid, 1 not`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Summary {
    /// The answers.
    pub counts: Counts,
    /// How many puzzles had no answer.
    pub unanswered: u64,
    /// The column that was graded, if the answers were records.
    pub column: Option<String>,
    /// Whether the text holds every solution once, if that was asked and it has any board.
    pub census: Option<Census>,
    /// The size that the boards shared, where nothing stated one.
    pub(super) common_size: Option<Size>,
    pub(super) rows_below: Vec<Vec<String>>,
}

impl Summary {
    pub(super) fn add(&mut self, grade: &Grade) {
        *self.counts.of(grade.status) += 1;
    }

    /// Adds another text's.
    pub fn absorb(&mut self, other: &Self) {
        let (is_first, mut counts) = (self.counts.total() == 0, other.counts);
        Status::ALL.iter().for_each(|&status| *self.counts.of(status) += *counts.of(status));
        self.unanswered += other.unanswered;
        self.common_size = self.common_size.or(other.common_size);
        self.column = other.column.clone().filter(|_| is_first || self.column == other.column);
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Counts { valid, invalid, empty, unreadable, unpaired, undecided } = self.counts;
        // A board in JSON is no more of a record than one in another format.
        let column = self.column.as_ref().filter(|&column| column != "columns");
        let all = counted(self.counts.total(), if column.is_some() { "record" } else { "board" });
        write!(f, "{all}: {} valid, {} not", grouped(valid), grouped(invalid))?;
        let others = [
            (empty, "empty"),
            (unreadable, "unreadable"),
            (unpaired, "without a puzzle"),
            (undecided, "undecided"),
        ];
        for (count, what) in others.into_iter().filter(|&(count, _)| count > 0) {
            write!(f, ", {} {what}", grouped(count))?;
        }
        if self.unanswered > 0 {
            write!(f, "; {} without an answer", counted(self.unanswered, "puzzle"))?;
        }
        column.map_or(Ok(()), |column| write!(f, "; graded the column {column:?}"))
    }
}
