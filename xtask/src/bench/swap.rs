//! What tuning the swap search gains. Both sides find a board and check it.

use anyhow::ensure;
use nqueens_board::Size;

use super::{best_of, textbook_swaps};

const SEED: u64 = 1;

pub(super) fn run() -> anyhow::Result<()> {
    println!("| n | `swap` | a queen | textbook swaps | ratio |\n| --- | --- | --- | --- | --- |");
    for (n, baseline_runs) in [(1_000_000, 5), (20_000_000, 2)] {
        let (theirs, baseline) = best_of(baseline_runs, || textbook_swaps::solve_and_check(n as usize, SEED));
        let (ours, seconds) = best_of(5, || {
            nqueens_minconflicts::solve(Size::new(n), SEED)
                .solution()
                .is_some_and(|board| board.is_solution())
        });
        ensure!(ours && theirs, "a board of n = {n} failed its checker");
        let (each, ratio) = (1e9 * seconds / f64::from(n), baseline / seconds);
        println!("| {:e} | {seconds:.3} s | {each:.1} ns | {baseline:.3} s | {ratio:.1} |", f64::from(n));
    }
    Ok(())
}
