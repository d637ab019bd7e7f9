//! How long a count would take, from timing a sample of it.
//!
//! Each band is sampled by itself, since bands differ far more than the units of one. Within a band, units are
//! drawn in proportion to their modelled share, and a little of each is counted for real. The mean of time over
//! share estimates the band's time however wrong the model is: that only widens the error. The next sample goes
//! to the band where it narrows the error the most for its time.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use nqueens_board::{Instant, Observer, TimeEstimate, Unfinished};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::plan::Plan;
use crate::worker::Workshop;
use crate::{GOLDEN_STEP, Shard};

/// Sampling ends early once the error is below this share of the estimate. A budget of over a minute asks for
/// less, as the error of sampling that long would shrink.
const GOOD_ENOUGH: f64 = 0.03;
const MIN_SAMPLES: u32 = 40;
/// The units that are left are thinned at random until there are at most this many to draw from.
const MAX_CANDIDATES: usize = 1 << 16;
/// Until a band's own samples show their spread, take its standard deviation to be this times the mean.
const USUAL_SPREAD: f64 = 0.6;

/// The units that are left of one band, and its samples.
#[derive(Debug, Default)]
struct Stratum {
    /// Each with the share of itself and those before it.
    units: Vec<(u64, f64)>,
    drawn: u32,
    /// What the whole plan would take, if all of it went as the sample did.
    samples: Vec<f64>,
    seconds_spent: f64,
}

impl Stratum {
    fn share(&self) -> f64 {
        self.units.last().map_or(0.0, |unit| unit.1)
    }

    fn draw(&mut self) -> u64 {
        let share = (0.5 + f64::from(self.drawn) * GOLDEN_STEP).fract() * self.share();
        self.drawn += 1;
        self.units[self.units.partition_point(|unit| unit.1 < share)].0
    }

    /// Its seconds, and the variance of one sample of them. A band without samples goes by those of the others.
    fn seconds(&self, others: f64) -> (f64, f64) {
        let count = self.samples.len() as f64;
        if count == 0.0 {
            return (others * self.share(), (others * self.share()).powi(2));
        }
        let mean = self.samples.iter().sum::<f64>() / count;
        let squares: f64 = self.samples.iter().map(|sample| (sample - mean).powi(2)).sum();
        // The usual spread counts as one more sample. Samples that were all barren say little, hence `others`.
        let variance = (squares + (USUAL_SPREAD * mean.max(others / 2.0)).powi(2)) / count;
        (mean * self.share(), variance * self.share().powi(2))
    }
}

#[derive(Debug)]
struct Strata(Vec<Stratum>);

impl Strata {
    fn new(plan: &Plan, shard: Shard, is_left: &impl Fn(u64) -> bool) -> Self {
        // A unit stays while the top `thinned` bits of its hash are 0, and then stands for 2^thinned.
        let stays =
            |unit: u64, thinned: u32| unit.wrapping_mul(0x9E37_79B9_7F4A_7C15).leading_zeros() >= thinned;
        let (mut units, mut thinned): (Vec<u64>, u32) = Default::default();
        for unit in shard.units(plan) {
            units.extend((stays(unit, thinned) && is_left(unit)).then_some(unit));
            if units.len() > MAX_CANDIDATES {
                thinned += 1;
                units.retain(|&unit| stays(unit, thinned));
            }
        }
        let (mut strata, mut band): (Vec<Stratum>, _) = (Vec::new(), None);
        for (number, unit) in units.into_iter().filter_map(|number| Some((number, plan.unit(number)?))) {
            if band.replace(unit.band.band()) != band {
                strata.push(Stratum::default());
            }
            if let Some(stratum) = strata.last_mut() {
                stratum.units.push((number, stratum.share() + unit.share() * f64::from(1 << thinned)));
            }
        }
        Self(strata)
    }

    /// The mean of the samples, by their bands' shares.
    fn pooled(&self) -> f64 {
        let sampled = self.0.iter().filter(|stratum| !stratum.samples.is_empty());
        let seconds: f64 = sampled.clone().map(|stratum| stratum.seconds(0.0).0).sum();
        if seconds > 0.0 { seconds / sampled.map(Stratum::share).sum::<f64>() } else { 1e-9 }
    }

