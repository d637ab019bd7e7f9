//! The board of a search, rebuilt from its steps.

use nqueens_board::{Column, Row, Size, Square, Step};
use nqueens_formats::pair_name;

/// The queens, in the order in which they were placed.
pub(super) struct Replay {
    pub(super) size: Size,
    queens: Vec<Square>,
}

impl Replay {
    pub(super) fn new(size: Size) -> Self {
        Self { size, queens: Vec::new() }
    }

    pub(super) fn apply(&mut self, step: Step) {
        match step {
            Step::Place(square) => self.queens.push(square),
            Step::Remove(square) => self.queens.retain(|&queen| queen != square),
            Step::Move(_, to) => self.queens[to.row.as_usize()] = to,
            Step::Restart => self.queens.clear(),
            _ => {}
        }
    }

    pub(super) fn column(&self, row: Row) -> Option<Column> {
        self.queens.iter().find(|queen| queen.row == row).map(|queen| queen.column)
    }

    /// How many queens of other rows attack a square. Takes O(n).
    pub(super) fn conflicts(&self, square: Square) -> usize {
        self.queens.iter().filter(|queen| queen.row != square.row && queen.attacks(square)).count()
    }

    /// Takes O(n²).
    pub(super) fn attacking_pairs(&self) -> usize {
        self.queens.iter().map(|&queen| self.conflicts(queen)).sum::<usize>() / 2
    }
}

/// The row whose queen a step is about.
pub(super) fn row_in_play(step: Step) -> Option<Row> {
    match step {
        Step::Place(square) | Step::Remove(square) | Step::Move(square, _) => Some(square.row),
        _ => None,
    }
}

pub(super) fn describe(step: Step, one_based: bool) -> String {
    let name = |square| pair_name(square, one_based);
    match step {
        Step::Place(square) => format!("place {}", name(square)),
        Step::Remove(square) => format!("remove {}", name(square)),
        Step::Move(from, to) if from == to => format!("stay on {}", name(from)),
        Step::Move(from, to) => format!("move {} to {}", name(from), name(to)),
        Step::Restart => "restart".to_owned(),
        other => format!("{other:?}"),
    }
}
