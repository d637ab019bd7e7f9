//! How long a count would take, from timing a sample of it.
//!
//! Cells are drawn in proportion to their modelled cost, and the sheet of each is counted for real. The mean of
//! time over modelled share estimates the whole time however wrong the model is: that only widens the error.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use nqueens_board::{Observer, Unfinished};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::color::Refusal;
use crate::worker::Worker;
use crate::{Backend, Plan, Stop};

/// Sampling ends early once the error is below this share of the estimate.
const GOOD_ENOUGH: f64 = 0.03;
const MIN_SAMPLES: u32 = 40;

/// The time of a whole count, summed over its threads. Divide by their number for the time to wait.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The estimate, in seconds of one thread.
    pub core_seconds: f64,
    /// Twice its standard error. This covers the luck of the sample, and not a change in the machine's load.
    pub error: f64,
    /// How many pieces of the work were timed.
    pub samples: u32,
}

impl Estimate {
    fn of(samples: &[f64]) -> Option<Self> {
        let count = samples.len() as f64;
        let mean = samples.iter().sum::<f64>() / count;
        let variance = samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f64>() / (count - 1.0);
        (count >= 2.0).then(|| Self {
            core_seconds: mean,
            error: 2.0 * (variance / count).sqrt(),
            samples: count as u32,
        })
    }
}

pub(crate) fn estimate(
    plan: &Plan,
    backend: Backend,
    budget: Duration,
    observer: &(impl Observer + Sync),
) -> Result<Estimate, Unfinished> {
    let (started, drawn, samples) = (Instant::now(), AtomicU32::new(0), Mutex::new(Vec::new()));
    let samples = || samples.lock().unwrap_or_else(PoisonError::into_inner);
    let enough = |estimate: Estimate| {
        let elapsed = started.elapsed();
        let settled = estimate.error < GOOD_ENOUGH * estimate.core_seconds
            || elapsed.as_secs_f64() > estimate.core_seconds;
        elapsed > budget || estimate.samples >= MIN_SAMPLES && settled
    };
    // A sample that has begun is finished: dropping the slow ones would bias the mean.
    (0..rayon::current_num_threads()).into_par_iter().with_max_len(1).for_each(|_| {
        let mut worker = Worker::new(backend);
        while !observer.should_stop() && !Estimate::of(&samples()).is_some_and(enough) {
            let Some(seconds) =
                sample(plan, &mut worker, drawn.fetch_add(1, Relaxed), &|| observer.should_stop())
            else {
                break;
            };
            samples().push(seconds);
            observer.progress(started.elapsed().div_duration_f64(budget).min(1.0));
        }
    });
    Estimate::of(&samples()).ok_or(Unfinished::Stopped)
}

/// The whole count's seconds, if all of it went as this sample does.
fn sample(plan: &Plan, worker: &mut Worker, number: u32, stop: Stop<'_>) -> Option<f64> {
    // Multiples of 1/φ cover the plan evenly, wherever the sampling ends.
    let block = plan.block_at((0.5 + f64::from(number) * 0.618_033_988_749_895).fract());
    let (band, mut random) = (plan.band(block), Xoshiro256PlusPlus::seed_from_u64(number.into()));
    let [a, b, c, d] = loop {
        let whole = &block.tile;
        let [a, b, c, d] =
            [&whole.a, &whole.b, &whole.c, &whole.d].map(|ranks| random.random_range(ranks.clone()));
        if band.weight(a, b, c, d) > 0 {
            break [a, b, c, d];
        }
    };
    let mut tile = plan.unit_with(block, b, c, d);
    // Probes serve the unit's own sheets, and those of its neighbors too unless the tile had to be cut.
    let mut sheets = block.tile.c.len().div_ceil(rayon::current_num_threads()).max(tile.c.len());
    if tile.is_barren(band) {
        return Some(0.0);
    }
    let preparing = loop {
        let started = Instant::now();
        match worker.prepare(band, &tile, stop) {
            Ok(()) => break started.elapsed(),
            Err(Refusal::Stopped) => return None,
            Err(Refusal::TooManyProbes) => sheets = tile.c.len(),
        }
        tile = tile
            .halves(band)
            .into_iter()
            .find(|half| half.a.contains(&a) && half.b.contains(&b) && half.d.contains(&d))?;
    };
    let started = Instant::now();
    worker.count_sheet(band, &tile, c, stop)?;
    let seconds = started.elapsed().as_secs_f64() + preparing.as_secs_f64() / sheets as f64;
    Some(seconds / (block.cell_share * tile.sheet(c).cells(band) as f64))
}
