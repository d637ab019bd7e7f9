//! How fast fair samples come, and how far from uniform the inexact ones are.

use super::best_of;

pub(super) fn run() -> anyhow::Result<()> {
    println!("| n | boards | time | distance from uniform |\n|{}", " --- |".repeat(4));
    for (n, boards) in [(18, 20_000), (20, 1_000), (21, 20_000), (30, 10_000), (100, 5_000), (1000, 100)] {
        let (samples, seconds) = best_of(1, || {
            let mut samples = nqueens_toolkit::samples(n, 1)?;
            samples.by_ref().take(boards).try_for_each(|board| board.map(drop))?;
            anyhow::Ok(samples)
        });
        let distance = match samples? {
            samples if samples.is_exact() => "none".to_owned(),
            samples => format!("{:.4}%", 100.0 * samples.distance_from_uniform()),
        };
        println!("| {n} | {boards} | {seconds:.1} s | {distance} |");
    }
    Ok(())
}
