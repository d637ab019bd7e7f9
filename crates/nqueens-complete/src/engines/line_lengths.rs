//! The engine for boards with too many open squares to list. It keeps the number of open squares on each line,
//! branches on the shortest, and hands over to a [`Cover`] when few squares remain.

use std::sync::Arc;

use nqueens_board::Square;

use crate::cover::Cover;
use crate::engines::search::{Fuel, Search, Status, Work, delegate};
use crate::engines::square_list::SquareListSearch;
use crate::engines::vector_lanes;
use crate::random::Random;
use crate::residual::{Closed, Residual};

/// The squares that can be tested for one unit of fuel.
const TESTS: usize = 16;

/// The open rows, or the open columns. Undoing a removal restores their order too.
#[derive(Debug)]
struct Axis {
    open: Vec<u32>,
    /// By line: its index in `open`, if it is there.
    index: Vec<u32>,
    /// By line: its open squares.
    lengths: Vec<i32>,
}

impl Axis {
    fn new(n: usize, open: Vec<u32>) -> Self {
        let mut index = vec![0; n];
        open.iter().zip(0..).for_each(|(&line, at)| index[line as usize] = at);
        Self { open, index, lengths: vec![0; n] }
    }

    #[inline]
    fn has(&self, line: u32) -> bool {
        self.index.get(line as usize).is_some_and(|&at| self.open.get(at as usize) == Some(&line))
    }

    fn remove(&mut self, line: u32) {
        let at = self.index[line as usize];
        self.index[self.open[self.open.len() - 1] as usize] = at;
        self.open.swap_remove(at as usize);
    }

    fn restore(&mut self, line: u32) {
        let (at, last) = (self.index[line as usize] as usize, self.open.len());
        self.open.push(line);
        self.open.swap(at, last);
        self.index[self.open[last] as usize] = last as u32;
    }
}

/// A line whose squares are being tried, cyclically from a random one.
#[derive(Debug)]
struct Branch {
    axis: usize,
    line: u32,
    start: usize,
    tried: usize,
    queen: Option<Square>,
}

#[derive(Debug)]
pub(crate) struct LineLengthSearch {
    residual: Arc<Residual>,
    axes: [Axis; 2],
    closed: Closed,
    /// Lengths cost the square of the open rows, so they are kept only from this many open rows down.
    /// Until then rows are taken as they come.
    measure_from: usize,
    /// How many of those rows have been measured.
    measured: usize,
    path: Vec<Branch>,
    /// Whether the position has not been looked at yet.
    fresh: bool,
    child: Option<Box<dyn Search>>,
    random: Random,
}

impl LineLengthSearch {
    pub(crate) fn new(residual: Arc<Residual>, measure_from: usize, mut random: Random) -> Self {
        let mut open = residual.open.clone();
        open.iter_mut().for_each(|lines| random.shuffle(lines));
        // Rows are taken from the end, and the most blocked should choose first.
        open[0].sort_by_key(|&row| residual.blocked_in(row).len());
        Self {
            axes: open.map(|lines| Axis::new(residual.n, lines)),
            closed: residual.closed.clone(),
            measure_from: measure_from.min(residual.queens()),
            measured: 0,
            path: Vec::new(),
            fresh: true,
            child: None,
            random,
            residual,
        }
    }

    /// About the fuel that it takes to place `queens` with no step back.
    pub(crate) fn descent(queens: usize, measure_from: usize) -> Fuel {
        4 * queens as Fuel + 6 * (measure_from.min(queens) as Fuel).pow(2) / TESTS as Fuel
    }

    fn left(&self) -> usize {
        self.axes[0].open.len()
    }

    /// Whether a square in an open row and an open column can take a queen.
    #[inline]
    fn is_open(&self, square: Square) -> bool {
        !self.closed.crosses(square) && !self.residual.blocks(square)
    }

    /// Adds `change` to the lengths of both lines of a square, if it is open.
    #[inline]
    fn tally(&mut self, row: u32, column: u32, change: i32) {
        let change = change * i32::from(self.is_open(Square::at(row, column)));
        self.axes[0].lengths[row as usize] += change;
        self.axes[1].lengths[column as usize] += change;
    }

