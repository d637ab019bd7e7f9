//! Nearly uniform solutions of large boards: one from each of many independent populations.
//!
//! Every solution's expected weight in a population is 1. So a board that is drawn by weight would be exactly
//! uniform if the population were first accepted in proportion to its total. That holds up to a ceiling, where
//! acceptance is certain. The share of all weight that lies above the ceiling bounds the total variation distance
//! from the uniform distribution.

use nqueens_board::Observer;
use rayon::prelude::*;

use crate::average::average;
use crate::error::Error;
use crate::open::OpenSquares;
use crate::population::{Guide, Population};
use crate::random::Random;

/// The ceiling is this many standard deviations above the mean, on a logarithmic scale.
const HEADROOM: f64 = 6.0;

#[derive(Debug)]
pub(crate) struct Weighted {
    givens: Vec<u32>,
    guide: Guide,
    seed: u64,
    /// A natural logarithm.
    ceiling: f64,
    populations: u64,
}

/// What one population gave.
#[derive(Debug)]
pub(crate) struct Draw {
    /// Its total weight, as a multiple of the ceiling.
    pub(crate) total: f64,
    pub(crate) columns: Option<Vec<u32>>,
}

impl Weighted {
    /// Sets the ceiling from a few populations, which give no boards.
    pub(crate) fn new(
        open: &OpenSquares,
        seed: u64,
        observer: &(dyn Observer + Sync),
    ) -> Result<Self, Error> {
        let mut guide = Guide::new(open, observer)?;
        let estimate = average(&mut guide, !seed, None, observer, &|_| {})?;
        if observer.should_stop() {
            return Err(Error::Stopped);
        }
        let spread = libm::log1p(estimate.variance()).sqrt();
        let ceiling = estimate.log10() * std::f64::consts::LN_10 + HEADROOM * spread;
        Ok(Self { givens: open.givens.clone(), guide, seed, ceiling, populations: 0 })
    }

    /// Grows a few more populations on each thread.
    pub(crate) fn round(&mut self, observer: &(dyn Observer + Sync)) -> Result<Vec<Draw>, Error> {
        let threads = rayon::current_num_threads() as u64;
        let each = (self.populations / threads / 4).clamp(1, 16);
        let run = |thread: u64| {
            let mut population = Population::new(&self.guide).with_history();
            let first = self.populations + thread * each;
            (first..first + each).map(|stream| self.draw(&mut population, stream, observer)).collect()
        };
        let draws: Vec<Vec<Draw>> = (0..threads).into_par_iter().map(run).collect::<Result<_, Error>>()?;
        self.populations += threads * each;
        Ok(draws.into_iter().flatten().collect())
    }

    fn draw(&self, population: &mut Population, stream: u64, observer: &dyn Observer) -> Result<Draw, Error> {
        let mut random = Random::new(self.seed, stream);
        let total = libm::exp(population.grow(&mut random, observer)? - self.ceiling);
        let columns = (random.fraction() < total).then(|| {
            let mut columns = self.givens.clone();
            population.draw(&mut random, &mut columns);
            columns
        });
        Ok(Draw { total, columns })
    }
}
