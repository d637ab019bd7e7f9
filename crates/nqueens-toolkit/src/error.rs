//! Why there is no answer.

use std::fmt::Display;
use std::io;

use nqueens_board::{BoardError, Size, Unfinished};
use nqueens_localsearch::BadOption;
use serde::Serialize;

use crate::message::{Message, Remedy};
use crate::registry::Algorithm;

/// Why a request was refused, or has no answer. It serializes as its message.
///
/// ```
/// use nqueens_toolkit::{Algorithm, ErrorKind, Solver};
///
/// let refusal = Solver::new().algorithm(Algorithm::Swap).count(8).unwrap_err();
/// assert_eq!(refusal.kind, ErrorKind::Refused);
/// assert!(refusal.to_string().starts_with("swap cannot count. Choose algorithm from subsets, "));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{message}")]
#[serde(transparent)]
#[non_exhaustive]
pub struct Error {
    /// What a program can tell apart.
    #[serde(skip)]
    pub kind: ErrorKind,
    /// What a user is told.
    pub message: Message,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The request is bad, or past a limit.
    Refused,
    /// The time ran out, or the observer asked to stop.
    Stopped,
    /// The steps or the restarts ran out, or some ledgers leave a gap.
    Undecided,
    /// It is proved that there is no solution.
    NoSolution,
    /// The memory could not be had.
    OutOfMemory,
    /// A ledger could not be read or written.
    Io,
    /// A result failed a check that every right one passes.
    Wrong,
}

impl ErrorKind {
    pub(crate) fn because(self, cause: impl Display) -> Error {
        self.with(Message::new(cause))
    }

    pub(crate) fn with(self, message: Message) -> Error {
        Error { kind: self, message }
    }
}

impl Error {
    pub(crate) fn refused(cause: impl Display) -> Self {
        ErrorKind::Refused.because(cause)
    }

    /// A refusal that starts with the name of an option.
    pub(crate) fn of_option(option: &'static str, cause: impl Display) -> Self {
        ErrorKind::Refused.with(Message::about(option, cause))
    }

    /// `of` names the algorithm or the task whose limit it is.
    pub(crate) fn too_large(of: &str, size: Size, limit: Size) -> Self {
        Self::refused(format_args!("{of} takes n up to {limit}, and n is {size}"))
    }

    pub(crate) fn io(failure: impl Display, cause: &io::Error) -> Self {
        ErrorKind::Io.because(format_args!("{failure}: {cause}"))
    }

    pub(crate) fn failed_check(algorithm: Algorithm) -> Self {
        ErrorKind::Wrong.because(format_args!(
            "{algorithm} gave an answer that failed the checker. Please report this bug"
        ))
    }

    pub(crate) fn advise(self, remedy: Remedy) -> Self {
        self.kind.with(self.message.advise(remedy))
    }

    pub(crate) fn advise_for(self, goal: impl Into<String>, remedy: Remedy) -> Self {
        self.kind.with(self.message.advise_for(goal, remedy))
    }
}

impl From<Unfinished> for Error {
    fn from(reason: Unfinished) -> Self {
        match reason {
            Unfinished::Stopped => {
                ErrorKind::Stopped.because("the time ran out").advise(Remedy::Raise { option: "timeout" })
            }
            Unfinished::OutOfSteps => ErrorKind::Undecided
                .because("the steps ran out")
                .advise(Remedy::Raise { option: "max_steps" }),
            Unfinished::OutOfMemory { .. } => ErrorKind::OutOfMemory.because(reason),
            Unfinished::Inconsistent => ErrorKind::Wrong.because(reason),
            _ => Self::refused(reason),
        }
    }
}

impl From<BoardError> for Error {
    fn from(error: BoardError) -> Self {
        Self::refused(error)
    }
}

impl From<BadOption> for Error {
    fn from(BadOption { option, range, .. }: BadOption) -> Self {
        Self::of_option(option, format_args!("must be {range}"))
    }
}
