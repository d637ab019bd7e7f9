//! Reading, in one test binary.

mod boards;
mod layouts;
mod prose;
mod puzzles;
mod round_trip;
