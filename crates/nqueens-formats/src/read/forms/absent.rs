//! What `solve` and other solvers print in place of a board. Where answers are paired with puzzles by order, it
//! keeps its puzzle's place.

use crate::read::error::no_answer;
use crate::read::known::Known;
use crate::read::lines::Input;
use crate::read::piece::{Taken, refuse};
use crate::read::words::is_any_of;

const WORDS: &[&str] =
    &["no solution", "impossible", "undecided", "error", "unsat", "unsatisfiable", "s unsatisfiable", "none"];

pub(super) fn read(lines: &mut Input<'_>, known: &Known) -> Taken {
    known.keeps_places.then_some(())?;
    let line = lines
        .take_with(|line| is_any_of(line.text.trim_matches([' ', '=', '.']), WORDS).then_some(line.number))?;
    refuse(no_answer(line, "this line stands in place of a board"))
}
