//! The counter beside the two ways that others count. `~` marks an estimate from a sample.

use std::time::Duration;

use anyhow::ensure;
use nqueens_board::Size;
use nqueens_colorsplit::{Backend, DEFAULT_MEMORY, Solver};

use super::{best_of, plain_backtracking, scalar_color_split};

/// From n = 24, more memory than the library's default is faster.
const LARGE_MEMORY: usize = 6_000_000_000;

pub(super) fn run(sizes: &[u32]) -> anyhow::Result<()> {
    println!(
        "| n | ours, {} | ours, portable | scalar color split | ratio | backtracking | ratio |",
        Backend::default()
    );
    println!("|{}", " --- |".repeat(7));
    for &n in sizes {
        let size = Size::new(n);
        let sampled = |backend: Backend, seconds: u64| {
            Solver::new()
                .backend(backend)
                .memory(if n >= 24 { LARGE_MEMORY } else { DEFAULT_MEMORY })
                .estimate(size, Duration::from_secs(seconds))
                .map(|estimate| estimate.core_seconds)
        };
        let (count, ours) = if n <= 20 {
            let (count, seconds) = best_of(if n < 20 { 3 } else { 1 }, || nqueens_colorsplit::count(size));
            (Some(count?), seconds)
        } else {
            (None, sampled(Backend::default(), 8)?)
        };
        let portable = sampled(Backend::PORTABLE, 2)?;
        // The sets of rows grow about fourfold with n, so this times a like number of them at every size.
        let stride = 4u64.pow(n.saturating_sub(17));
        let (sum, scalar) = scalar_color_split::count(n as usize, stride);
        ensure!(stride > 1 || Some(sum) == count, "the two color splits disagree at n = {n}");
        let plain = plain_backtracking::estimate(n, Duration::from_secs(1));
        println!(
            "| {n} | {} | {} | {} | {:.0} | {} | {:.0} |",
            cell(ours, count.is_none()),
            cell(portable, true),
            cell(scalar, stride > 1),
            scalar / ours,
            cell(plain, true),
            plain / ours,
        );
    }
    Ok(())
}

/// Seconds, to three digits.
fn cell(seconds: f64, estimated: bool) -> String {
    let digits = 2 - seconds.log10().floor() as i32;
    let rounded = (seconds * 10f64.powi(digits)).round() / 10f64.powi(digits);
    let (mark, places) = (if estimated { "~" } else { "" }, digits.max(0) as usize);
    format!("{mark}{rounded:.places$} s")
}