    /// Tallies what a queen attacks. Her row and column are already removed, and her diagonals are open.
    fn tally_attacks(&mut self, queen: Square, change: i32, work: &mut Work) {
        if self.left() >= self.measure_from {
            self.measured = 0;
            return;
        }
        work.fuel -= (3 * self.left() / TESTS) as Fuel;
        let (queen_row, queen_column) = (queen.row.get(), queen.column.get());
        for at in 0..self.left() {
            let row = self.axes[0].open[at];
            self.tally(row, queen_column, change);
            self.tally(queen_row, self.axes[1].open[at], change);
            let distance = row.abs_diff(queen_row);
            for column in [queen_column + distance, queen_column.wrapping_sub(distance)] {
                if self.axes[1].has(column) {
                    self.tally(row, column, change);
                }
            }
        }
    }

    /// Measures one more row.
    fn measure(&mut self, work: &mut Work) {
        work.fuel -= (self.left() / TESTS) as Fuel;
        if self.measured == 0 {
            for Axis { open, lengths, .. } in &mut self.axes {
                open.iter().for_each(|&line| lengths[line as usize] = 0);
            }
        }
        let row = self.axes[0].open[self.measured];
        (0..self.left()).for_each(|at| self.tally(row, self.axes[1].open[at], 1));
        self.measured += 1;
    }

    /// Hands the position over, or picks the line to branch on.
    fn expand(&mut self) {
        let (left, [rows, columns]) = (self.left(), &self.axes);
        let (axis, line) = if left > self.measure_from {
            (0, rows.open[left - 1])
        } else {
            let lengths = |axis: usize| {
                let Axis { open, lengths, .. } = &self.axes[axis];
                open.iter().map(move |&line| (lengths[line as usize] as usize, axis, line))
            };
            let squares = || lengths(0).map(|(length, ..)| length).sum::<usize>();
            match lengths(0).chain(lengths(1)).min_by_key(|&(length, ..)| length) {
                Some((0, ..)) => return,
                Some((_, axis, line))
                    if left > Cover::MAX_QUEENS || squares() > usize::from(vector_lanes::WIDTH) * left =>
                {
                    (axis, line)
                }
                _ => {
                    let in_row = |&row: &u32| columns.open.iter().map(move |&column| Square::at(row, column));
                    let open: Vec<Square> =
                        rows.open.iter().flat_map(in_row).filter(|&at| self.is_open(at)).collect();
                    self.child = Some(Box::new(SquareListSearch::new(Cover::new(&open, left))));
                    return;
                }
            }
        };
        self.path.push(Branch { axis, line, start: self.random.below(left), tried: 0, queen: None });
    }

    /// Moves the branch's queen to the next open square of its line. False when there is none.
    fn move_on(&mut self, branch: &mut Branch, work: &mut Work) -> bool {
        if let Some(queen) = branch.queen.take() {
            self.closed.toggle(queen);
            self.tally_attacks(queen, 1, work);
            self.axes[0].restore(queen.row.get());
            self.axes[1].restore(queen.column.get());
        }
        let (before, after) = self.axes[1 - branch.axis].open.split_at(branch.start);
        let square = |&across: &u32| match branch.axis {
            0 => Square::at(branch.line, across),
            _ => Square::at(across, branch.line),
        };
        let mut untried = after.iter().chain(before).skip(branch.tried).map(square).enumerate();
        let Some((skipped, queen)) = untried.find(|&(_, square)| self.is_open(square)) else {
            work.fuel -= (self.left() / TESTS) as Fuel;
            return false;
        };
        work.fuel -= (skipped / TESTS) as Fuel;
        (branch.tried, branch.queen) = (branch.tried + skipped + 1, Some(queen));
        self.axes[0].remove(queen.row.get());
        self.axes[1].remove(queen.column.get());
        self.tally_attacks(queen, -1, work);
        self.closed.toggle(queen);
        true
    }
}

impl Search for LineLengthSearch {
    fn advance(&mut self, work: &mut Work) -> Status {
        loop {
            if let Some(status) = delegate(&mut self.child, work) {
                return status;
            }
            if work.fuel <= 0 {
                return Status::Paused;
            }
            work.fuel -= 1;
            if !self.fresh {
                let Some(mut branch) = self.path.pop() else { return Status::Exhausted };
                self.fresh = self.move_on(&mut branch, work);
                self.path.extend(self.fresh.then_some(branch));
            } else if self.left() == self.measure_from && self.measured < self.measure_from {
                self.measure(work);
            } else {
                self.fresh = false;
                work.nodes += 1;
                self.expand();
                work.fuel -= self.child.as_ref().map_or(0, |_| (self.left().pow(2) / TESTS) as Fuel);
            }
        }
    }

    fn queens(&self, queens: &mut Vec<Square>) {
        queens.extend(self.path.iter().filter_map(|branch| branch.queen));
        self.child.iter().for_each(|child| child.queens(queens));
    }
}
