#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod csplib;
mod format;
mod names;
mod read;
mod write;

pub use format::{Format, UnknownFormat};
pub use names::{SquareError, algebraic_name, pair_name, parse_square};
pub use nqueens_board::types::*;
pub use read::{
    Answer, Answers, Assumption, Claim, Entry, Field, Found, Items, Layout, ReadAdvice, ReadError,
    ReadErrorKind, Reader, Record, Reference, Role,
};
pub use write::{AttackPlot, SearchTree, Sheet, WriteError, Writer};
