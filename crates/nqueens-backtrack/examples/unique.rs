//! The twelve solutions of the chessboard that differ by more than a turn or a flip.

use nqueens_backtrack::{Size, Solver, Unfinished};

fn main() -> Result<(), Unfinished> {
    for board in Solver::new().unique(true).solutions(Size::new(8))? {
        println!("{}\n", board?);
    }
    Ok(())
}
