//! The steps of min-conflicts.

use nqueens_board::{Board, Column, Row, Size, Square, Unfinished};

use crate::memory::{Refused, reserve};
use crate::random::Random;

/// A board under repair, with the steps of min-conflicts one by one.
///
/// It counts the queens on each column and diagonal, so the conflicts on a square take O(1) and a move takes
/// O(n). A loop of these steps can stall for ever: [`Solver`](crate::Solver) starts again when it does.
///
/// ```
/// use nqueens_minconflicts::{Board, Search, Square};
///
/// let mut search = Search::new(Board::from_columns(vec![1, 3, 0, 0])?, 1)?;
/// assert_eq!(search.conflicts(Square::at(3, 0)), 1);
/// search.move_queen(Square::at(3, 2));
/// assert!(search.all_safe());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Panics
///
/// A method that takes a row or a square panics if it is off the board.
#[derive(Clone, Debug)]
pub struct Search {
    n: usize,
    /// Shorter than n only while the start is being laid.
    columns: Vec<u32>,
    /// The queens on each column, then each rising diagonal, then each falling one.
    lines: Vec<u32>,
    attacking_pairs: u64,
    pub(crate) random: Random,
}

impl Search {
    /// Starts from any board. The seed decides the random picks. Fails only when memory is short.
    pub fn new(board: Board, seed: u64) -> Result<Self, Unfinished> {
        let mut search = Self::empty(board.size(), seed).map_err(Refused::of(Self::memory(board.size())))?;
        search.lines.resize(5 * search.n, 0);
        board.into_columns().into_iter().for_each(|column| search.push(column as usize));
        Ok(search)
    }

    /// Whether no queen is attacked.
    pub fn all_safe(&self) -> bool {
        self.attacking_pairs == 0
    }

    /// The number of pairs of queens that attack each other.
    pub fn attacking_pairs(&self) -> u64 {
        self.attacking_pairs
    }

    /// The row of a random attacked queen, or `None` when all are safe.
    pub fn pick_attacked_queen(&mut self) -> Option<Row> {
        let (n, lines) = (self.n, &self.lines);
        let attacked = self.columns.iter().enumerate().filter(|&(row, &column)| {
            lines_through(n, row, column as usize).into_iter().map(|line| lines[line]).sum::<u32>() > 3
        });
        self.random.choose(attacked).map(|(row, _)| Row::new(row as u32))
    }

    /// The row of a random queen, attacked or not, or `None` on the empty board.
    pub fn pick_any_queen(&mut self) -> Option<Row> {
        (self.n > 0).then(|| Row::new(self.random.below(self.n) as u32))
    }

    /// Where a row's queen stands.
    pub fn queen(&self, row: Row) -> Square {
        Square::new(row, Column::new(self.columns[row.as_usize()]))
    }

    /// The squares that a row's queen can move to: her whole row, for she may also stay.
    pub fn moves(&self, row: Row) -> impl ExactSizeIterator<Item = Square> + Clone + use<> {
        assert!(row.as_usize() < self.n, "row {row} is off the board");
        Size::new(self.n as u32).columns().map(move |column| Square::new(row, column))
    }

    /// How many queens of other rows attack a square.
    pub fn conflicts(&self, square: Square) -> u32 {
        assert!(square.column.as_usize() < self.n, "square {square} is off the board");
        let own = if self.queen(square.row) == square { 3 } else { 0 };
        self.queens_through(square.row.as_usize(), square.column.as_usize()) - own
    }

    /// Of a queen's [`moves`](Self::moves), one with the fewest conflicts. Ties are broken at random.
    pub fn least_attacked_square(&mut self, row: Row) -> Square {
        let (index, column) = (row.as_usize(), self.queen(row).column.as_usize());
        self.lift(index, column);
        let [straight, rising, falling] =
            lines_through(self.n, index, 0).map(|first| &self.lines[first..first + self.n]);
        let conflicts = straight.iter().zip(rising).zip(falling).map(|((a, b), c)| a + b + c);
        let fewest = conflicts.clone().fold(u32::MAX, u32::min);
        let ties = conflicts.enumerate().filter(|&(_, conflicts)| conflicts == fewest);
        let best = self.random.choose(ties).map_or(column, |(column, _)| column);
        self.put(index, column);
        Square::new(row, Column::new(best as u32))
    }

    /// Moves the queen of that square's row to it.
    pub fn move_queen(&mut self, to: Square) {
        assert!(to.column.as_usize() < self.n, "square {to} is off the board");
        let row = to.row.as_usize();
        self.lift(row, self.columns[row] as usize);
        self.put(row, to.column.as_usize());
        self.columns[row] = to.column.get();
    }

    /// The board as it stands.
    pub fn board(&self) -> Board {
        board_of(self.columns.clone())
    }

    pub(crate) fn into_board(self) -> Board {
        board_of(self.columns)
    }

    /// The bytes that [`Self::empty`] reserves.
    pub(crate) fn memory(size: Size) -> u64 {
        24 * u64::from(size.get())
    }

    /// Reserves the memory, and touches none. Clear it before use.
    pub(crate) fn empty(size: Size, seed: u64) -> Result<Self, Refused> {
        let n = size.as_usize();
        let (columns, lines) = (reserve(n)?, reserve(n.saturating_mul(5))?);
        Ok(Self { n, columns, lines, attacking_pairs: 0, random: Random::new(seed) })
    }

    /// Takes every queen off. Gigabytes take seconds to clear, so `poll` may end it.
    pub(crate) fn clear(&mut self, poll: impl Fn() -> Result<(), Unfinished>) -> Result<(), Unfinished> {
        self.attacking_pairs = 0;
        self.columns.clear();
        self.lines.clear();
        while self.lines.len() < 5 * self.n {
            poll()?;
            self.lines.resize((5 * self.n).min(self.lines.len() + (1 << 20)), 0);
        }
        Ok(())
    }

    /// Puts a queen in the first empty row.
    pub(crate) fn push(&mut self, column: usize) {
        self.put(self.columns.len(), column);
        self.columns.push(column as u32);
    }

    /// The queens on the three lines through a square. One that stands on it counts three times.
    pub(crate) fn queens_through(&self, row: usize, column: usize) -> u32 {
        lines_through(self.n, row, column).into_iter().map(|line| self.lines[line]).sum()
    }

    fn put(&mut self, row: usize, column: usize) {
        self.attacking_pairs += u64::from(self.queens_through(row, column));
        lines_through(self.n, row, column).into_iter().for_each(|line| self.lines[line] += 1);
    }

    fn lift(&mut self, row: usize, column: usize) {
        lines_through(self.n, row, column).into_iter().for_each(|line| self.lines[line] -= 1);
        self.attacking_pairs -= u64::from(self.queens_through(row, column));
    }
}

/// All three grow with the column, so the counters of a row are three slices.
fn lines_through(n: usize, row: usize, column: usize) -> [usize; 3] {
    [column, n + row + column, 4 * n + column - row]
}

pub(crate) fn board_of(columns: Vec<u32>) -> Board {
    Board::from_columns(columns).expect("a search keeps its queens on the board")
}
