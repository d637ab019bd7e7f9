//! Saying why a puzzle has no solution.

use nqueens_board::{Contradiction, Puzzle, Square};
use nqueens_formats::{algebraic_name, pair_name};

/// How many faults of the givens are named.
const NAMED: usize = 5;

/// The verdict on a puzzle with no solution, with what is wrong with its givens, if anything is.
pub(crate) fn no_solution(puzzle: &Puzzle, one_based: bool) -> String {
    let size = puzzle.size();
    let name = |square: Square| match algebraic_name(square, size).filter(|_| size.get() <= 26) {
        Some(algebraic) => format!("{algebraic} {}", pair_name(square, one_based)),
        None => pair_name(square, one_based),
    };
    let describe = |&fault: &Contradiction| match fault {
        Contradiction::Attack(one, other) => {
            format!("the given queens on {} and {} attack each other", name(one), name(other))
        }
        Contradiction::Blocked(queen) => format!("the given queen on {} is on a blocked square", name(queen)),
        Contradiction::Excluded(queen, _) => {
            format!("the given queen on {} is on an excluded diagonal", name(queen))
        }
        other => format!("{other:?}"),
    };
    let faults = puzzle.contradictions();
    let mut message = format!("this puzzle has no solution{}", if faults.is_empty() { "" } else { ":" });
    faults.iter().take(NAMED).for_each(|fault| message += &format!("\n  {}", describe(fault)));
    message + if faults.len() > NAMED { "\n  and more" } else { "" }
}
