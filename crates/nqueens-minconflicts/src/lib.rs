#![doc = include_str!("../README.md")]

mod classic;
mod effort;
mod memory;
mod random;
mod search;
mod solver;

pub use nqueens_board::{
    Board, BoardError, Column, Observer, Operation, Outcome, Row, Size, Square, Step, Tally, Unfinished,
    Unobserved,
};
pub use search::Search;
pub use solver::{Method, Run, Solver, solve};
