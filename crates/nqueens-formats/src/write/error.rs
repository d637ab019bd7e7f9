//! Why nothing was written.

use std::io;

use nqueens_board::Size;

use crate::Format;

/// Why a board or a puzzle was not written. Only [`WriteError::Io`] can leave part of it behind.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The output failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The size is past the format's limit.
    #[error(
        "{format} output takes n up to {limit}, and n is {size}. Use list for a board, or json for a puzzle"
    )]
    #[non_exhaustive]
    TooLarge {
        /// The format.
        format: Format,
        /// The size asked for.
        size: Size,
        /// The largest size that the format takes.
        limit: Size,
    },
    /// The format would lose part of what it was given.
    #[error("the {format} format cannot hold {what}. Use {instead}")]
    #[non_exhaustive]
    Unfit {
        /// The format.
        format: Format,
        /// What it cannot hold.
        what: &'static str,
        /// A format that can.
        instead: Format,
    },
    /// A sheet or a search tree is full.
    #[error("one picture holds up to {limit} boards. Ask for fewer, or use another format")]
    #[non_exhaustive]
    TooManyPictures {
        /// How many it holds.
        limit: usize,
    },
}
