#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod annealing;
mod bad_option;
mod genetic;
mod hill_climbing;
mod queens;
mod random;
mod solver;
mod work;

pub use annealing::Annealing;
pub use bad_option::BadOption;
pub use genetic::Genetic;
pub use hill_climbing::HillClimbing;
pub use nqueens_board::types::*;
pub use queens::Queens;
pub use random::Random;
pub use solver::{MAX_SIZE, Method, Solver, solve};
