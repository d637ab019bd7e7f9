//! A puzzle solved step by step: by the easiest rule that applies, and by a search where none does.

use std::iter::FusedIterator;

use nqueens_board::{Board, Observer, Puzzle, Square, Unfinished, Unobserved};

use crate::rules::{Deduction, Worksheet};
use crate::solutions::Solutions;

/// The steps of [`Solver::explain`](crate::Solver::explain). If the observer stops it, its last item says so.
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct Deductions<O = Unobserved> {
    puzzle: Puzzle,
    /// `None` once it has ended without a solution.
    sheet: Option<Worksheet>,
    /// What the search found. No rule can go against a solution, so one search serves to the end.
    solution: Option<Board>,
    observer: O,
}

impl<O: Observer> Deductions<O> {
    pub(crate) fn new(puzzle: &Puzzle, observer: O) -> Self {
        let sheet = puzzle.contradictions().is_empty().then(|| Worksheet::new(puzzle));
        Self { puzzle: puzzle.clone(), sheet, solution: None, observer }
    }

    fn step(&mut self, sheet: &Worksheet) -> Result<Deduction, Unfinished> {
        if self.observer.should_stop() {
            return Err(Unfinished::Stopped);
        }
        if let Some(step) = sheet.plain_step().or_else(|| sheet.look_ahead()) {
            return Ok(step);
        }
        if self.solution.is_none() {
            self.solution = Solutions::new(&self.puzzle, 0, &self.observer).next().transpose()?;
        }
        let (_, shortest) = sheet.by_length()[0];
        let queen = |board: &Board| board.queens().find(|&queen: &Square| shortest.contains(queen));
        Ok(Deduction::Search { queen: self.solution.as_ref().and_then(queen) })
    }
}

impl<O: Observer> Iterator for Deductions<O> {
    type Item = Result<Deduction, Unfinished>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut sheet = self.sheet.take().filter(|sheet| !sheet.lines.is_empty())?;
        Some(self.step(&sheet).inspect(|step| {
            sheet.apply(step);
            self.sheet = (!step.refutes()).then_some(sheet);
        }))
    }
}

impl<O: Observer> FusedIterator for Deductions<O> {}
