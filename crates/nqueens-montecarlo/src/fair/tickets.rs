//! Gives each solution of a puzzle one ticket, among more tickets than there are solutions.
//!
//! A partial board owns as many tickets as its [bound](Tickets::bound). It hands them to its children in order,
//! and what is left over is blank. A full board's bound is 1. So if no board's children need more tickets than it
//! has, each solution has exactly one, and a random ticket that is not blank is a uniform solution.
//!
//! The bound is ⌊∏ b(k)⌋ over the free columns, where k is the number of open squares in the column, b(0) = 0,
//! b(1) = 1 and b(k + 1) = b(k) · exp(1 / (e · b(k))). It is of the kind that Huber found for permanents.
//!
//! *The children fit.* Take the columns that are open in the next row, and first ignore diagonals, which only
//! lower a child's bound. If one of them has k = 1, only the child there is not 0, and it is at most its parent.
//! Otherwise let x = 1 / b(k − 1) for each, and let X be their sum. Each loses a square, which multiplies the
//! product by exp(−x / e), and the one that gets the queen then drops out, which multiplies it by x. So the
//! children add up to X · exp(−X / e) times the parent, and that is at most 1. Rounding down keeps this, since
//! a sum of floors is at most the floor of the sum.

use crate::open::OpenSquares;

/// The most queens to place. The tickets of the empty board then fit 64 bits.
pub(crate) const MOST_QUEENS: usize = 20;
/// Stands for the queen in a column that has one. It counts as one square, whose factor is 1.
const TAKEN: u32 = 1 << 31;

/// For each column that the givens leave free, a bit for each open row.
pub(super) type Partial = [u32; MOST_QUEENS];

/// A square, as `MOST_QUEENS * row + column` among the rows and columns that the givens leave free.
pub(super) type Queen = u16;

#[derive(Debug)]
pub(super) struct Tickets {
    pub(super) queens: usize,
    pub(super) start: Partial,
    /// For each queen, its row and column on the board.
    pub(super) squares: Vec<(usize, usize)>,
    /// For each queen, the squares that she leaves open.
    spared: Vec<Partial>,
    factors: [f64; 33],
}

impl Tickets {
    pub(super) fn new(open: &OpenSquares) -> Self {
        let (rows, queens) = (&open.rows, open.rows.len());
        let columns: Vec<usize> =
            (0..open.n).filter(|&at| rows.iter().any(|&row| open.in_row(row)[at])).collect();
        let partial = |holds: &dyn Fn(usize, usize) -> bool, spare: u32| -> Partial {
            let in_column =
                |column| rows.iter().rfold(0, |bits, &row| bits << 1 | u32::from(holds(row, column)));
            std::array::from_fn(|at| columns.get(at).map_or(TAKEN, |&column| in_column(column) | spare))
        };
        let square =
            |queen: usize| Some((*rows.get(queen / MOST_QUEENS)?, *columns.get(queen % MOST_QUEENS)?));
        let squares: Vec<(usize, usize)> =
            (0..queens * MOST_QUEENS).map(|at| square(at).unwrap_or_default()).collect();
        let spared = squares.iter().map(|&(top, left)| {
            partial(&|row, column| row != top && row.abs_diff(top) != column.abs_diff(left), TAKEN)
        });

        let mut factors = [0.0; 33];
        factors[1] = 1.0;
        for k in 1..32 {
            // The margin is far above what the floats lose to rounding.
            factors[k + 1] = factors[k] * libm::exp(1.0 / (std::f64::consts::E * factors[k])) * (1.0 + 1e-9);
        }
        let start = partial(&|row, column| open.in_row(row)[column], 0);
        Self { queens, start, spared: spared.collect(), squares, factors }
    }

    #[inline(always)]
    pub(super) fn after(&self, partial: &Partial, queen: Queen) -> Partial {
        let (spared, taken) = (&self.spared[usize::from(queen)], usize::from(queen) % MOST_QUEENS);
        std::array::from_fn(|column| if column == taken { TAKEN } else { partial[column] & spared[column] })
    }

    /// At least the number of ways to complete the board.
    #[inline(always)]
    pub(super) fn bound(&self, partial: &Partial) -> u64 {
        // Four products, so that each need not wait for the last.
        let mut products = [1.0; 4];
        for (column, squares) in partial.map(u32::count_ones).into_iter().enumerate() {
            products[column % 4] *= self.factors[squares as usize];
        }
        ((products[0] * products[1]) * (products[2] * products[3])) as u64
    }

    /// The open squares of one row of a board that still lacks `missing` queens: the first row with only one,
    /// or else the first. There are none if some row has none.
    #[inline(always)]
    pub(super) fn choices(partial: &Partial, missing: usize) -> impl Iterator<Item = Queen> + use<> {
        let (once, twice) =
            partial.iter().fold((0, 0), |(once, twice), rows| (once | rows, twice | once & rows));
        let (rows, forced) = (once & !TAKEN, once & !twice & !TAKEN);
        let row = (if forced == 0 { rows } else { forced }).trailing_zeros() % 32;
        let mut columns = partial.iter().rfold(0, |columns, rows| columns << 1 | rows >> row & 1);
        if (rows.count_ones() as usize) < missing {
            columns = 0;
        }
        std::iter::from_fn(move || {
            let column = (columns != 0).then(|| columns.trailing_zeros())?;
            columns &= columns - 1;
            Some((MOST_QUEENS as u32 * row + column) as Queen)
        })
    }

    /// Completes `queens` to the solution with that one of their tickets. Returns `false` if it is blank.
    #[inline(always)]
    pub(super) fn redeem(&self, queens: &mut Vec<Queen>, mut ticket: u64) -> bool {
        let mut partial = self.start;
        for &queen in queens.iter() {
            partial = self.after(&partial, queen);
        }
        'rows: while queens.len() < self.queens {
            for queen in Self::choices(&partial, self.queens - queens.len()) {
                let child = self.after(&partial, queen);
                let Some(later) = ticket.checked_sub(self.bound(&child)) else {
                    partial = child;
                    queens.push(queen);
                    continue 'rows;
                };
                ticket = later;
            }
            return false;
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use nqueens_board::{Puzzle, Size};

    use super::*;
    use crate::random::Random;

    #[test]
    fn children_never_need_more_tickets_than_their_parent_has() {
        let mut tickets = Tickets::new(&OpenSquares::new(&Puzzle::new(Size::new(20)).unwrap()).unwrap());
        // With rooks for queens the bound is at its tightest.
        tickets.spared = (0..400).map(|queen| [!(1 << (queen / 20)); 20]).collect();
        let mut random = Random::new(1, 0);
        for _ in 0..2000 {
            let (mut partial, sparse) = (tickets.start, random.below(4));
            for _ in 0..sparse {
                partial = partial.map(|rows| rows & (random.below(1 << 20) | random.below(1 << 20)) as u32);
            }
            for missing in (1..=20).rev() {
                let children =
                    Tickets::choices(&partial, missing).map(|queen| tickets.after(&partial, queen));
                let children: Vec<_> = children.collect();
                assert!(
                    children.iter().map(|child| tickets.bound(child)).sum::<u64>() <= tickets.bound(&partial)
                );
                let Some(&child) = children.get(random.below(children.len().max(1) as u64) as usize) else {
                    break;
                };
                partial = child;
            }
        }
    }
}
