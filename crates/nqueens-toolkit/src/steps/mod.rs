//! Following a search step by step, for a trace or an animation.
//!
//! An observer applies each [`Step`](crate::Step) to a [`Replay`], and asks the algorithm's [`View`] what to show.
//!
//! ```
//! use nqueens_toolkit::steps::{Moment, Replay, View};
//! use nqueens_toolkit::{Algorithm, Square, Step};
//!
//! let (view, mut board) = (View::of(Algorithm::Backtrack), Replay::new(4.into()));
//! let step = Step::Place(Square::at(0, 1));
//! board.apply(step);
//! let moment = Moment { view, number: 1, action: view.action(step, &board).unwrap(), board: &board };
//! assert_eq!(moment.report(false).columns, Some(vec![Some(1), None, None, None]));
//! ```

mod moment;
mod replay;
mod view;

pub use moment::{MAX_DETAILED, Moment, StepReport};
pub use replay::Replay;
pub use view::{Action, View};
