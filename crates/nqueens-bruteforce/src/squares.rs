//! The two rungs that go square by square: put a queen here and go on, then take her off and go on.
//!
//! The list of queens is the recursion's stack, so the search can pause at a solution. It takes O(n²) memory.

use nqueens_board::{Board, Observer, Operation, Size, Square};

use crate::attacks::at_peace;
use crate::watch::Watch;

pub(crate) struct SquareBySquare<O> {
    size: Size,
    /// Whether a set is tested as soon as n queens stand, and not only when every square is decided.
    stops_at_n: bool,
    queens: Vec<Square>,
    /// The first undecided square, or `None` when the search is over.
    from: Option<Square>,
    watch: Watch<O>,
}

impl<O: Observer> SquareBySquare<O> {
    /// Every set of squares, with no limit on queens: 2^(n²) candidates.
    pub(crate) fn subsets(size: Size, watch: Watch<O>) -> Self {
        Self { size, stops_at_n: false, queens: Vec::new(), from: Some(Square::at(0, 0)), watch }
    }

    /// Every set of n squares: C(n², n) candidates.
    pub(crate) fn combinations(size: Size, watch: Watch<O>) -> Self {
        Self { stops_at_n: true, ..Self::subsets(size, watch) }
    }

    /// The next square in reading order. After the last it is off the board.
    fn after(&self, square: Square) -> Square {
        let (row, column) = (square.row.get(), square.column.get() + 1);
        if column < self.size.get() { Square::at(row, column) } else { Square::at(row + 1, 0) }
    }

    fn has_n_queens(&self) -> bool {
        self.watch.test(self.queens.len() == self.size.as_usize())
    }

    /// Puts a queen on each square from this one on, and says whether that made a candidate.
    fn fill(&mut self, mut square: Square) -> bool {
        self.watch.note(Operation::MethodCall);
        loop {
            if self.stops_at_n && self.has_n_queens() {
                return true;
            }
            if !self.watch.again(square.row.get() < self.size.get()) {
                return !self.stops_at_n;
            }
            self.watch.note(Operation::QueenPlacement);
            self.queens.push(square);
            square = self.after(square);
        }
    }

    fn test(&self) -> Option<Board> {
        self.watch.note(Operation::Candidate);
        if !((self.stops_at_n || self.has_n_queens()) && at_peace(&self.queens, &self.watch)) {
            return None;
        }
        // n queens at peace stand one in each row, and were placed from the top.
        Board::from_columns(self.queens.iter().map(|queen| queen.column.get()).collect()).ok()
    }
}

impl<O: Observer> Iterator for SquareBySquare<O> {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        while self.watch.again(self.from.is_some()) && !self.watch.stops() {
            let solution = if self.fill(self.from?) { self.test() } else { None };
            self.from = self.queens.pop().map(|queen| self.after(queen));
            if solution.is_some() {
                return solution;
            }
        }
        None
    }
}
