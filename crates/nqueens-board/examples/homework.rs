//! Checks a student's answer, and names the queens that attack each other.

use nqueens_board::{Board, BoardError};

fn main() -> Result<(), BoardError> {
    let answer = Board::from_columns(vec![0, 2, 4, 6, 1, 3, 5, 7])?;
    println!("{answer}");
    for (one, other) in answer.check().conflicts() {
        println!("{one} attacks {other}");
    }
    Ok(())
}
