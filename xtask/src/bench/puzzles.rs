//! Counting a puzzle: the default choice against the empty board and against the complete search.

use std::time::Duration;

use nqueens_toolkit::{Algorithm, Clues, Puzzle, Series, Solver};

use super::best_of;

const N: u32 = 18;

pub(super) fn run() -> anyhow::Result<()> {
    let mut puzzles = vec![("a given in the corner".to_owned(), Puzzle::new(N.into())?.place([(0, 0)])?)];
    for blocks in [10, 180] {
        for made in Solver::new().seed(1).generate(Series::new(N).clues(Clues::Blocks).random(blocks))? {
            puzzles.push((format!("{blocks} random blocks"), made?.puzzle));
        }
    }
    let (count, empty) = best_of(3, || nqueens_toolkit::count(N));
    count?;
    println!(
        "| n = {N}, with | algorithm | time | ratio to the empty board | `complete` |\n|{}",
        " --- |".repeat(5)
    );
    for (clues, puzzle) in puzzles {
        let (count, seconds) = best_of(3, || Solver::new().run_count(&puzzle));
        let search =
            Solver::new().algorithm(Algorithm::Complete).time_to_count(&puzzle, Duration::from_secs(1))?;
        let (algorithm, ratio) = (count?.algorithm, seconds / empty);
        println!(
            "| {clues} | {algorithm} | {seconds:.3} s | {ratio:.2} | ~{:.3} s |",
            3600.0 * search.core_hours
        );
    }
    Ok(())
}
