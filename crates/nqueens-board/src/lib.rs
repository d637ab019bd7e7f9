#![doc = include_str!("../README.md")]

mod board;
mod check;
mod construct;
mod contradiction;
mod deadline;
mod error;
mod observer;
mod outcome;
mod position;
mod puzzle;
mod report;
mod square;
mod symmetry;
mod work;

pub use construct::{ClosedForm, construct};
pub use deadline::Instant;
#[doc(inline)]
pub use types::*;

/// The types that all the crates share. Their methods lead to each other, so a crate that shows one re-exports them all.
pub mod types {
    pub use crate::board::Board;
    pub use crate::check::Direction;
    pub use crate::contradiction::Contradiction;
    pub use crate::deadline::Deadline;
    pub use crate::error::BoardError;
    pub use crate::observer::{Observer, Operation, Step, Tally, Unobserved};
    pub use crate::outcome::{Outcome, Unfinished};
    pub use crate::position::Position;
    pub use crate::puzzle::{Puzzle, Violation};
    pub use crate::report::Report;
    pub use crate::square::{Column, Diagonal, ParseSquareError, Row, Size, Square};
    pub use crate::symmetry::Symmetry;
    pub use crate::work::{LocalSearchRun, TimeEstimate};
}
