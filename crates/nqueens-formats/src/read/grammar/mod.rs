//! Text to pieces: boards as they were written, and whatever else could be an answer.
//!
//! ```text
//! lines → brackets → markup → marks, or token → phrase → blocks → grid, arrays, squares or solvers → piece
//! ```

mod arrays;
mod blocks;
mod brackets;
mod grid;
mod group;
mod item;
mod line;
mod marks;
mod markup;
mod named;
mod parameters;
mod phrase;
mod piece;
mod regions;
mod run;
mod solvers;
mod squares;
mod token;

pub(super) use blocks::{Blocks, pieces_of};
pub(super) use brackets::{Depth, object_quote};
pub(super) use group::is_named_values;
pub(super) use line::{is_decoration, sheet_number, size_in_titles, states_column_first};
pub(super) use piece::{Piece, PieceKind, Usual, decide};
pub(super) use regions::{OTHER_GAME, is_colored};
