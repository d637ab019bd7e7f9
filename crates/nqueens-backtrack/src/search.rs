//! The search: row by row from the top, and in each row from the left.
//!
//! Three masks say which squares of the next row are attacked, so the free ones come from one expression and
//! no square is tested alone. The stack is explicit, so that the search can pause at a solution.

use nqueens_board::{Observer, Operation, Square, Step, Unfinished};

use crate::masks::{ROWS, leftmost};
use crate::start::Start;
use crate::symmetry::canonical_squares;

/// One row's view of the queens above it. Bit c stands for column c.
#[derive(Clone, Copy, Debug, Default)]
struct Frame {
    columns: u64,
    falling: u64,
    rising: u64,
    untried: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Fresh,
    AtSolution,
    Exhausted,
    Stopped,
}

#[derive(Clone, Debug)]
pub(crate) struct Search<O> {
    n: usize,
    /// Whether to leave out branches that cannot end in a canonical board.
    pruned: bool,
    allowed: [u64; ROWS],
    /// A bit for each row that has a given queen. She is no choice of the search, and so no step.
    given_rows: u64,
    frames: [Frame; ROWS],
    queens: [u8; ROWS],
    state: State,
    observer: O,
}

impl<O: Observer> Search<O> {
    pub(crate) fn new(&Start { n, allowed, given_rows }: &Start, pruned: bool, observer: O) -> Self {
        let (frames, queens) = ([Frame::default(); ROWS], [0; ROWS]);
        Self { n, pruned, allowed, given_rows, frames, queens, state: State::Fresh, observer }
    }

    /// The columns of the next solution. After an error there are no more.
    pub(crate) fn advance(&mut self) -> Result<Option<&[u8]>, Unfinished> {
        self.state = match self.state {
            State::Fresh => {
                self.observer.operation(Operation::Candidate);
                self.frames[0].untried = self.allowed[0] & leftmost(self.first_row_width());
                if self.n == 0 { State::AtSolution } else { self.run(0) }
            }
            State::AtSolution if self.n == 0 => State::Exhausted,
            State::AtSolution => {
                self.report_removal(self.n - 1);
                self.run(self.n - 1)
            }
            State::Exhausted | State::Stopped => State::Exhausted,
        };
        match self.state {
            State::Stopped => Err(Unfinished::Stopped),
            state => Ok((state == State::AtSolution).then(|| &self.queens[..self.n])),
        }
    }

    /// A canonical board has its first queen in the left half.
    fn first_row_width(&self) -> usize {
        if self.pruned { self.n.div_ceil(2) } else { self.n }
    }

    fn queen(&self, row: usize) -> Square {
        Square::at(row as u32, self.queens[row % ROWS].into())
    }

    /// Rows are below `ROWS`. Taking the remainder tells the compiler so, and spares the bounds checks.
    fn run(&mut self, mut row: usize) -> State {
        let mut frame = self.frames[row];
        loop {
            self.observer.operation(Operation::LoopTest);
            if frame.untried == 0 {
                self.observer.operation(Operation::ExplicitTest);
                let Some(above) = row.checked_sub(1) else { return State::Exhausted };
                (row, frame) = (above, self.frames[above % ROWS]);
                self.report_removal(row);
                continue;
            }
            if self.observer.should_stop() {
                return State::Stopped;
            }
            let queen = frame.untried & frame.untried.wrapping_neg();
            frame.untried ^= queen;
            self.frames[row % ROWS] = frame;
            self.queens[row % ROWS] = queen.trailing_zeros() as u8;
            self.report_placement(row);
            if row == 0 && self.pruned {
                self.allowed = canonical_squares(self.n, self.queens[0].into());
            }
            row += 1;
            self.observer.operation(Operation::ExplicitTest);
            if row == self.n {
                return State::AtSolution;
            }
            self.observer.operation(Operation::MethodCall);
            let (columns, falling, rising) =
                (frame.columns | queen, (frame.falling | queen) << 1, (frame.rising | queen) >> 1);
            frame = Frame {
                columns,
                falling,
                rising,
                untried: self.allowed[row % ROWS] & !(columns | falling | rising),
            };
        }
    }

    #[inline(always)]
    fn is_chosen(&self, row: usize) -> bool {
        self.given_rows >> (row % ROWS) & 1 == 0
    }

    #[inline(always)]
    fn report_removal(&self, row: usize) {
        if self.is_chosen(row) {
            self.observer.step(Step::Remove(self.queen(row)));
        }
    }

    #[inline(always)]
    fn report_placement(&self, row: usize) {
        if self.is_chosen(row) {
            self.observer.operation(Operation::Candidate);
            self.observer.operation(Operation::QueenPlacement);
            self.observer.step(Step::Place(self.queen(row)));
        }
        if row == 2 {
            let ([first, second, third], n) =
                ([0, 1, 2].map(|row| f64::from(self.queens[row])), self.n as f64);
            self.observer.progress((first + (second + third / n) / n) / self.first_row_width() as f64);
        }
    }
}
