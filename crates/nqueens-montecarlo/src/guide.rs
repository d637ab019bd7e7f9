//! What steers a population: how to weigh the squares of each row, and when and how to cull.

use nqueens_board::Observer;

use crate::chances::Chances;
use crate::error::Error;
use crate::open::{OpenSquares, lines_through};

/// A line's promise is a base-2 logarithm, with this many bits after the point.
pub(crate) const PROMISE_BITS: u32 = 10;
/// Only resampling adds boards, and it takes this many rows to get from one board to a population.
const FIRST_ROWS: usize = 3;
/// Stands in for a chance of 0, where a column has met its last open square.
const LEAST_CHANCE: f64 = 1e-5;

#[derive(Debug)]
pub(crate) struct Guide {
    /// The 32-bit words in a set of columns.
    pub(crate) words: usize,
    pub(crate) steps: Vec<Step>,
}

/// The filling of one row.
#[derive(Debug)]
pub(crate) struct Step {
    pub(crate) row: usize,
    /// How much each square is favored. It is 0 only where the puzzle allows no queen, and the sum fits.
    pub(crate) weights: Vec<u32>,
    /// The most boards to keep.
    pub(crate) boards: usize,
    /// By how much each line multiplies a board's completions, if it is still free after this row. Only the
    /// steps that resample have it.
    pub(crate) promise: Option<Vec<u32>>,
}

impl Guide {
    pub(crate) fn new(squares: &OpenSquares, observer: &impl Observer) -> Result<Self, Error> {
        let words = squares.n.div_ceil(32).max(1);
        let width = 32 * words;
        let chances = Chances::new(squares, width, observer)?;
        // The chance that each line is still free. It is built backwards, from the full board.
        let mut free = chances.of_line.clone();
        free[..width].fill(LEAST_CHANCE);
        let (mut steps, mut next_resampling) = (Vec::<Step>::new(), 0);
        for (left, &row) in squares.rows.iter().rev().enumerate() {
            let lines = |column: usize| lines_through(width, row, column);
            let odds = chances.in_row(row).enumerate();
            let odds =
                odds.map(|(column, chance)| lines(column).iter().fold(chance, |odds, &at| odds / free[at]));
            let weights = whole_numbers(odds.collect(), width);

            let promise = (left == next_resampling || left + FIRST_ROWS >= squares.rows.len()).then(|| {
                next_resampling = left + 1 + left / 5;
                let promise =
                    free.iter().zip(&chances.of_line).map(|(free, factor)| fixed_log(free / factor));
                promise.collect()
            });
            steps.push(Step { row, weights, boards: boards(squares.rows.len(), left), promise });
            for (column, chance) in chances.in_row(row).enumerate() {
                lines(column).into_iter().for_each(|line| free[line] += chance);
            }
        }
        steps.reverse();
        Ok(Self { words, steps })
    }
}

/// A late board has few rows left to pay for, so the population grows as it goes.
fn boards(rows: usize, left: usize) -> usize {
    (2048.0 * (rows as f64 / left.max(8) as f64).sqrt().max(1.0)) as usize
}

/// Scales the odds of a row's squares to whole numbers, rounding up, so that every open square keeps a chance.
fn whole_numbers(odds: Vec<f64>, width: usize) -> Vec<u32> {
    let scale = f64::from(1 << 30) / odds.iter().sum::<f64>();
    let mut weights: Vec<u32> = odds.iter().map(|odds| (odds * scale).ceil() as u32).collect();
    weights.resize(width, 0);
    weights
}

fn fixed_log(ratio: f64) -> u32 {
    ((libm::log2(ratio) * f64::from(1 << PROMISE_BITS)).round() as i32).cast_unsigned()
}
