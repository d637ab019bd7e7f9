//! Averages independent populations on all threads, until their spread is small enough.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use nqueens_board::Observer;
use rayon::prelude::*;

use crate::error::Error;
use crate::estimate::{Estimate, Mean};
use crate::population::{Guide, Population};
use crate::random::Random;

/// Fewer populations than this may agree by luck, and so end a run early with a bar that is too narrow.
const LEAST_POPULATIONS: u64 = 32;
/// Populations whose relative variance is above this are too small for their puzzle. Their estimates then have
/// a heavy tail, which an error bar would miss.
const MOST_VARIANCE: f64 = 0.25;

/// Starts over with larger populations for as long as the first few vary too much, and leaves `guide` so.
pub(crate) fn average(
    guide: &mut Guide,
    seed: u64,
    precision: f64,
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
                if results.is_over() {
                    return Ok(());
                }
            }
            Err(Error::Stopped)
        };
        let ended = (0..rayon::current_num_threads()).into_par_iter().try_for_each(work);
        let results = results.into_inner().expect("no thread panics while it adds");
        let estimate = results.mean.estimate().or(earlier);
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
    precision: f64,
    can_enlarge: bool,
    mean: Mean,
    waiting: BTreeMap<u64, f64>,
    /// 1 once the precision is reached.
    progress: f64,
    too_small: bool,
}

impl Results {
    fn is_over(&self) -> bool {
        self.too_small || self.progress >= 1.0
    }

    fn add(&mut self, index: u64, logarithm: f64) {
        self.waiting.insert(index, logarithm);
        while !self.is_over()
            && let Some(logarithm) = self.waiting.remove(&self.mean.count)
        {
            self.mean.add(logarithm);
            let estimate = self.mean.estimate();
            let error = estimate.map_or(f64::INFINITY, |estimate| estimate.relative_error());
            let precise =
                if error <= self.precision { 1.0 } else { (self.precision.max(0.0) / error).powi(2) };
            self.progress = precise.min(self.mean.positive as f64 / LEAST_POPULATIONS as f64);
            self.too_small = self.can_enlarge
                && self.mean.count == LEAST_POPULATIONS
                && estimate.is_none_or(|estimate| estimate.variance() > MOST_VARIANCE);
        }
    }
}
