//! What all reports share. Each task's own report is in the task's file.

use std::fmt::Display;
use std::ops::Deref;

use nqueens_board::Board;
use serde::{Serialize, Serializer};

use crate::error::{Error, ErrorKind};

/// How a request ended, in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// A solution was found.
    Solved,
    /// A count, exact or not, was made.
    Counted,
    /// A comparison has all its rows.
    Finished,
    /// It is proved that there is no solution.
    Impossible,
    /// The work ended without an answer.
    Undecided,
    /// The result failed a check, and must not be used.
    Wrong,
}

/// How a request ended, and why if it has no answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Ending {
    /// The word for it.
    pub status: Status,
    /// Why there is no answer.
    pub reason: Option<Error>,
}

impl Ending {
    /// A result, split for a report. A refusal, or a lack of memory or of a file, gets no report and stays an error.
    pub(crate) fn of<T>(result: Result<T, Error>, success: Status) -> Result<(Option<T>, Self), Error> {
        let reason = match result {
            Ok(answer) => return Ok((Some(answer), Self { status: success, reason: None })),
            Err(reason) => reason,
        };
        let status = match reason.kind {
            ErrorKind::Stopped | ErrorKind::Undecided => Status::Undecided,
            ErrorKind::NoSolution => Status::Impossible,
            ErrorKind::Wrong => Status::Wrong,
            ErrorKind::Refused | ErrorKind::OutOfMemory | ErrorKind::Io => return Err(reason),
        };
        Ok((None, Self { status, reason: Some(reason) }))
    }
}

/// A board in a report. It serializes as the list of its columns, which may count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Columns {
    /// The board, which counts from 0.
    pub board: Board,
    pub(crate) one_based: bool,
}

impl Deref for Columns {
    type Target = Board;

    fn deref(&self) -> &Board {
        &self.board
    }
}

impl Serialize for Columns {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.board.columns().iter().map(|column| column + u32::from(self.one_based)))
    }
}

/// Serializes a value as it prints. Counts need that, since they pass 2⁵³.
pub(crate) fn as_text<S: Serializer>(value: &Option<impl Display>, serializer: S) -> Result<S::Ok, S::Error> {
    value.as_ref().map(ToString::to_string).serialize(serializer)
}
