//! Averages independent populations on all threads, until their spread is small enough.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use nqueens_board::Observer;
use rayon::prelude::*;

use crate::error::Error;
use crate::estimate::{Estimate, MOST_VARIANCE, Mean};
use crate::population::{Guide, Population};
use crate::random::Random;

/// Fewer populations than this may agree by luck, and so end a run early with a bar that is too narrow.
const LEAST_POPULATIONS: u64 = 32;

/// Starts over with larger populations for as long as the first few vary too much, and leaves `guide` so.
///
/// With no precision it ends as early as it may, and its error bar is not fit to be shown.
pub(crate) fn average(
    guide: &mut Guide,
    seed: u64,
    precision: Option<f64>,
    observer: &(dyn Observer + Sync),
    progress: &(dyn Fn(f64) + Sync),
) -> Result<Estimate, Error> {
    let (mut earlier, mut seeds) = (None, Random::new(seed, 0));
    loop {
        let (next, seed) = (AtomicU64::new(0), seeds.below(u64::MAX));
        let results =
            Mutex::new(Results { precision, can_enlarge: guide.can_enlarge(), ..Results::default() });
        let work = |_| {
            let mut population = Population::new(guide);
            while !observer.should_stop() {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let logarithm = population.grow(&mut Random::new(seed, index), observer)?;
                let mut results = results.lock().expect("no thread panics while it adds");
                results.add(index, logarithm);
                progress(results.progress);
                if let Some(so_far) = precision.and_then(|_| results.estimate()) {
                    observer.estimated(so_far.log10(), so_far.relative_error());
                }
                if results.is_over() {
                    return Ok(());
                }
            }
            Err(Error::Stopped)
        };
        let ended = (0..rayon::current_num_threads()).into_par_iter().try_for_each(work);
        let results = results.into_inner().expect("no thread panics while it adds");
        let estimate = results.estimate().or(earlier);
        if ended.is_err() || !results.too_small {
            return estimate.ok_or(ended.err().unwrap_or(Error::Stopped));
        }
        earlier = estimate;
        guide.enlarge();
    }
}

/// Takes populations in the order of their numbers, so that neither threads nor timing choose among them.
#[derive(Debug, Default)]
struct Results {
    precision: Option<f64>,
    can_enlarge: bool,
    mean: Mean,
    waiting: BTreeMap<u64, f64>,
    /// 1 once the precision is reached.
    progress: f64,
    too_small: bool,
}

impl Results {
    fn estimate(&self) -> Option<Estimate> {
        self.mean.estimate().filter(|_| self.precision.is_none() || self.mean.is_trustworthy())
    }

    fn is_over(&self) -> bool {
        self.too_small || self.progress >= 1.0
    }

    fn add(&mut self, index: u64, logarithm: f64) {
        self.waiting.insert(index, logarithm);
        while !self.is_over()
            && let Some(logarithm) = self.waiting.remove(&self.mean.count)
        {
            self.mean.add(logarithm);
            let precise = self.estimate().map_or(0.0, |estimate| {
                let (error, wanted) = (estimate.relative_error(), self.precision.unwrap_or(f64::INFINITY));
                if error <= wanted { 1.0 } else { (wanted.max(0.0) / error).powi(2) }
            });
            self.progress = precise.min(self.mean.positive as f64 / LEAST_POPULATIONS as f64);
            self.too_small = self.can_enlarge
                && self.mean.count == LEAST_POPULATIONS
                && self.mean.estimate().is_none_or(|estimate| estimate.variance() > MOST_VARIANCE);
        }
    }
}
