//! What `solve` and other solvers print in place of a board. Where answers are paired with puzzles by order, it
//! keeps its puzzle's place.

use crate::read::form::*;

const WORDS: &[&str] =
    &["no solution", "impossible", "undecided", "error", "unsat", "unsatisfiable", "s unsatisfiable", "none"];

pub(super) fn read(lines: &mut Input<'_>, known: &Known) -> Taken {
    known.keeps_places.then_some(())?;
    let line = lines
        .take_with(|line| is_any_of(line.text.trim_matches([' ', '=', '.']), WORDS).then_some(line.number))?;
    refuse(no_answer(line, "this line stands in place of a board"))
}
