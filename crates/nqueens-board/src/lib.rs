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

pub use board::Board;
pub use check::Direction;
pub use construct::{construct, construct_observed};
pub use contradiction::Contradiction;
pub use deadline::Deadline;
pub use error::BoardError;
pub use observer::{Observer, Operation, Step, Tally, Unobserved};
pub use outcome::{Outcome, Unfinished};
pub use position::Position;
pub use puzzle::{Puzzle, Violation};
pub use report::Report;
pub use square::{Column, Diagonal, ParseSquareError, Row, Size, Square};
pub use symmetry::Symmetry;
