//! The statistics of searches for one solution.

use nqueens_board::{Board, Outcome, Size, Unfinished};

use super::measurement::{Measurement, Trials};
use crate::problem::Task;
use crate::registry::Algorithm;

/// When this many trials at the start all pass the budget, the rest are not made.
const HOPELESS: u64 = 3;

/// How one trial ended. It was stopped only by the budget.
pub(super) struct Attempt {
    pub(super) outcome: Outcome,
    pub(super) steps: Option<u64>,
    pub(super) seconds: f64,
}

#[derive(Default)]
pub(super) struct Attempts {
    seconds: Vec<f64>,
    solved: Steps,
    failed: Steps,
    timed_out: u64,
    first_solution: Option<Board>,
}

#[derive(Default)]
struct Steps {
    trials: u64,
    /// `None` until a trial has reported any.
    sum: Option<f64>,
}

impl Steps {
    fn add(&mut self, steps: Option<u64>) {
        self.trials += 1;
        self.sum = steps.map(|steps| self.sum.unwrap_or(0.0) + steps as f64);
    }

    fn mean(&self) -> Option<f64> {
        self.sum.map(|sum| sum / self.trials as f64)
    }
}

impl Attempts {
    pub(super) fn add(&mut self, Attempt { outcome, steps, seconds }: Attempt) {
        self.seconds.push(seconds);
        match outcome {
            Outcome::Solved(board) => {
                self.solved.add(steps);
                self.first_solution.get_or_insert(board);
            }
            Outcome::Impossible => {}
            Outcome::Undecided(reason) => {
                self.failed.add(steps);
                self.timed_out += u64::from(reason == Unfinished::Stopped);
            }
        }
    }

    pub(super) fn count(&self) -> u64 {
        self.seconds.len() as u64
    }

    pub(super) fn timed_out(&self) -> u64 {
        self.timed_out
    }

    pub(super) fn are_hopeless(&self) -> bool {
        self.count() == HOPELESS && self.timed_out == HOPELESS
    }

    /// The row, without its counters. There must have been a trial.
    pub(super) fn into_row(mut self, algorithm: Algorithm, size: Size) -> Measurement {
        self.seconds.sort_by(f64::total_cmp);
        let [lower, median, upper] = [0.25, 0.5, 0.75].map(|share| quantile(&self.seconds, share));
        let trials = Trials {
            count: self.count(),
            solved: self.solved.trials,
            failed: self.failed.trials,
            timed_out: self.timed_out,
            mean_steps_solved: self.solved.mean(),
            mean_steps_failed: self.failed.mean(),
            quartiles: (self.count() > 1).then_some([lower, upper]),
        };
        Measurement {
            over_budget: 2 * self.timed_out >= self.count(),
            last: self.first_solution,
            trials: Some(trials),
            ..Measurement::new(algorithm, size, Task::Solve, median)
        }
    }
}

/// Between two values it goes in a straight line, as spreadsheets and NumPy do.
fn quantile(sorted: &[f64], share: f64) -> f64 {
    let place = share * (sorted.len() - 1) as f64;
    let (below, above) = (sorted[place.floor() as usize], sorted[place.ceil() as usize]);
    below + place.fract() * (above - below)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_row_has_the_median_the_quartiles_and_each_kind_of_mean() {
        let (solved, stuck) = (Outcome::Solved(Board::default()), Outcome::Undecided(Unfinished::OutOfSteps));
        let mut attempts = Attempts::default();
        for (outcome, steps, seconds) in
            [(&solved, 4, 8.0), (&stuck, 3, 1.0), (&solved, 5, 2.0), (&stuck, 9, 4.0)]
        {
            attempts.add(Attempt { outcome: outcome.clone(), steps: Some(steps), seconds });
        }
        let row = attempts.into_row(Algorithm::HillClimbing, Size::new(0));
        let trials = row.trials.unwrap();
        assert_eq!((row.seconds, trials.quartiles), (3.0, Some([1.75, 5.0])));
        assert_eq!(
            (trials.solved, trials.mean_steps_solved, trials.mean_steps_failed),
            (2, Some(4.5), Some(6.0))
        );
    }
}
