//! The complete search against the published verdicts of CSPLib's instances.

use std::fs::{self, File};
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, bail, ensure};
use nqueens_board::{Outcome, Puzzle};
use nqueens_formats::Reader;

/// Decides each instance that `answers.tsv` in that folder lists, and returns the wrong answers.
pub(super) fn check(folder: &Path) -> anyhow::Result<Vec<String>> {
    let path = folder.join("answers.tsv");
    let answers = fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let rows = answers.lines().zip(1..).filter(|(row, _)| !row.trim().is_empty());
    let (mut decided, mut slowest, mut faults): (usize, f64, Vec<String>) = Default::default();
    for (row, line) in rows.filter(|(row, _)| !row.to_lowercase().trim_end().ends_with("verdict")) {
        let place = || format!("{}, line {line}", path.display());
        let (puzzle, solvable) = instance(folder, row).with_context(place)?;
        let started = Instant::now();
        let outcome = nqueens_complete::solve(&puzzle);
        (decided, slowest) = (decided + 1, slowest.max(started.elapsed().as_secs_f64()));
        let fault = match outcome {
            Outcome::Solved(board) if !puzzle.is_solved_by(&board) => {
                "the board found does not solve the puzzle"
            }
            Outcome::Solved(_) if !solvable => "a solution was found, and the verdict is UNSAT",
            Outcome::Impossible if solvable => "no solution was found, and the verdict is SAT",
            Outcome::Undecided(_) => "the search did not decide",
            Outcome::Solved(_) | Outcome::Impossible => continue,
        };
        faults.push(format!("{}: {fault}", place()));
    }
    ensure!(decided > 0, "{} lists no instance", path.display());
    println!(
        "\nCSPLib: {} of {decided} verdicts agree. The slowest took {slowest:.3} s.",
        decided - faults.len()
    );
    Ok(faults)
}

/// A row's puzzle, and whether it is said to have a solution.
fn instance(folder: &Path, row: &str) -> anyhow::Result<(Puzzle, bool)> {
    let [file, diagonals, verdict] = row.split('\t').map(str::trim).collect::<Vec<_>>()[..] else {
        bail!("a row needs three columns with tabs between them: file, diagonals and verdict");
    };
    let solvable = match verdict.to_uppercase().as_str() {
        "SAT" => true,
        "UNSAT" => false,
        _ => bail!("the verdict is {verdict:?}, and must be SAT or UNSAT"),
    };
    let text = File::open(folder.join(file)).with_context(|| format!("cannot read {file}"))?;
    let puzzle = Reader::new().puzzles(text).next().context("no puzzle")?.context(file.to_owned())?.item;
    let listed = puzzle.excluded().len();
    let used = if diagonals.is_empty() { Some(listed) } else { diagonals.parse().ok() };
    let used = used.filter(|&used| used <= listed);
    let used =
        used.with_context(|| format!("diagonals is {diagonals:?}, and must be empty or up to {listed}"))?;
    Ok((puzzle.first_diagonals(used), solvable))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn exit_code(rows: &str) -> u8 {
        let folder = tempfile::tempdir().unwrap();
        // Both solutions miss the corner, and both use the diagonal next to it.
        fs::write(folder.path().join("four"), "n = 4\nnumdiags = 2\ndiags = [[0, 1], [1, 1]]").unwrap();
        fs::write(folder.path().join("answers.tsv"), format!("file\tdiagonals\tverdict\n{rows}")).unwrap();
        crate::conclude(check(folder.path()))
    }

    #[test]
    fn a_wrong_verdict_fails_the_check() {
        assert_eq!(exit_code("four\t1\tSAT\nfour\t\tUNSAT\n"), 0);
        assert_eq!(exit_code("four\t1\tUNSAT\n"), 1);
        assert_eq!(exit_code("four\t2\tSAT\n"), 1);
    }

    #[test]
    fn a_list_that_cannot_be_run_is_an_error() {
        for rows in ["", "five\t\tSAT\n", "four\t3\tSAT\n", "four\t1\tmaybe\n", "four SAT\n"] {
            assert_eq!(exit_code(rows), 2, "{rows:?}");
        }
    }
}
