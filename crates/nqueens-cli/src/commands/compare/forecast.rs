//! How long a search would take: the time of a smaller size that did run, scaled by the growth of the work.

use std::f64::consts::LN_2;

use nqueens_board::{Size, Unfinished};

use super::finds_all;
use super::trial::Trial;
use crate::algorithm::Algorithm;

/// Every algorithm ends at once up to this size.
const TRIVIAL: Size = Size::new(4);
/// Up to this size `color-split` counts in less time than a sample would take.
const TRIVIAL_SPLIT: Size = Size::new(15);
/// A run of this many seconds is long enough to scale from.
const TELLING: f64 = 0.05;
/// The most seconds to spend on a size that nobody asked for.
const AFFORDABLE: f64 = 0.5;

#[derive(Debug)]
pub(super) struct Forecast<'a> {
    trial: Trial<'a>,
    /// The largest size that has run, and its seconds.
    known: Option<(Size, f64)>,
}

impl<'a> Forecast<'a> {
    pub(super) fn new(trial: Trial<'a>) -> Self {
        Self { trial, known: None }
    }

    pub(super) fn learn(&mut self, size: Size, seconds: f64) {
        self.known = Some((size, seconds));
    }

    /// One sample of a very large board takes seconds, so the growth between two smaller ones is carried on.
    fn color_split(&self, size: Size) -> Result<f64, Unfinished> {
        let sample = |n| self.trial.sample_color_split(Size::new(n));
        if size.get() <= 24 {
            return sample(size.get());
        }
        let (near, far) = (sample(20)?, sample(24)?);
        Ok(far * (far / near).powf(f64::from(size.get() - 24) / 4.0))
    }

    /// `None` for a search that is sure to be quick. It may time smaller sizes first.
    pub(super) fn seconds(&mut self, size: Size) -> Result<Option<f64>, Unfinished> {
        let algorithm = self.trial.algorithm;
        if size <= TRIVIAL || !finds_all(algorithm) {
            return Ok(None);
        }
        if algorithm == Algorithm::ColorSplit {
            return (size > TRIVIAL_SPLIT).then(|| self.color_split(size)).transpose();
        }
        loop {
            let mut next = TRIVIAL;
            if let Some((known, seconds)) = self.known {
                let (here, beyond) = (ln_work(algorithm, known), Size::new(known.get() + 1));
                let scaled = |size| (seconds.ln() + ln_work(algorithm, size) - here).exp();
                if beyond >= size || seconds >= TELLING || scaled(beyond) > AFFORDABLE {
                    return Ok(Some(scaled(size)));
                }
                next = beyond;
            }
            self.learn(next, self.trial.time(next)?.seconds);
        }
    }
}

/// The logarithm of what the time grows with. 2^(n²) itself is past an `f64` at n = 32.
fn ln_work(algorithm: Algorithm, size: Size) -> f64 {
    let n = f64::from(size.get());
    let ln_product = |factor: &dyn Fn(f64) -> f64| (0..size.get()).map(|k| factor(k.into()).ln()).sum();
    match algorithm {
        Algorithm::Subsets => n * n * LN_2,
        Algorithm::Combinations => ln_product(&|k| (n * n - k) / (k + 1.0)),
        Algorithm::Product | Algorithm::DistinctColumns => ln_product(&|_| n),
        Algorithm::Permutations | Algorithm::Itertools => ln_product(&|k| k + 1.0),
        _ => nodes(size).ln(),
    }
}

/// About how many nodes backtracking visits. It walks the tree row by row, and thins each level to a sample
/// in which one board stands for many.
fn nodes(size: Size) -> f64 {
    const SAMPLE: usize = 4096;
    let (mut level, mut weight, mut nodes) = (vec![[0_u64; 3]], 1.0, 1.0);
    for _ in size.rows() {
        let children = level.iter().flat_map(|&[columns, falling, rising]| {
            let queens = (0..size.get()).map(|column| 1 << column);
            let free = queens.filter(move |queen| queen & (columns | falling | rising) == 0);
            free.map(move |queen| [columns | queen, (falling | queen) << 1, (rising | queen) >> 1])
        });
        let children: Vec<[u64; 3]> = children.collect();
        nodes += weight * children.len() as f64;
        let kept = children.len().min(SAMPLE);
        weight *= children.len() as f64 / kept.max(1) as f64;
        level = (0..kept).map(|index| children[index * children.len() / kept]).collect();
    }
    nodes
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;
    use nqueens_board::{Operation, Tally};

    use super::*;

    #[test]
    fn the_sample_gives_the_nodes_of_backtracking_within_a_twentieth() {
        for size in (0..=13).map(Size::new) {
            let tally = Tally::default();
            nqueens_backtrack::Solver::new().observer(&tally).solutions(size).unwrap().for_each(drop);
            let ratio = nodes(size) / tally.get(Operation::Candidate) as f64;
            assert!((0.95..1.05).contains(&ratio), "n = {size}: {ratio}");
        }
    }

    #[test]
    fn the_work_of_a_rung_is_its_space() {
        for (algorithm, rung) in
            Algorithm::value_variants().iter().filter_map(|&one| Some((one, one.rung()?)))
        {
            for size in (0..=11).map(Size::new) {
                let exact = (rung.candidates(size).unwrap() as f64).ln();
                assert!((ln_work(algorithm, size) - exact).abs() < 1e-9, "{algorithm}, n = {size}");
            }
        }
    }
}
