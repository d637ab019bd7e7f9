//! The squares that a puzzle leaves open once its givens stand.

use nqueens_board::{Diagonal, Puzzle, Size, Square};

use crate::error::Error;

/// Tables take n² memory, and the time for a given error grows as n² too.
pub(crate) const MAX_SIZE: Size = Size::new(2000);

#[derive(Clone, Debug)]
pub(crate) struct OpenSquares {
    pub(crate) n: usize,
    /// The rows without a given, in the order in which to fill them.
    pub(crate) rows: Vec<usize>,
    /// The column of each row's given, or 0.
    pub(crate) givens: Vec<u32>,
    /// In reading order.
    open: Vec<bool>,
}

impl OpenSquares {
    pub(crate) fn new(puzzle: &Puzzle) -> Result<Self, Error> {
        if puzzle.size() > MAX_SIZE {
            return Err(Error::TooLarge { limit: MAX_SIZE });
        }
        let n = puzzle.size().as_usize();
        let (mut closed, mut givens) = (vec![false; 5 * n], vec![None; n]);
        for &diagonal in puzzle.excluded() {
            closed[match diagonal {
                Diagonal::Rising(sum) => n + sum as usize,
                Diagonal::Falling(difference) => (4 * n as i64 - 1 - difference) as usize,
            }] = true;
        }
        let place = |square: &Square| (square.row.as_usize(), square.column.as_usize());
        for given in puzzle.placed() {
            let (row, column) = place(given);
            let lines = lines_through(n, row, column);
            let blocked = puzzle.blocked().binary_search(given).is_ok();
            if blocked || givens[row].is_some() || lines.iter().any(|&line| closed[line]) {
                return Err(Error::NoSolution);
            }
            givens[row] = Some(given.column.get());
            lines.into_iter().for_each(|line| closed[line] = true);
        }

        let mut rows: Vec<usize> = (0..n).filter(|&row| givens[row].is_none()).collect();
        let mut open = vec![false; n * n];
        for &row in &rows {
            for column in 0..n {
                open[row * n + column] = lines_through(n, row, column).iter().all(|&line| !closed[line]);
            }
        }
        puzzle.blocked().iter().map(place).for_each(|(row, column)| open[row * n + column] = false);

        let in_row: Vec<usize> = (0..n).map(|row| (0..n).filter(|at| open[row * n + at]).count()).collect();
        let walled = |column: usize| !closed[column] && rows.iter().all(|row| !open[row * n + column]);
        if rows.iter().any(|&row| in_row[row] == 0) || (0..n).any(walled) {
            return Err(Error::NoSolution);
        }
        // From the center out, since central queens constrain the rest most. But a row with far fewer
        // squares than others would have none left by its turn, so those go first.
        let many = in_row.iter().max().map_or(0, |most| most / 2);
        rows.sort_by_key(|&row| (in_row[row].min(many), (2 * row + 1).abs_diff(n)));
        Ok(Self { n, rows, givens: givens.into_iter().map(Option::unwrap_or_default).collect(), open })
    }

    /// Whether each square of the row is open.
    pub(crate) fn in_row(&self, row: usize) -> &[bool] {
        &self.open[row * self.n..][..self.n]
    }
}

/// The numbers of a square's column, rising diagonal and falling diagonal, among `5 * width` lines. All three
/// go up by one from a square to its right neighbor. `width` is n or more.
#[inline]
pub(crate) fn lines_through(width: usize, row: usize, column: usize) -> [usize; 3] {
    [column, width + row + column, 4 * width - 1 - row + column]
}
