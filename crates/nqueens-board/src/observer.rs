//! Watching a search.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::Square;

/// Counts, traces or stops a search. Every method does nothing by default, and then compiles away.
///
/// Methods take `&self`, so that the caller can keep the observer and threads can share it. Hold state in a
/// `Cell` or an atomic, and pass a reference. [`Tally`], [`Deadline`](crate::Deadline) and `AtomicBool` are
/// ready ones.
///
/// ```
/// struct Narrator;
///
/// impl nqueens_board::Observer for Narrator {
///     fn step(&self, step: nqueens_board::Step) {
///         println!("{step:?}");
///     }
/// }
/// ```
pub trait Observer {
    /// The search did one elementary operation.
    #[inline(always)]
    fn operation(&self, _operation: Operation) {}

    /// `false` lets a search skip work that it does only to report operations.
    #[inline(always)]
    fn wants_operations(&self) -> bool {
        true
    }

    /// The search looked at this many more positions. One that is too fast to report each
    /// [operation](Self::operation) reports these in batches, and from any of its threads.
    #[inline(always)]
    fn visited(&self, _nodes: u64) {}

    /// The search changed its board.
    #[inline(always)]
    fn step(&self, _step: Step) {}

    /// The search has done about this fraction of its work, from 0 to 1.
    #[inline(always)]
    fn progress(&self, _fraction: f64) {}

    /// An approximate count has a new estimate so far: its base-10 logarithm, and two standard errors as a fraction
    /// of it. It is the one that the count would give if it were stopped now.
    #[inline(always)]
    fn estimated(&self, _log10: f64, _relative_error: f64) {}

    /// Asked many times a second. After `true` the search ends with
    /// [`Unfinished::Stopped`](crate::Unfinished::Stopped), which is also the last item of an iterator.
    #[inline(always)]
    fn should_stop(&self) -> bool {
        false
    }
}

macro_rules! through {
    ($pointer:ty) => {
        impl<O: Observer + ?Sized> Observer for $pointer {
            #[inline(always)]
            fn operation(&self, operation: Operation) {
                (**self).operation(operation);
            }

            #[inline(always)]
            fn wants_operations(&self) -> bool {
                (**self).wants_operations()
            }

            #[inline(always)]
            fn visited(&self, nodes: u64) {
                (**self).visited(nodes);
            }

            #[inline(always)]
            fn step(&self, step: Step) {
                (**self).step(step);
            }

            #[inline(always)]
            fn progress(&self, fraction: f64) {
                (**self).progress(fraction);
            }

            #[inline(always)]
            fn estimated(&self, log10: f64, relative_error: f64) {
                (**self).estimated(log10, relative_error);
            }

            #[inline(always)]
            fn should_stop(&self) -> bool {
                (**self).should_stop()
            }
        }
    };
}

through!(&O);
through!(Arc<O>);

/// A flag that stops a search once it is set. Share it by reference or in an `Arc`.
///
/// ```
/// use std::sync::atomic::AtomicBool;
///
/// use nqueens_board::{ClosedForm, Outcome, Size, Unfinished};
///
/// let stop = AtomicBool::new(true);
/// let outcome = ClosedForm::new().observer(&stop).solve(Size::new(8));
/// assert_eq!(outcome, Outcome::Undecided(Unfinished::Stopped));
/// ```
impl Observer for AtomicBool {
    #[inline(always)]
    fn wants_operations(&self) -> bool {
        false
    }

    #[inline(always)]
    fn should_stop(&self) -> bool {
        self.load(Ordering::Relaxed)
    }
}

/// The default observer: nobody.
#[derive(Clone, Copy, Debug, Default)]
pub struct Unobserved;

impl Observer for Unobserved {
    #[inline(always)]
    fn wants_operations(&self) -> bool {
        false
    }
}

/// An elementary operation of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Operation {
    /// A board, whole or partial, was visited.
    Candidate,
    /// A queen was put on a square.
    QueenPlacement,
    /// One of the algorithm's named steps was called.
    MethodCall,
    /// A square, or the column of a row, was looked up.
    SquareRead,
    /// The condition of an `if` was evaluated.
    ExplicitTest,
    /// The condition of a loop was evaluated.
    LoopTest,
}

/// A change to the board that a search works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Step {
    /// A queen was put here.
    Place(Square),
    /// The queen here was taken off.
    Remove(Square),
    /// A queen went from the first square to the second.
    Move(Square, Square),
    /// All queens were taken off, for a fresh start.
    Restart,
    /// A move from the first square to the second was weighed, and not made.
    Reject(Square, Square),
    /// The search went on to another whole board: a candidate, or the fittest of a generation. The changes since
    /// the last one only spell it out, and mean nothing one by one.
    Whole,
}

/// An observer that counts each kind of [`Operation`], on one thread.
///
/// ```
/// use nqueens_board::{Observer, Operation, Tally};
///
/// let tally = Tally::default();
/// tally.operation(Operation::Candidate);
/// assert_eq!(tally.get(Operation::Candidate), 1);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Tally([Cell<u64>; Operation::LoopTest as usize + 1]);

impl Tally {
    /// How often that operation was done.
    pub fn get(&self, operation: Operation) -> u64 {
        self.0[operation as usize].get()
    }
}

impl Observer for Tally {
    #[inline]
    fn operation(&self, operation: Operation) {
        self.0[operation as usize].update(|count| count + 1);
    }
}
