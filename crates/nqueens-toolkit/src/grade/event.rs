//! What grading reports as it goes, and at its end.

use std::fmt;

use nqueens_formats::{Assumption, ReadError};

use super::census::Census;
use super::verdict::{Grade, Status, counted, grouped};

/// A verdict, or something else that the user should hear of. Each number is a line, counted from 1.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The verdict on a board or a record.
    Grade(&'a Grade<'a>),
    /// Something outside any record was meant for a board, and cannot be read.
    Unreadable(&'a ReadError),
    /// The next answer left this open.
    Assumed(u64, Assumption),
    /// Its puzzle, in a file of many, left this open.
    AssumedInPuzzle(u64, Assumption),
    /// Text that might hold a board was not read.
    Skipped(u64),
    /// A puzzle in a file of many, with its id, got no answer.
    Unanswered(u64, Option<&'a str>),
}

/// How the answers of one text fared. It prints as `3 records: 1 valid, 1 not, 1 empty`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Summary {
    /// How many were valid.
    pub valid: u64,
    /// How many were other boards.
    pub invalid: u64,
    /// How many records had no answer.
    pub empty: u64,
    /// How many answers could not be read, in records or not.
    pub unreadable: u64,
    /// How many answers had no puzzle.
    pub unpaired: u64,
    /// How many puzzles had no answer.
    pub unanswered: u64,
    /// How many lines might hold a board, and were not read.
    pub skipped: u64,
    /// Whether the text holds every solution once, if that was asked and it has any board.
    pub census: Option<Census>,
    has_rows: bool,
}

impl Summary {
    pub(super) fn add(&mut self, grade: &Grade<'_>) {
        self.has_rows |= grade.record.is_some_and(|record| !record.is_bare_board());
        *match grade.status {
            Status::Valid => &mut self.valid,
            Status::Invalid => &mut self.invalid,
            Status::Empty => &mut self.empty,
            Status::Unreadable => &mut self.unreadable,
            Status::Unpaired => &mut self.unpaired,
        } += 1;
    }

    /// Adds the counts of another text.
    pub fn absorb(&mut self, other: &Self) {
        self.valid += other.valid;
        self.invalid += other.invalid;
        self.empty += other.empty;
        self.unreadable += other.unreadable;
        self.unpaired += other.unpaired;
        self.unanswered += other.unanswered;
        self.skipped += other.skipped;
        self.has_rows |= other.has_rows;
    }

    /// How many answers there were.
    pub fn answers(&self) -> u64 {
        self.valid + self.invalid + self.empty + self.unreadable + self.unpaired
    }

    /// Whether every answer was a board, and had its puzzle, and every puzzle had an answer.
    pub fn is_all_judged(&self) -> bool {
        self.answers() == self.valid + self.invalid && self.unanswered == 0
    }

    /// Whether, besides, all were valid, and were all the solutions if that was asked.
    pub fn is_all_valid(&self) -> bool {
        self.is_all_judged() && self.invalid == 0 && self.census.as_ref().is_none_or(Census::is_complete)
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = counted(self.answers(), if self.has_rows { "record" } else { "board" });
        write!(f, "{all}: {} valid, {} not", grouped(self.valid), grouped(self.invalid))?;
        let others =
            [(self.empty, "empty"), (self.unreadable, "unreadable"), (self.unpaired, "without a puzzle")];
        for (count, what) in others.into_iter().filter(|&(count, _)| count > 0) {
            write!(f, ", {} {what}", grouped(count))?;
        }
        let besides = [(self.unanswered, "puzzle", "without an answer"), (self.skipped, "line", "skipped")];
        for (count, noun, what) in besides.into_iter().filter(|&(count, ..)| count > 0) {
            write!(f, "; {} {what}", counted(count, noun))?;
        }
        Ok(())
    }
}
