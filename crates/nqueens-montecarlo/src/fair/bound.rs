//! A bound on the completions of a partial board, which is 1 for a full board and never less than the sum of the
//! bounds of a board's children.
//!
//! It is ∏ b(k) over the free columns, where k is the number of open squares in the column and
//! b(k) = min(k, 0.61 + 0.42 k). It is of the kind that Huber found for permanents. What matters is that b(0) = 0,
//! b(1) = 1 and b(k + 1) > b(k) · exp(1 / (e · b(k))), by a margin far above what floats lose to rounding.
//!
//! *The children fit.* Take the columns that are open in the next row, and ignore diagonals, which only lower a
//! child's bound. If one of them has k = 1, only the child there is not 0, and it is at most its parent. Otherwise
//! let x = 1 / b(k − 1) for each, and let X be their sum. Each loses a square, which multiplies the product by at
//! most exp(−x / e), and the one that gets the queen then drops out, which multiplies it by x. So the children add
//! up to at most X · exp(−X / e) times the parent, and that is at most 1.

use crate::lanes::{LANES, Lanes};
use crate::open::OpenSquares;

/// The most queens to place. Each one more takes over twice as long.
pub(crate) const MOST_QUEENS: usize = 20;
const QUEEN_BITS: usize = 5;

/// A number for each column. Rows and columns are numbered among those that the givens leave free.
#[derive(Clone, Copy, Debug, Default)]
struct Columns([Lanes; 2]);

impl Columns {
    fn from_fn(mut number: impl FnMut(usize) -> u32) -> Self {
        Self(std::array::from_fn(|part| Lanes(std::array::from_fn(|lane| number(LANES * part + lane)))))
    }

    #[inline(always)]
    fn get(&self, column: usize) -> u32 {
        self.0[column / LANES].0[column % LANES]
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Partial {
    /// For each free column, a bit for each open row.
    open: Columns,
    /// A bit for each free column, and for each empty row.
    free: u32,
    empty: u32,
    /// The column of each filled row, packed.
    pub(super) queens: u128,
}

impl Partial {
    pub(super) fn is_full(&self) -> bool {
        self.empty == 0
    }
}

/// The ways to fill one more row of a board.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Children {
    pub(super) row: usize,
    /// A bit for each open square of that row.
    pub(super) columns: u32,
    bounds: Columns,
}

impl Children {
    #[inline(always)]
    pub(super) fn bound(&self, column: usize) -> f64 {
        f32::from_bits(self.bounds.get(column)).into()
    }
}

#[derive(Debug)]
pub(super) struct Grid {
    /// Where the free rows and columns are on the board.
    rows: Vec<usize>,
    columns: Vec<usize>,
    pub(super) start: Partial,
    /// Whether over a quarter of their squares are closed.
    crowded: bool,
    /// For the queen on each square, the squares that she leaves open, and her own. It is symmetric in her column
    /// and theirs.
    spared: Vec<[Columns; MOST_QUEENS]>,
}

impl Grid {
    pub(super) fn new(squares: &OpenSquares) -> Self {
        let rows = squares.rows.clone();
        let columns: Vec<usize> =
            (0..squares.n).filter(|&at| rows.iter().any(|&row| squares.in_row(row)[at])).collect();
        let where_true = |holds: &dyn Fn(usize, usize) -> bool| -> Columns {
            let in_column =
                |column| rows.iter().rfold(0, |bits, &row| bits << 1 | u32::from(holds(row, column)));
            Columns::from_fn(|at| columns.get(at).map_or(0, |&column| in_column(column)))
        };
        let spared_by = |top: usize, left: usize| {
            where_true(&|row, column| match column == left {
                true => row == top,
                false => row != top && row.abs_diff(top) != column.abs_diff(left),
            })
        };
        let in_row = |&top: &usize| {
            std::array::from_fn(|at| columns.get(at).map_or(Columns::default(), |&left| spared_by(top, left)))
        };
        let open = where_true(&|row, column| squares.in_row(row)[column]);
        let all = (1 << rows.len()) - 1;
        let start = Partial { open, free: all, empty: all, queens: 0 };
        let squares: u32 = members(all).map(|column| open.get(column).count_ones()).sum();
        let crowded = 4 * (squares as usize) < 3 * rows.len().pow(2);
        Self { start, crowded, spared: rows.iter().map(in_row).collect(), rows, columns }
    }

