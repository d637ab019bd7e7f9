//! The approximate count beside annealing. A method's cost is the variance of its relative error times its
//! seconds, so half the cost means the same error in half the time.

use std::time::Duration;

use nqueens_toolkit::Solver;

use super::{annealed_count, best_of};

pub(super) fn run() -> anyhow::Result<()> {
    println!("| n | our cost | annealing's cost | ratio |\n|{}", " --- |".repeat(4));
    for (n, seconds, swaps, runs) in
        [(27, 1, 2_000_000, 100), (100, 1, 8_000_000, 50), (1000, 6, 100_000_000, 16)]
    {
        let solver = Solver::new().timeout(Duration::from_secs(seconds));
        let (estimate, seconds) = best_of(1, || solver.approximate_count(n, None));
        let ours = (estimate?.relative_error() / 2.0).powi(2) * seconds;

        let anneal = |seed: u64| annealed_count::estimate(n as usize, swaps, seed);
        let (logarithms, seconds) = best_of(1, || (1..=runs).map(anneal).collect::<Vec<f64>>());
        let mean = logarithms.iter().sum::<f64>() / runs as f64;
        let variance = logarithms.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (runs - 1) as f64;
        let theirs = variance * seconds / runs as f64;
        println!("| {n} | {ours:.1e} | {theirs:.1e} | {:.0} |", theirs / ours);
    }
    Ok(())
}
