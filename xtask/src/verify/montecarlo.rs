//! Estimates against the exact counter, and samples against the list of all solutions.

use std::collections::HashSet;

use nqueens_toolkit::{Board, approximate_count, count, samples, solutions};

/// Returns the faults.
pub(super) fn check() -> anyhow::Result<Vec<String>> {
    let mut faults: Vec<String> = Vec::new();
    for n in [0, 1].into_iter().chain(4..=17) {
        let (estimate, exact) = (approximate_count(n)?, count(n)?);
        if estimate.standard_errors_from(exact).abs() > 5.0 {
            faults.push(format!("n = {n} is estimated at {estimate}, and counted as {exact}"));
        }
        if n <= 11 {
            let all: HashSet<Board> = solutions(n)?.collect::<Result<_, _>>()?;
            // Each is then missed with a chance of e⁻²⁰.
            let drawn: HashSet<Board> = samples(n, 0)?.take(20 * all.len()).collect::<Result<_, _>>()?;
            if drawn != all {
                faults.push(format!("samples of n = {n} gave {} of its {exact} solutions", drawn.len()));
            }
        }
    }
    Ok(faults)
}
