//! What steers a population: how to weigh the squares of each row, and how to judge a partial board.
//!
//! None of it can make an estimate wrong, as long as every open square keeps a weight. It only sets the error.

use nqueens_board::Observer;

use super::chances::Chances;
use super::go_on;
use super::planes::Planes;
use crate::error::Error;
use crate::open::{OpenSquares, lines_through};

/// A board's promise is a base-2 logarithm, with this many bits after the point.
pub(super) const PROMISE_BITS: u32 = 10;
/// A row's factor in a board's promise is 1 − `TRUST` + `TRUST` × its free squares / their expected number.
pub(super) const TRUST: f32 = 0.8;
/// The boards in a population at its start.
const BOARDS: f64 = 512.0;
/// No stage's boards grow past this many words, which is 32 MiB.
const MOST_WORDS: usize = 1 << 23;
/// Only the first row of a stage adds boards, and it takes this many to get from one board to a population.
const FIRST_ROWS: usize = 3;
/// Stands in for a chance of 0, where a column has met its last open square.
const LEAST_CHANCE: f64 = 1e-5;

type SquareWeights = Planes<5>;
type LineWeights = Planes<10>;

#[derive(Debug)]
pub(crate) struct Guide {
    /// The 32-bit words in a set of columns.
    pub(super) words: usize,
    /// In the order in which they are filled.
    pub(super) rows: Vec<Row>,
    pub(super) stages: Vec<Stage>,
}

#[derive(Debug)]
pub(super) struct Row {
    pub(super) number: usize,
    /// The squares that the puzzle allows.
    pub(super) allowed: Planes<1>,
    pub(super) weights: SquareWeights,
}

/// Some rows that are filled between one culling and the next.
#[derive(Debug)]
pub(super) struct Stage {
    /// Its part of [`Guide::rows`].
    pub(super) rows: std::ops::Range<usize>,
    /// The most boards to keep.
    pub(super) boards: usize,
    /// What each line adds to a board's promise if it is free, in multiples of `line_unit`.
    pub(super) lines: LineWeights,
    pub(super) line_unit: u32,
    /// For each row after its first, what a free square adds to that row's factor in a board's promise.
    pub(super) square_units: Vec<f32>,
}

impl Guide {
    pub(crate) fn new(squares: &OpenSquares, observer: &dyn Observer) -> Result<Self, Error> {
        let (words, count) = (squares.n.div_ceil(32), squares.rows.len());
        let width = 32 * words;
        let chances = Chances::new(squares, width, observer)?;
        // The chance that each line is still free. It is built backwards, from the full board.
        let mut free = chances.of_line.clone();
        free[..width].fill(LEAST_CHANCE);
        let (mut rows, mut stages) = (Vec::<Row>::new(), Vec::<Stage>::new());
        for (at, &number) in squares.rows.iter().enumerate().rev() {
            go_on(observer)?;
            let lines = |column: usize| lines_through(width, number, column);
            let mut odds: Vec<f64> = chances.in_row(number).collect();
            for (column, odds) in odds.iter_mut().enumerate() {
                let chance = *odds;
                for line in lines(column) {
                    *odds /= free[line];
                    free[line] += chance;
                }
            }
            rows.push(Row::new(number, squares.in_row(number), &odds));

            let end = stages.last().map_or(count, |stage| stage.rows.start);
            // A stage takes about a sixth of the rows that are left, and the last dozen have one each.
            if at < FIRST_ROWS || end - at > (count - at).saturating_sub(6) / 6 {
                stages.push(Stage::new(squares, &chances.of_line, &free, at..end, observer)?);
            }
        }
        rows.reverse();
        stages.reverse();
        Ok(Self { words, rows, stages })
    }

    pub(crate) fn can_enlarge(&self) -> bool {
        self.stages.iter().all(|stage| 4 * stage.boards * (5 * self.words + 2) <= MOST_WORDS)
    }

    /// Makes the populations four times as large.
    pub(crate) fn enlarge(&mut self) {
        self.stages.iter_mut().for_each(|stage| stage.boards *= 4);
    }
}

impl Row {
    fn new(number: usize, open: &[bool], odds: &[f64]) -> Self {
        // A column's last square has huge odds, which must not flatten the differences among the rest.
        let mut sorted: Vec<f64> =
            odds.iter().zip(open).filter(|(_, open)| **open).map(|(&odds, _)| odds).collect();
        sorted.sort_unstable_by(f64::total_cmp);
        let top = sorted[sorted.len() - 1].min(4.0 * sorted[sorted.len() / 2]);
        let weight = |odds: f64| {
            ((odds / top * f64::from(SquareWeights::MOST)).round() as u32).clamp(1, SquareWeights::MOST)
        };
        let allowed: Vec<u32> = open.iter().map(|&open| open.into()).collect();
        let weights: Vec<u32> =
            odds.iter().zip(&allowed).map(|(&odds, allowed)| allowed * weight(odds)).collect();
        Self { number, allowed: Planes::new(&allowed), weights: Planes::new(&weights) }
    }
}

impl Stage {
    /// A board's completions are about the product of `free / factor` over its free lines, and of a factor for
    /// the free squares in each row. The rows' factors already follow the lines in part, which is taken off.
    fn new(
        squares: &OpenSquares,
        factors: &[f64],
        free: &[f64],
        rows: std::ops::Range<usize>,
        observer: &dyn Observer,
    ) -> Result<Self, Error> {
        let (width, left) = (free.len() / 5, &squares.rows[rows.start..]);
        let (mut in_rows, mut square_units) = (vec![0.0; free.len()], Vec::<f32>::new());
        for (at, &row) in left.iter().enumerate() {
            if at % 64 == 63 {
                go_on(observer)?;
            }
            let open = (0..squares.n).filter(|&column| squares.in_row(row)[column]);
            let lines = open.map(|column| lines_through(width, row, column));
            let chance = |lines: [usize; 3]| lines.iter().map(|&line| free[line]).product::<f64>();
            let unit = if at == 0 { 1.0 } else { f64::from(TRUST) } / lines.clone().map(chance).sum::<f64>();
            for lines in lines {
                lines.into_iter().for_each(|line| in_rows[line] += unit * chance(lines) / free[line]);
            }
            square_units.extend((at > 0).then_some(unit as f32));
        }
        let promise =
            |line: usize| (libm::log(free[line] / factors[line]) - in_rows[line]) / std::f64::consts::LN_2;
        let mut promises: Vec<f64> =
            (0..free.len()).map(|line| promise(line) * f64::from(1 << PROMISE_BITS)).collect();
        // All boards have used equally many lines of a direction, so each direction may start from 0.
        for direction in [0..width, width..3 * width, 3 * width..5 * width] {
            let in_play = direction.clone().filter(|&line| line >= width || in_rows[line] > 0.0);
            let least = in_play.map(|line| promises[line]).fold(f64::INFINITY, f64::min);
            promises[direction].iter_mut().for_each(|promise| *promise = (*promise - least).max(0.0));
        }
        let unit = (promises.iter().copied().fold(1.0, f64::max) / f64::from(LineWeights::MOST)).ceil();
        let weights: Vec<u32> = promises.iter().map(|promise| (promise / unit).round() as u32).collect();
        // A late board has few rows left to pay for, so the population grows as it goes.
        let boards = (BOARDS * (squares.rows.len().max(8) as f64 / left.len().max(8) as f64).sqrt()) as usize;
        Ok(Self { rows, boards, lines: Planes::new(&weights), line_unit: unit as u32, square_units })
    }
}
