//! Solving a puzzle, and saying why one has no solution.

use anyhow::ensure;
use nqueens_board::{Observer, Outcome, Position, Puzzle, Square, Unfinished, Violation};
use nqueens_formats::{algebraic_name, pair_name};

use crate::algorithm::Algorithm;

/// With no more open rows than this, the complete search is about as quick as the swaps, and needs no seed.
const MAX_OPEN_ROWS_WITHOUT_SWAPS: usize = 256;
/// How many faults of the givens are named.
const NAMED: usize = 5;

/// How to solve a puzzle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    /// `None` for the swaps first, if the board is large, and then the complete search.
    pub(crate) algorithm: Option<Algorithm>,
    pub(crate) max_steps: Option<u64>,
}

impl Plan {
    pub(crate) fn first_algorithm(self, puzzle: &Puzzle) -> anyhow::Result<Algorithm> {
        ensure!(
            self.max_steps.is_none() || self.algorithm == Some(Algorithm::Swap),
            "with a puzzle, --max-steps needs --algorithm swap. Limit the complete search with --timeout."
        );
        let open_rows = puzzle.size().as_usize().saturating_sub(puzzle.placed().len());
        let default =
            if open_rows > MAX_OPEN_ROWS_WITHOUT_SWAPS { Algorithm::Swap } else { Algorithm::Complete };
        Ok(self.algorithm.unwrap_or(default))
    }

    /// Starts with `algorithm`, and leaves there the one that gave the outcome.
    pub(crate) fn solve(
        self,
        puzzle: &Puzzle,
        algorithm: &mut Algorithm,
        seed: u64,
        observer: &impl Observer,
    ) -> Outcome {
        if *algorithm == Algorithm::Swap && faults(puzzle, false).is_empty() {
            let mut swaps = nqueens_minconflicts::Solver::new().seed(seed).observer(observer);
            if let Some(steps) = self.max_steps {
                swaps = swaps.max_steps(steps);
            }
            let outcome = swaps.complete(puzzle);
            if self.algorithm.is_some() || outcome != Outcome::Undecided(Unfinished::OutOfSteps) {
                return outcome;
            }
        }
        *algorithm = Algorithm::Complete;
        nqueens_complete::Solver::new().seed(seed).observer(observer).solve(puzzle)
    }
}

/// The verdict on a puzzle with no solution, with what is wrong with its givens, if anything is.
pub(crate) fn no_solution(puzzle: &Puzzle, one_based: bool) -> String {
    let faults = faults(puzzle, one_based);
    let mut message = format!("this puzzle has no solution{}", if faults.is_empty() { "" } else { ":" });
    faults.iter().take(NAMED).for_each(|fault| message += &format!("\n  {fault}"));
    message + if faults.len() > NAMED { "\n  and more" } else { "" }
}

/// Some of the ways in which the givens contradict each other or the rest of the puzzle.
fn faults(puzzle: &Puzzle, one_based: bool) -> Vec<String> {
    let size = puzzle.size();
    let Ok(givens) = Position::new(size, puzzle.placed().iter().copied()) else { return Vec::new() };
    let name = |square: Square| match algebraic_name(square, size).filter(|_| size.get() <= 26) {
        Some(algebraic) => format!("{algebraic} {}", pair_name(square, one_based)),
        None => pair_name(square, one_based),
    };
    let attack = |&(one, other): &(Square, Square)| {
        format!("the given queens on {} and {} attack each other", name(one), name(other))
    };
    let forbidden = |violation: Violation| match violation {
        Violation::Blocked(queen) => {
            Some(format!("the given queen on {} is on a blocked square", name(queen)))
        }
        Violation::Excluded(queen, _) => {
            Some(format!("the given queen on {} is on an excluded diagonal", name(queen)))
        }
        _ => None,
    };
    let forbidden = puzzle.violations(&givens).into_iter().filter_map(forbidden);
    givens.check().conflicts().iter().map(attack).chain(forbidden).take(NAMED + 1).collect()
}
