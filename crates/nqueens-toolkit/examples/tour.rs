//! Solves, counts, generates and checks.

use nqueens_toolkit::{Clues, Error, Solver};

fn main() -> Result<(), Error> {
    let board = Solver::new().seed(1).solve(8)?.solution().expect("n = 8 has solutions");
    println!("{board}\nis one of {} solutions.\n", nqueens_toolkit::count(8)?);

    let puzzle = nqueens_toolkit::generate(8, Clues::Givens, 1)?.puzzle;
    assert_eq!(nqueens_toolkit::count(&puzzle)?, 1);
    let answer = nqueens_toolkit::solve(&puzzle)?.solution().expect("it has one");
    println!("{puzzle}\nis solved only by {:?}.", answer.columns());
    assert!(nqueens_toolkit::check(&answer.into(), &puzzle).is_valid());
    Ok(())
}
