#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod algorithms;
mod check;
mod choice;
mod compare;
mod count;
mod entry;
mod error;
mod faster;
mod generate;
pub mod grade;
mod list;
mod montecarlo;
mod named;
mod options;
mod problem;
mod registry;
mod series;
mod solve;
mod solver;
mod watcher;

pub use check::{Verdict, check};
pub use compare::{Comparison, Field, Measurement, SpeedUp, Trials};
pub use count::{Count, CountTime, count};
pub use error::Error;
pub use generate::{Generated, Puzzles, generate};
pub use list::{Solutions, solutions};
pub use montecarlo::{Samples, approximate_count, samples};
pub use named::OptionError;
pub use nqueens_board::{
    Board, BoardError, Column, Contradiction, Deadline, Diagonal, Direction, Observer, Operation, Outcome,
    ParseSquareError, Position, Puzzle, Report, Row, Size, Square, Step, Symmetry, Unfinished, Unobserved,
    Violation,
};
pub use nqueens_colorsplit::{Backend, PlanVersion};
pub use nqueens_complete::{Clues, Difficulty, difficulty};
pub use nqueens_localsearch::BadOption;
pub use nqueens_montecarlo::{Estimate, MAX_SIZE as MAX_APPROXIMATED};
pub use options::Setting;
pub use problem::{Problem, Task};
pub use registry::{Algorithm, UnknownAlgorithm};
pub use series::Series;
pub use solve::{Run, solve};
pub use solver::Solver;
