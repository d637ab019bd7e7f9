//! The state of a local search, and the moves that lead away from it.

use std::collections::TryReserveError;

use nqueens_board::{Board, Column, Row, Size, Square};

use crate::random::Random;

/// One queen in each row, and how many pairs of them attack each other. A move takes a queen along her row.
///
/// It counts the queens on each column and diagonal, so weighing a move or making it takes O(1).
///
/// ```
/// use nqueens_localsearch::{Board, Queens, Square};
///
/// let queens = Queens::new(&Board::from_columns(vec![1, 3, 0, 0])?);
/// assert_eq!((queens.attacking_pairs(), queens.attacks_after(Square::at(3, 2))), (1, 0));
/// # Ok::<(), nqueens_localsearch::BoardError>(())
/// ```
///
/// # Panics
///
/// A method that takes a row or a square panics if it is off the board.
#[derive(Clone, Debug)]
pub struct Queens {
    columns: Vec<u32>,
    on_line: Vec<u32>,
    attacking_pairs: u64,
}

impl Queens {
    /// The queens of a board.
    pub fn new(board: &Board) -> Self {
        Self::on_columns(board.columns().iter().copied())
    }

    /// A random column in each row.
    pub fn random(size: Size, random: &mut Random) -> Self {
        Self::on_columns(random.columns(size))
    }

    pub(crate) fn on_columns(columns: impl Iterator<Item = u32>) -> Self {
        let mut queens = Self::with_no_rows();
        queens.set_columns(columns);
        queens
    }

    pub(crate) fn with_no_rows() -> Self {
        Self { columns: Vec::new(), on_line: Vec::new(), attacking_pairs: 0 }
    }

    /// The bytes that a board of this size takes.
    pub(crate) fn memory(size: Size) -> u64 {
        size_of::<Self>() as u64 + 24 * u64::from(size.get())
    }

    /// A board of no rows, which takes no more memory when it is set to one of this size.
    pub(crate) fn with_room(size: Size) -> Result<Self, TryReserveError> {
        let mut queens = Self::with_no_rows();
        queens.columns.try_reserve_exact(size.as_usize())?;
        queens.on_line.try_reserve_exact(5 * size.as_usize())?;
        Ok(queens)
    }

    pub(crate) fn set_columns(&mut self, columns: impl Iterator<Item = u32>) {
        self.columns.clear();
        self.columns.extend(columns);
        self.on_line.clear();
        self.on_line.resize(5 * self.columns.len(), 0);
        self.attacking_pairs = 0;
        for row in self.size().rows() {
            let square = self.queen(row);
            self.attacking_pairs += self.in_sight(square);
            self.lines(square).into_iter().for_each(|line| self.on_line[line] += 1);
        }
    }

    /// Becomes a copy, in the memory that it has.
    pub(crate) fn set_to(&mut self, other: &Self) {
        self.columns.clone_from(&other.columns);
        self.on_line.clone_from(&other.on_line);
        self.attacking_pairs = other.attacking_pairs;
    }

    /// The number of rows.
    pub fn size(&self) -> Size {
        Size::new(self.columns.len() as u32)
    }

    /// Where a row's queen stands.
    pub fn queen(&self, row: Row) -> Square {
        Square::new(row, Column::new(self.columns[row.as_usize()]))
    }

    /// What the searches bring down. A solution has none.
    pub fn attacking_pairs(&self) -> u64 {
        self.attacking_pairs
    }

    /// The n(n − 1) squares that a queen can move to, in reading order.
    pub fn moves(&self) -> impl Iterator<Item = Square> {
        self.size().rows().flat_map(move |row| {
            let squares = self.size().columns().map(move |column| Square::new(row, column));
            squares.filter(move |&square| square != self.queen(row))
        })
    }

    /// One of the [`moves`](Self::moves), each as likely as the next. Below n = 2 there is none.
    pub fn random_move(&self, random: &mut Random) -> Option<Square> {
        let n = Some(self.size().get()).filter(|&n| n > 1)?;
        let row = random.below(n);
        Some(Square::at(row, (self.columns[row as usize] + 1 + random.below(n - 1)) % n))
    }

    /// The attacking pairs that would be left if the queen of that square's row moved to it.
    pub fn attacks_after(&self, to: Square) -> u64 {
        assert!(self.size().contains(to), "square {to} is off the board");
        match self.queen(to.row) {
            from if from == to => self.attacking_pairs,
            // She stands on all three of her own lines.
            from => self.attacking_pairs + self.in_sight(to) - (self.in_sight(from) - 3),
        }
    }

    /// Moves the queen of that square's row to it.
    pub fn move_queen(&mut self, to: Square) {
        self.attacking_pairs = self.attacks_after(to);
        self.lines(self.queen(to.row)).into_iter().for_each(|line| self.on_line[line] -= 1);
        self.lines(to).into_iter().for_each(|line| self.on_line[line] += 1);
        self.columns[to.row.as_usize()] = to.column.get();
    }

    /// The board as it stands.
    pub fn board(&self) -> Board {
        Board::from_columns(self.columns.clone()).expect("no move leaves the board")
    }

    pub(crate) fn columns(&self) -> &[u32] {
        &self.columns
    }

    fn in_sight(&self, square: Square) -> u64 {
        self.lines(square).into_iter().map(|line| u64::from(self.on_line[line])).sum()
    }

    /// The places in `on_line` of a square's column and its two diagonals.
    fn lines(&self, square: Square) -> [usize; 3] {
        let (n, row, column) = (self.columns.len(), square.row.as_usize(), square.column.as_usize());
        [column, n + row + column, 4 * n + row - column]
    }
}
