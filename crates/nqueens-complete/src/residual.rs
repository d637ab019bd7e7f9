//! What is left of a puzzle once its givens stand: the open rows, columns and diagonals.

use nqueens_board::{Board, Diagonal, Puzzle, Square};

use crate::cover::Cover;

/// The diagonals that can take no queen.
#[derive(Clone, Debug)]
pub(crate) struct Closed {
    n: usize,
    /// A bit for each rising diagonal from 0, and for each falling one from 2n.
    bits: Vec<u64>,
}

impl Closed {
    fn index(&self, diagonal: Diagonal) -> usize {
        match diagonal {
            Diagonal::Rising(sum) => sum as usize,
            Diagonal::Falling(difference) => (3 * self.n as i64 + difference) as usize,
        }
    }

    #[inline]
    pub(crate) fn has(&self, diagonal: Diagonal) -> bool {
        let index = self.index(diagonal);
        self.bits[index / 64] >> (index % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn crosses(&self, square: Square) -> bool {
        let [rising, falling] = square.diagonals();
        self.has(rising) | self.has(falling)
    }

    /// Closes the two open diagonals of a square, or opens them again.
    pub(crate) fn toggle(&mut self, square: Square) {
        square.diagonals().into_iter().for_each(|diagonal| self.flip(diagonal));
    }

    fn flip(&mut self, diagonal: Diagonal) {
        let index = self.index(diagonal);
        self.bits[index / 64] ^= 1 << (index % 64);
    }
}

/// Takes O(n + blocked squares) memory: the open squares are never listed.
#[derive(Debug)]
pub(crate) struct Residual {
    pub(crate) n: usize,
    /// The open rows and the open columns, ascending. There are as many of one as of the other.
    pub(crate) open: [Vec<u32>; 2],
    pub(crate) closed: Closed,
    pub(crate) excludes_diagonals: bool,
    /// The column of each given queen, by row.
    givens: Vec<u32>,
    /// The columns of the blocked squares that would otherwise be open, in reading order.
    blocked: Vec<u32>,
    /// Where each row starts in `blocked`, and where the last one ends.
    blocked_from: Vec<usize>,
}

impl Residual {
    /// `None` when the puzzle plainly has no solution.
    pub(crate) fn new(puzzle: &Puzzle) -> Option<Self> {
        const NONE: u32 = u32::MAX;
        let n = puzzle.size().as_usize();
        let mut closed = Closed { n, bits: vec![0; (4 * n).div_ceil(64)] };
        for &diagonal in puzzle.excluded() {
            if !closed.has(diagonal) {
                closed.flip(diagonal);
            }
        }
        let (mut givens, mut column_taken) = (vec![NONE; n], vec![false; n]);
        for &queen in puzzle.placed() {
            let (row, column) = (queen.row.as_usize(), queen.column.as_usize());
            if givens[row] != NONE || column_taken[column] || closed.crosses(queen) {
                return None;
            }
            (givens[row], column_taken[column]) = (queen.column.get(), true);
            closed.toggle(queen);
        }

        let mut blocked: Vec<u32> = Vec::new();
        let mut blocked_from = vec![0; n + 1];
        for &square in puzzle.blocked() {
            let (row, column) = (square.row.as_usize(), square.column.as_usize());
            if givens[row] == square.column.get() {
                return None;
            }
            if givens[row] == NONE && !column_taken[column] && !closed.crosses(square) {
                blocked.push(square.column.get());
                blocked_from[row + 1] += 1;
            }
        }
        (0..n).for_each(|row| blocked_from[row + 1] += blocked_from[row]);

        let rows = (0..n as u32).filter(|&row| givens[row as usize] == NONE).collect();
        let columns = (0..n as u32).filter(|&column| !column_taken[column as usize]).collect();
        let excludes_diagonals = !puzzle.excluded().is_empty();
        let residual =
            Self { n, open: [rows, columns], closed, excludes_diagonals, givens, blocked, blocked_from };
        residual.diagonals_can_balance().then_some(residual)
    }

    /// The number of queens still to place.
    pub(crate) fn queens(&self) -> usize {
        self.open[0].len()
    }

    #[inline]
    pub(crate) fn blocked_in(&self, row: u32) -> &[u32] {
        &self.blocked[self.blocked_from[row as usize]..self.blocked_from[row as usize + 1]]
    }

    #[inline]
    pub(crate) fn blocks(&self, square: Square) -> bool {
        !self.blocked.is_empty()
            && self.blocked_in(square.row.get()).binary_search(&square.column.get()).is_ok()
    }

    /// How many squares are blocked that would otherwise be open.
    pub(crate) fn blocked(&self) -> usize {
        self.blocked.len()
    }

    /// Whether a square in an open row and an open column can take a queen.
    #[inline]
    pub(crate) fn is_open(&self, square: Square) -> bool {
        !self.closed.crosses(square) && !self.blocks(square)
    }

    pub(crate) fn open_squares(&self) -> impl Iterator<Item = Square> {
        let [rows, columns] = &self.open;
        let squares = rows.iter().flat_map(|&row| columns.iter().map(move |&column| Square::at(row, column)));
        squares.filter(|&square| self.is_open(square))
    }

    /// The open squares as a list, if there are few enough of them for that.
    pub(crate) fn cover(&self) -> Option<Cover> {
        if self.queens() > Cover::MAX_QUEENS {
            return None;
        }
        let open: Vec<Square> = self.open_squares().take(Cover::MAX_SQUARES + 1).collect();
        (open.len() <= Cover::MAX_SQUARES).then(|| Cover::new(&open, self.queens()))
    }

    /// The givens, with a queen from `queens` in each open row.
    pub(crate) fn board(&self, queens: &[Square]) -> Board {
        let mut columns = self.givens.clone();
        queens.iter().for_each(|queen| columns[queen.row.as_usize()] = queen.column.get());
        Board::from_columns(columns).expect("a search fills every open row")
    }

    /// The sum, over the missing queens, of the squared distances of their two diagonals from the two longest.
    /// It does not depend on where they go: with x and y measured from the center, (x + y)² + (x − y)² is
    /// 2x² + 2y².
    pub(crate) fn spread(&self) -> i64 {
        let doubled = |&line: &u32| (2 * i64::from(line) + 1 - self.n as i64).pow(2);
        self.open.iter().flatten().map(doubled).sum::<i64>() / 2
    }

    /// Whether the spread lies between that of the innermost open diagonals and that of the outermost.
    fn diagonals_can_balance(&self) -> bool {
        let (last, queens) = (self.n as i64 - 1, self.queens());
        let (mut least, mut most) = (0, 0);
        for rising in [true, false] {
            let diagonal = |at: i64| if rising { Diagonal::Rising(last + at) } else { Diagonal::Falling(at) };
            let outward = (0..=last).flat_map(|distance| [distance, -distance]).skip(1);
            let open: Vec<i64> =
                outward.filter(|&at| !self.closed.has(diagonal(at))).map(|at| at * at).collect();
            if open.len() < queens {
                return false;
            }
            least += open[..queens].iter().sum::<i64>();
            most += open[open.len() - queens..].iter().sum::<i64>();
        }
        (least..=most).contains(&self.spread())
    }
}
