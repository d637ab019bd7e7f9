//! Makes a 12 x 12 puzzle with exactly one solution, and solves it again.

use nqueens_complete::{Clues, Puzzle, Size, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let solver = Solver::new().seed(2024);
    let board = solver.solve(&Puzzle::new(Size::new(12))?).solution().ok_or("no solution")?;
    let puzzle = solver.generate(&board, Clues::Givens)?;
    for queen in puzzle.placed() {
        println!("a queen is given on {queen}");
    }
    for solution in solver.solutions(&puzzle)? {
        println!("\n{}", solution?);
    }
    Ok(())
}
