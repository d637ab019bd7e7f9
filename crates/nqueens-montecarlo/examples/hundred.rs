//! About how many ways there are to place 100 queens.

use nqueens_montecarlo::{Estimator, Puzzle, Size};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let board = Puzzle::new(Size::new(100))?;
    println!("{}", Estimator::new().precision(0.05).estimate(&board)?);
    Ok(())
}
