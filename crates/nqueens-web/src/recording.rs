//! A search that has run, and can be looked at step by step, forward or back.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use nqueens_toolkit::steps::{Action, Moment, Replay, StepReport, View};
use nqueens_toolkit::{AnyReport, Message, Position, Question, Request, Solver, Task};
use serde::Serialize;

use crate::host::{self, Host};
use crate::inspect::{Pair, conflicts, pair};
use crate::tape::Tape;

#[derive(Debug)]
pub(crate) struct Recording {
    view: View,
    tape: Tape,
    start: Cursor,
    cursor: Cursor,
}

/// The search after some of its shown steps.
#[derive(Clone, Debug)]
struct Cursor {
    index: usize,
    board: Replay,
    actions: BTreeMap<&'static str, u64>,
}

/// The whole search, for its tree or its plot.
#[derive(Serialize)]
pub(crate) struct Outline {
    /// For each shown step: in a tree how deep it ends, and otherwise the attacking pairs that it leaves.
    heights: Vec<u64>,
    /// Whether the search went on past these steps.
    is_cut: bool,
    report: Option<AnyReport>,
}

#[derive(Serialize)]
pub(crate) struct Frame {
    /// `None` before the first step.
    step: Option<StepReport>,
    queens: Vec<Pair>,
    /// Pairs of them that attack each other.
    conflicts: Vec<[Pair; 2]>,
    /// The squares of empty rows that they attack.
    struck: Vec<Pair>,
    /// How many steps of each kind there have been.
    actions: BTreeMap<&'static str, u64>,
    squares_read: u64,
}

impl Recording {
    pub(crate) fn of(request: Request) -> Result<(Self, Outline), Message> {
        let Question::Solve { problem } = &request.question else {
            return Err(Message::new("only a search for one solution can be watched"));
        };
        let solver = Solver::from(request.options.clone());
        let algorithm = solver.algorithm_for(Task::Solve, problem).map_err(|error| error.message)?;
        if !algorithm.shows_steps() {
            return Err(Message::new(format_args!("{algorithm} has no steps to show")));
        }
        let (view, board) = (View::of(algorithm), Replay::of(problem));
        let host = Host { tape: Some(Mutex::new(Tape::new(view, board.clone()))) };
        let report = request.run(&host, host::notice).and_then(|mut reports| reports.next().transpose());
        let report = report.map_err(|error| error.message)?;
        let tape = host.tape.expect("it was given one").into_inner().unwrap_or_else(PoisonError::into_inner);

        let mut depth = 0;
        let heights = tape.shown.iter().map(|shown| {
            depth = match shown.action {
                _ if !algorithm.grows_a_tree() => shown.attacking_pairs,
                Action::Place(_) => depth + 1,
                _ => depth - 1,
            };
            depth
        });
        let outline = Outline { heights: heights.collect(), is_cut: tape.is_cut, report };
        let start = Cursor { index: 0, board, actions: BTreeMap::new() };
        Ok((Self { view, tape, cursor: start.clone(), start }, outline))
    }

    /// The picture after `index` shown steps.
    pub(crate) fn frame(&mut self, index: usize) -> Option<Frame> {
        let shown = self.tape.shown.get(..index)?;
        if index < self.cursor.index {
            self.cursor = self.start.clone();
        }
        let Cursor { index: from, board, actions } = &mut self.cursor;
        let end = |index: usize| shown[..index].last().map_or(0, |shown| shown.end);
        self.tape.steps[end(*from)..end(index)].iter().for_each(|&step| board.apply(step));
        shown[*from..].iter().for_each(|shown| *actions.entry(shown.action.name()).or_default() += 1);
        *from = index;

        let (view, board) = (self.view, &*board);
        let number = index as u64 - actions.get(Action::Start.name()).unwrap_or(&0);
        let queens = board.size().rows().filter_map(|row| board.queen(row));
        let position = Position::new(board.size(), queens).ok()?;
        Some(Frame {
            step: shown
                .last()
                .map(|shown| Moment { view, number, action: shown.action, board }.report(false)),
            queens: position.queens().map(pair).collect(),
            conflicts: conflicts(&position.check()),
            struck: board.squares().filter(|&square| board.is_struck(square)).map(pair).collect(),
            actions: actions.clone(),
            squares_read: shown.last().map_or(0, |shown| shown.squares_read),
        })
    }
}
