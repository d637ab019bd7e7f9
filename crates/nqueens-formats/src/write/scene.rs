//! What is to be written: some queens, perhaps on a puzzle.

use nqueens_board::{Board, Diagonal, Position, Puzzle, Row, Size, Square};

/// Queens in reading order, borrowed from whichever type holds them.
#[derive(Clone, Copy)]
pub(super) enum Queens<'a> {
    Board(&'a Board),
    Position(&'a Position),
    Squares(Size, &'a [Square]),
}

impl<'a> Queens<'a> {
    pub(super) fn of(position: &'a Position) -> Self {
        position.as_board().map_or(Self::Position(position), Self::Board)
    }

    fn size(self) -> Size {
        match self {
            Self::Board(board) => board.size(),
            Self::Position(position) => position.size(),
            Self::Squares(size, _) => size,
        }
    }
}

pub(super) struct Scene<'a> {
    queens: Queens<'a>,
    /// Of the same size as the queens' board.
    pub(super) puzzle: Option<&'a Puzzle>,
    /// The puzzle's excluded diagonals, sorted, each once.
    pub(super) excluded: Vec<Diagonal>,
}

impl<'a> Scene<'a> {
    pub(super) fn new(queens: Queens<'a>, puzzle: Option<&'a Puzzle>) -> Self {
        let puzzle = puzzle.filter(|puzzle| puzzle.size() == queens.size());
        let mut excluded = puzzle.map(|puzzle| puzzle.excluded().to_vec()).unwrap_or_default();
        excluded.sort_unstable();
        excluded.dedup();
        Self { queens, puzzle, excluded }
    }

    pub(super) fn size(&self) -> Size {
        self.queens.size()
    }

    pub(super) fn board(&self) -> Option<&'a Board> {
        match self.queens {
            Queens::Board(board) => Some(board),
            _ => None,
        }
    }

    /// The queens, in reading order.
    pub(super) fn queens(&self) -> Box<dyn Iterator<Item = Square> + 'a> {
        match self.queens {
            Queens::Board(board) => Box::new(board.queens()),
            Queens::Position(position) => Box::new(position.queens()),
            Queens::Squares(_, squares) => Box::new(squares.iter().copied()),
        }
    }

    /// Whether the puzzle blocks the square or excludes a diagonal through it.
    pub(super) fn is_closed(&self, square: Square) -> bool {
        self.puzzle.is_some_and(|puzzle| puzzle.blocked().binary_search(&square).is_ok())
            || square.diagonals().iter().any(|diagonal| self.excluded.binary_search(diagonal).is_ok())
    }

    /// The columns of a row's closed squares, in no order and with repeats.
    pub(super) fn closed_in(&self, row: Row) -> impl Iterator<Item = usize> {
        let (n, at) = (i64::from(self.size().get()), i64::from(row.get()));
        let blocked = in_row(self.puzzle.map_or(&[], Puzzle::blocked), row);
        let crossings = self.excluded.iter().map(move |diagonal| match diagonal {
            Diagonal::Rising(sum) => sum - at,
            Diagonal::Falling(difference) => at - difference,
        });
        let on_board = crossings.filter(move |column| (0..n).contains(column)).map(|column| column as usize);
        blocked.iter().map(|square| square.column.as_usize()).chain(on_board)
    }
}

/// The part of `squares`, which are in reading order, that lies in one row.
pub(super) fn in_row(squares: &[Square], row: Row) -> &[Square] {
    &squares[squares.partition_point(|square| square.row < row)
        ..squares.partition_point(|square| square.row <= row)]
}

/// A square's row and column, counted from `base`.
pub(super) fn numbered(square: Square, base: u32) -> (u32, u32) {
    (square.row.get() + base, square.column.get() + base)
}
