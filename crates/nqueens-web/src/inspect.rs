//! What a player sees of a position.

use nqueens_toolkit::{BoardError, OwnedProblem, Position, Problem, Report, Square, check};
use serde::Serialize;

/// A row and a column.
pub(crate) type Pair = [u32; 2];

#[derive(Serialize)]
pub(crate) struct Inspection {
    is_solved: bool,
    attacking_pairs: u64,
    /// Some of those pairs: all, if there are no more than 64.
    conflicts: Vec<[Pair; 2]>,
    /// The squares that some queen attacks, with or without a queen of their own.
    attacked: Vec<Pair>,
}

pub(crate) fn inspect(problem: &OwnedProblem, queens: Vec<(u32, u32)>) -> Result<Inspection, BoardError> {
    let size = Problem::from(problem).size();
    let position = Position::new(size, queens.into_iter().map(Square::from))?;
    let verdict = check(&position, problem);
    let attacked = size.squares().filter(|&square| position.queens().any(|queen| queen.attacks(square)));
    Ok(Inspection {
        is_solved: verdict.is_valid(),
        attacking_pairs: verdict.report.attacking_pairs(),
        conflicts: conflicts(&verdict.report),
        attacked: attacked.map(pair).collect(),
    })
}

pub(crate) fn pair(square: Square) -> Pair {
    [square.row.get(), square.column.get()]
}

pub(crate) fn conflicts(report: &Report) -> Vec<[Pair; 2]> {
    report.conflicts().iter().map(|&(one, other)| [pair(one), pair(other)]).collect()
}
