//! The chance that a random solution has a queen on each square, in the mean-field approximation.
//!
//! It is a product of four factors, one for each line through the square. They are scaled in turn, until
//! each row and column adds up to 1 and a diagonal's factor is the chance that it stays empty.

use nqueens_board::Observer;

use super::go_on;
use crate::error::Error;
use crate::open::{OpenSquares, lines_through};

/// The chances only guide, so rough ones cost a little precision and no correctness.
const TOLERANCE: f64 = 1e-4;
const MOST_ROUNDS: usize = 200;
/// Without a solution the factors run off to 0 or to infinity.
const LEAST_FACTOR: f64 = 1e-12;

#[derive(Debug)]
pub(super) struct Chances<'a> {
    squares: &'a OpenSquares,
    width: usize,
    of_row: Vec<f64>,
    /// The factor of each column and diagonal, numbered by [`lines_through`].
    pub(super) of_line: Vec<f64>,
}

impl<'a> Chances<'a> {
    pub(super) fn new(
        squares: &'a OpenSquares,
        width: usize,
        observer: &dyn Observer,
    ) -> Result<Self, Error> {
        let mut chances =
            Self { squares, width, of_row: vec![1.0; squares.n], of_line: vec![1.0; 5 * width] };
        for _ in 0..MOST_ROUNDS {
            let mut change: f64 = 0.0;
            for direction in 0..3 {
                go_on(observer)?;
                change = change.max(chances.scale(direction));
            }
            if change < TOLERANCE {
                break;
            }
        }
        Ok(chances)
    }

    /// The chance of each square of the row.
    pub(super) fn in_row(&self, row: usize) -> impl Iterator<Item = f64> {
        let [columns, rising, falling] =
            lines_through(self.width, row, 0).map(|first| &self.of_line[first..]);
        let (squares, factor) = (self.squares.in_row(row).iter(), self.of_row[row]);
        let lines = columns.iter().zip(rising).zip(falling).map(|((a, b), c)| a * b * c);
        squares.zip(lines).map(move |(&open, lines)| f64::from(open) * factor * lines)
    }

    /// Scales the rows, and then the lines of one direction. Returns the largest relative change of those.
    fn scale(&mut self, direction: usize) -> f64 {
        let (mut queens, mut chances) = (vec![0.0; self.of_line.len()], Vec::<f64>::new());
        for &row in &self.squares.rows {
            chances.clear();
            chances.extend(self.in_row(row));
            let scale = 1.0 / chances.iter().sum::<f64>();
            self.of_row[row] *= scale;
            let lines = &mut queens[lines_through(self.width, row, 0)[direction]..];
            lines.iter_mut().zip(&chances).for_each(|(line, chance)| *line += chance * scale);
        }
        let mut change: f64 = 0.0;
        for (factor, &queens) in self.of_line.iter_mut().zip(&queens).filter(|(_, queens)| **queens > 0.0) {
            let total = if direction == 0 { queens } else { queens + *factor };
            *factor = (*factor / total).clamp(LEAST_FACTOR, 1.0 / LEAST_FACTOR);
            change = change.max((total - 1.0).abs());
        }
        change
    }
}
