//! The depth-first search around forward checking or dancing links: try each of the choices that they offer, and
//! take it back. The stack is explicit, so that the search can pause at a solution.

use nqueens_board::{Observer, Operation, Square, Step, Unfinished};

use crate::dancing_links::DancingLinks;
use crate::forward_checking::ForwardChecking;
use crate::start::Start;

/// Who knows which squares are left.
#[derive(Clone, Debug)]
pub(crate) enum Propagator {
    Rows(ForwardChecking),
    Links(DancingLinks),
}

/// The choices for one queen, as places in a list that all levels share.
#[derive(Clone, Copy, Debug)]
struct Level {
    start: usize,
    next: usize,
    end: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Propagation<O> {
    propagator: Propagator,
    choices: Vec<Square>,
    levels: Vec<Level>,
    /// The column of each row. It is whole only at a solution.
    columns: Vec<u8>,
    /// The queens that are not given.
    to_place: usize,
    started: bool,
    observer: O,
}

impl<O: Observer> Propagation<O> {
    pub(crate) fn new(start: &Start, propagator: Propagator, observer: O) -> Self {
        let (choices, levels, mut columns) = (Vec::new(), Vec::new(), vec![0; start.n]);
        start.givens().for_each(|queen| columns[queen.row.as_usize()] = queen.column.get() as u8);
        let to_place = start.n - start.givens().count();
        Self { propagator, choices, levels, columns, to_place, started: false, observer }
    }

    /// The columns of the next solution. After an error there are no more.
    pub(crate) fn advance(&mut self) -> Result<Option<&[u8]>, Unfinished> {
        let mut at_new_node = !std::mem::replace(&mut self.started, true);
        loop {
            if at_new_node {
                self.observer.operation(Operation::Candidate);
                if self.levels.len() == self.to_place {
                    return Ok(Some(&self.columns));
                }
                self.descend();
            }
            let Some(level) = self.levels.pop() else { return Ok(None) };
            at_new_node = self.next_choice(level)?;
        }
    }

    fn descend(&mut self) {
        self.observer.operation(Operation::MethodCall);
        let start = self.choices.len();
        match &self.propagator {
            Propagator::Rows(rows) => self.choices.extend(rows.choices()),
            Propagator::Links(links) => self.choices.extend(links.choices()),
        }
        self.levels.push(Level { start, next: start, end: self.choices.len() });
    }

    /// Puts the queen of the deepest level on her next square, or leaves that level and says `false`.
    fn next_choice(&mut self, level: Level) -> Result<bool, Unfinished> {
        if level.next > level.start {
            self.observer.step(Step::Remove(self.choices[level.next - 1]));
            match &mut self.propagator {
                Propagator::Rows(rows) => rows.take_back(),
                Propagator::Links(links) => links.take_back(),
            }
        }
        if level.next == level.end {
            self.choices.truncate(level.start);
            return Ok(false);
        }
        if self.observer.should_stop() {
            self.levels.clear();
            return Err(Unfinished::Stopped);
        }
        self.levels.push(Level { next: level.next + 1, ..level });
        self.place(self.choices[level.next]);
        Ok(true)
    }

    fn place(&mut self, queen: Square) {
        let struck = match &mut self.propagator {
            Propagator::Rows(rows) => rows.place(queen),
            Propagator::Links(links) => links.place(queen),
        };
        self.columns[queen.row.as_usize()] = queen.column.get() as u8;
        self.observer.operation(Operation::QueenPlacement);
        (0..struck).for_each(|_| self.observer.operation(Operation::SquareRead));
        self.observer.step(Step::Place(queen));
        if self.levels.len() == 3 {
            let done = |below: f64, level: &Level| {
                ((level.next - level.start - 1) as f64 + below) / (level.end - level.start) as f64
            };
            self.observer.progress(self.levels.iter().rfold(0.0, done));
        }
    }
}
