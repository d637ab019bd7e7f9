//! The board of a search, rebuilt from its steps.

use nqueens_board::{Puzzle, Row, Size, Square, Step};

use crate::problem::Problem;

/// At most one queen in each row. A step and a question about a square take O(1).
#[derive(Clone, Debug)]
pub struct Replay {
    size: Size,
    puzzle: Option<Puzzle>,
    columns: Vec<Option<u32>>,
    on_column: Vec<u32>,
    on_diagonal: [Vec<u32>; 2],
    queens: u32,
    attacking_pairs: u64,
}

impl Replay {
    /// An empty board.
    pub fn new(size: Size) -> Self {
        let n = size.as_usize();
        let on_diagonal = [vec![0; 2 * n], vec![0; 2 * n]];
        Self {
            size,
            puzzle: None,
            columns: vec![None; n],
            on_column: vec![0; n],
            on_diagonal,
            queens: 0,
            attacking_pairs: 0,
        }
    }

    /// The board before the first step. A puzzle's givens stand on it, or the first of two in one row.
    pub fn of<'a>(problem: impl Into<Problem<'a>>) -> Self {
        let problem = problem.into();
        let mut board = Self { puzzle: problem.puzzle().cloned(), ..Self::new(problem.size()) };
        for &given in problem.puzzle().map_or(&[][..], Puzzle::placed) {
            if board.queen(given.row).is_none() {
                board.set(given, true);
            }
        }
        board
    }

    /// The puzzle that is searched, if it is one.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.puzzle.as_ref()
    }

    /// Whether the puzzle blocks the square, or excludes one of its diagonals.
    pub fn is_forbidden(&self, square: Square) -> bool {
        self.puzzle().is_some_and(|puzzle| puzzle.forbids(square))
    }

    /// The number of rows.
    pub fn size(&self) -> Size {
        self.size
    }

    /// How many pairs of its queens attack each other.
    pub fn attacking_pairs(&self) -> u64 {
        self.attacking_pairs
    }

    /// Makes the change that a step reports.
    pub fn apply(&mut self, step: Step) {
        match step {
            Step::Place(square) => self.set(square, true),
            Step::Remove(square) => self.set(square, false),
            Step::Move(from, to) => {
                self.set(from, false);
                self.set(to, true);
            }
            Step::Restart => *self = Self::new(self.size),
            _ => {}
        }
    }

    fn set(&mut self, square: Square, occupied: bool) {
        let (change, [rising, falling]) = (if occupied { 1 } else { -1 }, self.diagonals(square));
        self.attacking_pairs =
            self.attacking_pairs.strict_add_signed(i64::from(change) * self.conflicts(square) as i64);
        self.columns[square.row.as_usize()] = occupied.then_some(square.column.get());
        let [on_rising, on_falling] = &mut self.on_diagonal;
        for count in [
            &mut self.on_column[square.column.as_usize()],
            &mut on_rising[rising],
            &mut on_falling[falling],
            &mut self.queens,
        ] {
            *count = count.strict_add_signed(change);
        }
    }

    fn diagonals(&self, Square { row, column }: Square) -> [usize; 2] {
        [row.as_usize() + column.as_usize(), self.size.as_usize() + row.as_usize() - column.as_usize()]
    }

    /// The column of each row's queen.
    pub fn columns(&self) -> &[Option<u32>] {
        &self.columns
    }

    /// The queen of a row.
    pub fn queen(&self, row: Row) -> Option<Square> {
        self.columns[row.as_usize()].map(|column| Square::at(row.get(), column))
    }

    /// Whether every row has its queen.
    pub fn is_full(&self) -> bool {
        self.queens == self.size.get()
    }

    /// The squares of a row.
    pub fn row(&self, row: Row) -> impl Iterator<Item = Square> + use<> {
        self.size.columns().map(move |column| Square::new(row, column))
    }

    /// All the squares, in reading order.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.size.squares()
    }

    /// How many queens of other rows attack a square.
    pub fn conflicts(&self, square: Square) -> u64 {
        let [rising, falling] = self.diagonals(square);
        let in_line = self.on_column[square.column.as_usize()]
            + self.on_diagonal[0][rising]
            + self.on_diagonal[1][falling];
        u64::from(in_line) - if self.queen(square.row) == Some(square) { 3 } else { 0 }
    }

    /// The attacking pairs that would be left if the row's queen moved here. `None` if that is no move.
    pub fn attacks_after(&self, to: Square) -> Option<u64> {
        let from = self.queen(to.row).filter(|&from| from != to)?;
        Some(self.attacking_pairs - self.conflicts(from) + self.conflicts(to))
    }

    /// Whether the square is in an empty row, not forbidden, and attacked.
    pub fn is_struck(&self, square: Square) -> bool {
        self.queen(square.row).is_none() && self.conflicts(square) > 0 && !self.is_forbidden(square)
    }

    /// Whether that is the doing of this queen alone.
    pub fn is_struck_by(&self, square: Square, queen: Square) -> bool {
        self.is_struck(square) && self.conflicts(square) == 1 && queen.attacks(square)
    }
}
