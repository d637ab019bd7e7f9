//! About how many ways there are to place 100 queens, and one of them at random.

use nqueens_montecarlo::{Estimator, Puzzle, Size, samples};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let board = Puzzle::new(Size::new(100))?;
    println!("{}", Estimator::new().precision(0.05).estimate(&board)?);
    samples(&board, 1)?.take(1).for_each(|solution| println!("{solution}"));
    Ok(())
}