    fn estimate(&self) -> TimeEstimate {
        let (pooled, mut core_seconds, mut variance, mut samples) = (self.pooled(), 0.0, 0.0, 0);
        for stratum in &self.0 {
            let (seconds, one) = stratum.seconds(pooled);
            core_seconds += seconds;
            variance += one / stratum.samples.len().max(1) as f64;
            samples += stratum.samples.len() as u32;
        }
        TimeEstimate { core_seconds, error: 2.0 * f64::sqrt(variance), samples }
    }

    /// The band where one more sample does the most good.
    fn neediest(&self) -> usize {
        let (pooled, spent) =
            (self.pooled(), self.0.iter().map(|stratum| stratum.seconds_spent).sum::<f64>());
        let usual_cost = (spent + 1e-9) / f64::from(self.estimate().samples.max(1));
        let gain = |stratum: &Stratum| {
            let cost = (stratum.seconds_spent + usual_cost) / (stratum.samples.len() + 1) as f64;
            let drawn = f64::from(stratum.drawn).max(0.25);
            stratum.seconds(pooled).1 / (drawn * (drawn + 1.0)) / cost
        };
        (0..self.0.len())
            .max_by(|&one, &other| gain(&self.0[one]).total_cmp(&gain(&self.0[other])))
            .unwrap_or(0)
    }
}

pub(crate) fn estimate(
    plan: &Plan,
    shard: Shard,
    is_left: &(impl Fn(u64) -> bool + Sync),
    shop: &Workshop,
    budget: Duration,
    observer: &(impl Observer + Sync),
) -> Result<TimeEstimate, Unfinished> {
    let (started, strata) = (Instant::now(), Strata::new(plan, shard, is_left));
    if strata.0.is_empty() {
        return Ok(strata.estimate());
    }
    let strata = Mutex::new(strata);
    let strata = || strata.lock().unwrap_or_else(PoisonError::into_inner);
    let good_enough = GOOD_ENOUGH / (budget.as_secs_f64() / 60.0).max(1.0).sqrt();
    let enough = |estimate: TimeEstimate| {
        let elapsed = started.elapsed();
        let settled = estimate.error < good_enough * estimate.core_seconds
            || elapsed.as_secs_f64() > estimate.core_seconds;
        estimate.samples >= 2 && elapsed > budget || estimate.samples >= MIN_SAMPLES && settled
    };
    let next = || {
        let mut strata = strata();
        let at = (!observer.should_stop() && !enough(strata.estimate())).then(|| strata.neediest())?;
        let number = strata.0[at].draw();
        let seed = number << 20 | u64::from(strata.0[at].drawn);
        Some((at, number, plan.unit(number)?, Xoshiro256PlusPlus::seed_from_u64(seed)))
    };
    // A sample that has begun is finished: dropping the slow ones would bias the mean.
    let stop = || observer.should_stop();
    shop.lead(|| {
        let mut worker = shop.worker();
        while let Some((at, number, unit, mut random)) = next() {
            let (begun, tile) =
                (Instant::now(), plan.tile_of(number).map_or(0..0, |tile| plan.units_of(tile)));
            let mut batches = shop.batches(plan, tile.filter(|&unit| is_left(unit))).into_iter();
            let batch = batches.find(|batch| batch.units.iter().any(|unit| unit.0 == number));
            let Some(seconds) = batch.and_then(|batch| worker.time((&unit, &batch), &mut random, &stop))
            else {
                break;
            };
            tracing::debug!(k = unit.band.band().k, tile = ?unit.tile, seconds, "timed");
            let stratum = &mut strata().0[at];
            stratum.samples.push(if seconds > 0.0 { seconds / unit.share() } else { 0.0 });
            stratum.seconds_spent += begun.elapsed().as_secs_f64();
            observer.progress(started.elapsed().div_duration_f64(budget).min(1.0));
        }
    });
    Some(strata().estimate()).filter(|estimate| estimate.samples >= 2).ok_or(Unfinished::Stopped)
}