    #[inline(always)]
    pub(super) fn child(&self, parent: &Partial, row: usize, column: usize) -> Partial {
        let (open, spared) = (&parent.open.0, &self.spared[row][column].0);
        let open = Columns([open[0] & spared[0], open[1] & spared[1]]);
        let queens = parent.queens | (column as u128) << (QUEEN_BITS * row);
        Partial { open, free: parent.free & !(1 << column), empty: parent.empty & !(1 << row), queens }
    }

    /// The children of a board that is not full.
    #[inline(always)]
    pub(super) fn children(&self, partial: &Partial) -> Children {
        let row = self.next_row(partial);
        let in_row = |open: Lanes| (open >> row as u32 & 1).to_floats();
        let (mut columns, mut low, mut high) = (0, in_row(partial.open.0[0]), in_row(partial.open.0[1]));
        let spared = &self.spared[row];
        for column in members(partial.free) {
            let open = partial.open.get(column);
            columns |= (open >> row & 1) << column;
            low = times_factor(low, spared[column].0[0] & open);
            high = times_factor(high, spared[column].0[1] & open);
        }
        // A last operation on each keeps the products in registers during the loop.
        Children { row, columns, bounds: Columns([low & (u32::MAX >> 1), high & (u32::MAX >> 1)]) }
    }

    /// The first empty row. In a crowded puzzle it pays to look for one with no open square, or only one.
    #[inline(always)]
    fn next_row(&self, partial: &Partial) -> usize {
        let (mut once, mut twice) = (0, 0);
        for column in members(if self.crowded { partial.free } else { 0 }) {
            twice |= once & partial.open.get(column);
            once |= partial.open.get(column);
        }
        let rows = [partial.empty & !once, partial.empty & !twice].into_iter().find(|&rows| rows != 0);
        rows.unwrap_or(partial.empty).trailing_zeros() as usize
    }

    /// Writes the queens of a full board among the givens.
    pub(super) fn write(&self, queens: u128, columns: &mut [u32]) {
        for (at, &row) in self.rows.iter().enumerate() {
            columns[row] = self.columns[(queens >> (QUEEN_BITS * at)) as usize % (1 << QUEEN_BITS)] as u32;
        }
    }
}

/// Multiplies floats by b(k), for a column with these open squares.
#[inline(always)]
fn times_factor(products: Lanes, squares: Lanes) -> Lanes {
    products.zip_floats(squares.count_ones().to_floats(), |product, k| {
        let line = 0.61 + 0.42 * k;
        product * if k < line { k } else { line }
    })
}

#[inline(always)]
pub(super) fn members(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(member)
    })
}

#[cfg(test)]
mod tests {
    use nqueens_board::{Puzzle, Size};

    use super::*;
    use crate::random::Random;

    #[test]
    fn the_bounds_of_the_children_never_pass_their_parents() {
        let mut grid = Grid::new(&OpenSquares::new(&Puzzle::new(Size::new(20)).unwrap()).unwrap());
        // With rooks for queens the bound is at its tightest.
        let rook =
            |row: usize, column| Columns::from_fn(|at| if at == column { 1 << row } else { !(1 << row) });
        grid.spared = (0..20).map(|row| std::array::from_fn(|column| rook(row, column))).collect();
        let (mut random, mut full) = (Random::new(1, 0), 0);
        for _ in 0..2000 {
            let (mut partial, mut bound) = (grid.start, f64::INFINITY);
            for _ in 0..random.below(5) {
                partial.open = Columns::from_fn(|at| {
                    partial.open.get(at) & (random.below(1 << 20) | random.below(1 << 20)) as u32
                });
            }
            while !partial.is_full() && bound > 0.0 {
                let children @ Children { row, columns, .. } = grid.children(&partial);
                assert!(members(columns).map(|at| children.bound(at)).sum::<f64>() <= bound);
                let Some(column) = members(columns).min_by_key(|_| random.below(1000)) else { break };
                (partial, bound) = (grid.child(&partial, row, column), children.bound(column));
            }
            assert!(!partial.is_full() || bound == 1.0);
            full += u32::from(partial.is_full());
        }
        assert!(full > 500);
    }
}
