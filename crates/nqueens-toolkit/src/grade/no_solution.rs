//! Judging the answer "no solution".

use std::collections::HashMap;
use std::time::Duration;

use nqueens_board::{Deadline, Observer, Outcome, Puzzle, Size, Unfinished};

use super::verdict::Status;
use crate::error::Error;
use crate::message::{Message, Remedy};
use crate::watcher::Watcher;

const USUAL_TIMEOUT: Duration = Duration::from_secs(10);
/// How many puzzles' verdicts are kept, for a class or for several models that all give this answer.
const KEPT: usize = 4096;

pub(super) struct Judge<'a> {
    observer: &'a dyn Observer,
    timeout: Duration,
    known: HashMap<Puzzle, Status>,
}

impl<'a> Judge<'a> {
    pub(super) fn new(observer: &'a dyn Observer, timeout: Option<Duration>) -> Self {
        Self { observer, timeout: timeout.unwrap_or(USUAL_TIMEOUT), known: HashMap::new() }
    }

    pub(super) fn judge(&mut self, size: Size, puzzle: Option<&Puzzle>) -> Result<(Status, Message), Error> {
        let (status, what) = match puzzle {
            Some(puzzle) => (self.search(puzzle)?, "the puzzle".to_owned()),
            // The closed form solves every larger board.
            None if size.get() > 3 => (Status::Invalid, format!("n = {size}")),
            None => (self.search(&Puzzle::new(size)?)?, format!("n = {size}")),
        };
        let message = match status {
            Status::Valid => Message::new(format_args!("{what} has no solution")),
            Status::Invalid => {
                Message::new(format_args!("it says that there is no solution, and {what} has one"))
            }
            _ => Message::new("it says that there is no solution, and the search for one ran out of time")
                .advise(Remedy::Raise { option: "timeout" }),
        };
        Ok((status, message))
    }

    fn search(&mut self, puzzle: &Puzzle) -> Result<Status, Error> {
        if let Some(&status) = self.known.get(puzzle) {
            return Ok(status);
        }
        self.observer.progress(0.0);
        let watcher = Watcher::new(self.observer, Some(Deadline::after(self.timeout)));
        let status = match nqueens_complete::Solver::new().observer(&watcher as &dyn Observer).solve(puzzle) {
            Outcome::Impossible => Status::Valid,
            Outcome::Solved(board) if puzzle.is_solved_by(&board) => Status::Invalid,
            Outcome::Solved(_) => return Err(Error::failed_check(crate::Algorithm::Complete)),
            Outcome::Undecided(Unfinished::Stopped) if !self.observer.should_stop() => Status::Undecided,
            Outcome::Undecided(reason) => return Err(reason.into()),
        };
        if self.known.len() < KEPT && puzzle.placed().len() + puzzle.blocked().len() < KEPT {
            self.known.insert(puzzle.clone(), status);
        }
        Ok(status)
    }
}
