//! What each rung visits to find the two solutions of n = 4.

use nqueens_bruteforce::{Operation, Rung, Size, Solver, Tally, Unfinished};

fn main() -> Result<(), Unfinished> {
    for &rung in Rung::ALL {
        let tally = Tally::default();
        let solutions = Solver::new().rung(rung).observer(&tally).count(Size::new(4))?;
        println!("{rung:?}: {solutions} solutions among {} candidates", tally.get(Operation::Candidate));
    }
    Ok(())
}
