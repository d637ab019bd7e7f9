#![doc = include_str!("../README.md")]

mod classic;
mod effort;
mod memory;
mod random;
mod search;
mod solver;
mod swap;

pub use nqueens_board::types::*;
pub use search::Search;
pub use solver::{Method, Solver, complete, solve};
