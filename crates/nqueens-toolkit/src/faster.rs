//! Whether the complete search or the color split counts a puzzle sooner.
//!
//! The search takes time for each solution, and the color split takes much the same time however many there are.
//! Each step below costs little beside the count that it leads to.

use std::time::Duration;

use nqueens_board::{Deadline, Puzzle, Unfinished};

use crate::entry::SharedObserver;
use crate::options::Options;
use crate::problem::Task;
use crate::registry::Algorithm;
use crate::watcher::Watcher;

/// The color split has not been seen to win with fewer open rows, or with a smaller share of their squares open.
const MIN_OPEN_ROWS: usize = 11;
const MIN_OPEN_SHARE: f64 = 0.55;
/// A search of fewer seconds is not worth an estimate of the color split.
const SHORT: f64 = 0.01;
/// An estimate's budget: this share of the count's time, and at most so many seconds.
const BUDGET: (f64, f64) = (0.01, 0.2);
/// The share of the search's time after which the color split's estimate is given up, as too slow to be of use.
const PATIENCE: f64 = 0.1;

pub(crate) fn counter<O: SharedObserver>(puzzle: &Puzzle, watcher: &Watcher<O>) -> Algorithm {
    let by_colors = is_mostly_open(puzzle) && colors_win(puzzle, &watcher.part(0.0, 0.0)) == Ok(true);
    if by_colors { Algorithm::ColorSplit } else { Algorithm::Complete }
}

fn colors_win<O: SharedObserver>(puzzle: &Puzzle, watcher: &Watcher<O>) -> Result<bool, Unfinished> {
    let seconds = |algorithm: Algorithm, budget: f64, limit: f64| {
        let deadline = Duration::try_from_secs_f64(limit).ok().map(Deadline::after);
        let observer = Watcher::new(watcher.clone(), deadline);
        let timer = algorithm.traits().puzzle_timer.expect("both can be timed");
        timer(puzzle, &Options::default(), Duration::from_secs_f64(budget), &observer)
            .map(|time| time.core_seconds)
    };
    let (mut search, mut colors) = (seconds(Algorithm::Complete, 0.0, f64::INFINITY)?, 0.0);
    if search < SHORT {
        return Ok(false);
    }
    // A glance at both says how much a closer look may cost.
    for closer in [false, true] {
        let budget = if closer { BUDGET.1.min(BUDGET.0 * search.min(colors)) } else { 0.0 };
        colors = seconds(Algorithm::ColorSplit, budget, PATIENCE * search)?;
        search = seconds(Algorithm::Complete, budget, f64::INFINITY)?;
    }
    tracing::debug!(search, colors, "estimated core-seconds");
    Ok(colors < search)
}

fn is_mostly_open(puzzle: &Puzzle) -> bool {
    let size = puzzle.size();
    let rows = size.as_usize().saturating_sub(puzzle.placed().len());
    if size > Algorithm::ColorSplit.max_size(Task::Count) || rows < MIN_OPEN_ROWS {
        return false;
    }
    puzzle.open_squares().count() as f64 >= MIN_OPEN_SHARE * (rows * rows) as f64
}
