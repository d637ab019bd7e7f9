//! The builder for approximate counts.

use nqueens_board::{Observer, Puzzle, Unobserved};

use crate::average::average;
use crate::error::Error;
use crate::estimate::Estimate;
use crate::open::OpenSquares;
use crate::population::Guide;

/// The approximate count, with options.
///
/// ```
/// use nqueens_montecarlo::{Estimator, Puzzle, Size, Square};
///
/// let puzzle = Puzzle::new(Size::new(30))?.place([Square::at(0, 0)])?;
/// let estimate = Estimator::new().seed(7).precision(0.1).estimate(&puzzle)?;
/// assert_eq!(estimate.log10().floor(), 18.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Estimator<O = Unobserved> {
    seed: u64,
    precision: f64,
    observer: O,
}

impl Estimator {
    /// An estimator with seed 0, a precision of 1% and no observer.
    pub fn new() -> Self {
        Self { seed: 0, precision: 0.01, observer: Unobserved }
    }
}

impl Default for Estimator {
    fn default() -> Self {
        Self::new()
    }
}

impl<O: Observer + Sync> Estimator<O> {
    /// A run that reaches its precision gives the same estimate for the same seed, on every platform and at
    /// every thread count.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The [relative error](Estimate::relative_error) to stop at: 0.01 is 1%. Half of it takes four times as
    /// long. With 0, only the observer ends the run.
    pub fn precision(self, precision: f64) -> Self {
        Self { precision, ..self }
    }

    /// Lets an observer stop the work, and tells it the progress toward the precision and each estimate on the way.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use nqueens_montecarlo::{Deadline, Error, Estimator, Puzzle};
    ///
    /// let estimator = Estimator::new().observer(Deadline::after(Duration::ZERO));
    /// assert_eq!(estimator.estimate(&Puzzle::new(100.into())?), Err(Error::Stopped));
    /// # Ok::<(), nqueens_montecarlo::BoardError>(())
    /// ```
    pub fn observer<P: Observer>(self, observer: P) -> Estimator<P> {
        Estimator { seed: self.seed, precision: self.precision, observer }
    }

    /// About how many solutions the puzzle has, on the caller's rayon pool. A plain board is a puzzle with no
    /// clues.
    ///
    /// When the observer stops the run, the result is the estimate so far, with its wider error. If that
    /// would rest on a few lucky finds, it is [`Error::Stopped`]. A large puzzle with few solutions or none may run
    /// until then, so try an exact search on a crowded one first.
    pub fn estimate(&self, puzzle: &Puzzle) -> Result<Estimate, Error> {
        let _span = tracing::info_span!("estimate", n = puzzle.size().get()).entered();
        let mut guide = Guide::new(&OpenSquares::new(puzzle)?, &self.observer)?;
        average(&mut guide, self.seed, Some(self.precision), &self.observer, &|done| {
            self.observer.progress(done)
        })
    }
}
