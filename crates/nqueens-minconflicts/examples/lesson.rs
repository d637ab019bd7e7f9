//! Min-conflicts one move at a time, from eight queens on a diagonal.

use nqueens_minconflicts::{Board, Search};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut search = Search::new(Board::from_columns((0..8).collect())?, 1)?;
    // Some starts stall, so the loop needs a bound.
    for _ in 0..200 {
        let Some(row) = search.pick_attacked_queen() else { break };
        let conflicts: Vec<u32> = search.moves(row).map(|square| search.conflicts(square)).collect();
        let square = search.least_attacked_square(row);
        println!("row {row} has conflicts {conflicts:?}: its queen goes to column {}", square.column);
        search.move_queen(square);
    }
    println!("{}\n{} attacking pairs", search.board(), search.attacking_pairs());
    Ok(())
}
