//! The builder, which averages independent populations until their spread is small enough.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use nqueens_board::{Observer, Puzzle, Unobserved};
use rayon::prelude::*;

use crate::error::Error;
use crate::estimate::{Estimate, Mean};
use crate::guide::Guide;
use crate::open::OpenSquares;
use crate::population::Population;
use crate::random::Random;

/// Fewer populations than this may agree by luck, and so end a run early with a bar that is too narrow.
const LEAST_POPULATIONS: u64 = 32;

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
    /// long. With 0, only the observer ends a run that has any error.
    pub fn precision(self, precision: f64) -> Self {
        Self { precision, ..self }
    }

    /// Lets an observer stop the work, and tells it the progress toward the precision.
    pub fn observer<P: Observer>(self, observer: P) -> Estimator<P> {
        Estimator { seed: self.seed, precision: self.precision, observer }
    }

    /// About how many solutions the puzzle has, on the caller's rayon pool. A plain board is a puzzle with no
    /// clues.
    ///
    /// When the observer stops the run, the result is the estimate so far, with its wider error. A large
    /// puzzle without a solution may run until then.
    pub fn estimate(&self, puzzle: &Puzzle) -> Result<Estimate, Error> {
        let _span = tracing::info_span!("estimate", n = puzzle.size().get()).entered();
        let guide = Guide::new(&OpenSquares::new(puzzle)?, &self.observer)?;
        let (next, results) = (AtomicU64::new(0), Mutex::new(Results::default()));
        let work = |_| {
            let mut population = Population::default();
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let logarithm =
                    population.grow(&guide, &mut Random::new(self.seed, index), &self.observer)?;
                let mut results = results.lock().expect("no thread panics while it adds");
                results.add(index, logarithm, self.precision);
                self.observer.progress(results.progress);
                if results.progress >= 1.0 {
                    return Ok(());
                }
                if self.observer.should_stop() {
                    return Err(Error::Stopped);
                }
            }
        };
        let ended = (0..rayon::current_num_threads()).into_par_iter().try_for_each(work);
        let results = results.into_inner().expect("no thread panics while it adds");
        results.mean.estimate().ok_or(ended.err().unwrap_or(Error::Stopped))
    }
}

/// Takes populations in the order of their numbers, so that neither threads nor timing choose among them.
#[derive(Debug, Default)]
struct Results {
    mean: Mean,
    taken: u64,
    waiting: BTreeMap<u64, f64>,
    /// 1 once the precision is reached.
    progress: f64,
}

impl Results {
    fn add(&mut self, index: u64, logarithm: f64, precision: f64) {
        self.waiting.insert(index, logarithm);
        while self.progress < 1.0
            && let Some(logarithm) = self.waiting.remove(&self.taken)
        {
            self.taken += 1;
            self.mean.add(logarithm);
            let error = self.mean.estimate().map_or(f64::INFINITY, |estimate| estimate.relative_error());
            let precise = if error <= precision { 1.0 } else { (precision.max(0.0) / error).powi(2) };
            self.progress = precise.min(self.mean.positive as f64 / LEAST_POPULATIONS as f64);
        }
    }
}
