//! The bookkeeping that the three searches share, so that each file holds only its algorithm.

use nqueens_board::{Board, Observer, Operation, Square, Step, Unfinished};

use crate::queens::Queens;

pub(crate) struct Work<'a, O> {
    observer: &'a O,
    max_steps: u64,
    pub(crate) steps: u64,
    /// The board with the fewest attacking pairs so far, after their number.
    pub(crate) best: Option<(u64, Board)>,
}

impl<'a, O: Observer> Work<'a, O> {
    pub(crate) fn new(observer: &'a O, max_steps: u64) -> Self {
        Self { observer, max_steps, steps: 0, best: None }
    }

    /// Asks for leave to go on.
    pub(crate) fn poll(&self) -> Result<(), Unfinished> {
        if self.observer.should_stop() { Err(Unfinished::Stopped) } else { Ok(()) }
    }

    /// Counts a step, if one more is allowed.
    pub(crate) fn step(&mut self) -> Result<(), Unfinished> {
        self.poll()?;
        if self.steps == self.max_steps {
            return Err(Unfinished::OutOfSteps);
        }
        self.steps += 1;
        Ok(())
    }

    pub(crate) fn count(&self, operation: Operation, times: usize) {
        if self.observer.wants_operations() {
            (0..times).for_each(|_| self.observer.operation(operation));
        }
    }

    /// Notes a board that was set up from nothing.
    pub(crate) fn note_board(&mut self, queens: &Queens) {
        self.reached(queens, queens.size().as_usize());
    }

    /// Shows the board that an attempt starts from.
    pub(crate) fn show_start(&self, queens: &Queens) {
        queens.size().rows().for_each(|row| self.show(Step::Place(queens.queen(row))));
    }

    pub(crate) fn show(&self, step: Step) {
        self.observer.step(step);
    }

    /// Makes a move, counts it and shows it.
    pub(crate) fn move_queen(&mut self, queens: &mut Queens, to: Square) {
        self.show(Step::Move(queens.queen(to.row), to));
        queens.move_queen(to);
        self.reached(queens, 1);
    }

    fn reached(&mut self, queens: &Queens, placements: usize) {
        self.count(Operation::Candidate, 1);
        self.count(Operation::QueenPlacement, placements);
        if self.best.as_ref().is_none_or(|(fewest, _)| queens.attacking_pairs() < *fewest) {
            self.best = Some((queens.attacking_pairs(), queens.board()));
        }
    }
}
