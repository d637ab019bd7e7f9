//! Hall's condition: k open rows need k columns among them. A search would try all the ways to fit 17 rows into
//! 16 columns, while a matching of rows to columns fails at once.

use nqueens_board::{Puzzle, Square};

use crate::residual::Residual;

/// What is left of a puzzle. `None` when it is refuted without a search.
pub(crate) fn residual(puzzle: &Puzzle) -> Option<Residual> {
    Residual::new(puzzle).filter(may_match)
}

/// `false` only if the open rows cannot each have a column of their own.
///
/// In each round the unmatched rows grow trees of alternating paths, and a tree that reaches a free column flips
/// its path. A column leaves the round once it is reached, so a round costs the rows and the closed squares that
/// it meets, and not n². The first round is the greedy matching.
fn may_match(residual: &Residual) -> bool {
    const NONE: u32 = u32::MAX;
    let [rows, columns] = &residual.open;
    // Diagonals can close n² squares with a few clues. Past this many tests, the verdict is left to the search.
    let mut tests_left = (1 << 22) + 32 * (rows.len() + residual.blocked());
    let [mut column_of, mut row_of, mut reached_from] = [(); 3].map(|()| vec![NONE; residual.n]);
    let mut unmatched = rows.clone();
    while !unmatched.is_empty() {
        let (mut unreached, mut tree) = (columns.clone(), Vec::new());
        for &root in &unmatched {
            tree.clear();
            tree.push(root);
            'tree: while let Some(row) = tree.pop() {
                let mut index = 0;
                while let Some(&column) = unreached.get(index) {
                    let Some(fewer) = tests_left.checked_sub(1) else { return true };
                    tests_left = fewer;
                    if !residual.is_open(Square::at(row, column)) {
                        index += 1;
                        continue;
                    }
                    unreached.swap_remove(index);
                    reached_from[column as usize] = row;
                    if row_of[column as usize] != NONE {
                        tree.push(row_of[column as usize]);
                        continue;
                    }
                    let mut free = column;
                    while free != NONE {
                        let row = reached_from[free as usize];
                        row_of[free as usize] = row;
                        free = std::mem::replace(&mut column_of[row as usize], free);
                    }
                    break 'tree;
                }
            }
        }
        let before = unmatched.len();
        unmatched.retain(|&row| column_of[row as usize] == NONE);
        if unmatched.len() == before {
            return false;
        }
    }
    true
}
