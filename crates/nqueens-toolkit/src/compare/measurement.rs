//! One row of a comparison.

use nqueens_board::{Board, Operation, Size};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::problem::Task;
use crate::registry::Algorithm;

/// One algorithm at one size. What was not measured is `None`. It serializes as a flat record, and all
/// have the same fields.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Measurement {
    /// The algorithm.
    pub algorithm: Algorithm,
    /// The size.
    pub size: Size,
    /// How many solutions there are, from an algorithm that finds all.
    pub solutions: Option<u128>,
    /// The last solution in lexicographic order, or the one that was found.
    pub last: Option<Board>,
    /// The time, with no operations counted. Over several trials it is their median.
    pub seconds: f64,
    /// The search did not run, and `seconds` is a forecast.
    pub estimated: bool,
    /// Against the row before, if that did the same job at the same size.
    pub speed_up: Option<SpeedUp>,
    /// A search for one solution ran out of time, in half of its trials or more, so `seconds` is only a lower
    /// bound. A brute force that did so at a smaller size is not run again, and is also `estimated`.
    pub over_budget: bool,
    /// How a search for one solution fared.
    pub trials: Option<Trials>,
    pub(super) task: Task,
    pub(super) operations: Vec<(Operation, u64)>,
}

/// The runs of a search for one solution. Only a random algorithm has more than one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trials {
    /// How many there were: fewer than asked if the first three all ran out of time.
    pub count: u64,
    /// How many found a solution.
    pub solved: u64,
    /// How many gave up or ran out of time. At n = 2 and 3 a trial neither solves nor fails.
    pub failed: u64,
    /// How many of those ran out of time.
    pub timed_out: u64,
    /// The mean [steps](crate::SolveReport::steps) of those that solved.
    pub mean_steps_solved: Option<f64>,
    /// The mean steps of those that failed.
    pub mean_steps_failed: Option<f64>,
    /// The seconds that the middle half of several trials lie between.
    pub quartiles: Option<[f64; 2]>,
}

/// One time divided by another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpeedUp {
    /// How many times faster.
    pub ratio: f64,
    /// One of the two times is a forecast.
    pub estimated: bool,
}

impl Measurement {
    /// The operations that are counted, by their names in a record.
    pub const COUNTERS: &[(&str, Operation)] = &[
        ("candidates", Operation::Candidate),
        ("queen_placements", Operation::QueenPlacement),
        ("method_calls", Operation::MethodCall),
        ("square_reads", Operation::SquareRead),
        ("explicit_tests", Operation::ExplicitTest),
        ("loop_tests", Operation::LoopTest),
    ];

    pub(super) fn new(algorithm: Algorithm, size: Size, task: Task, seconds: f64) -> Self {
        let operations = Vec::new();
        Self {
            algorithm,
            size,
            solutions: None,
            last: None,
            seconds,
            estimated: false,
            speed_up: None,
            over_budget: false,
            trials: None,
            task,
            operations,
        }
    }

    /// How often the search did an operation, if it reports that kind. Over several trials it is their mean.
    pub fn operations(&self, operation: Operation) -> Option<u64> {
        self.operations.iter().find(|&&(kind, _)| kind == operation).map(|&(_, count)| count)
    }

    /// Whether the job was to find all solutions, and not one.
    pub fn finds_all(&self) -> bool {
        self.task != Task::Solve
    }

    /// Whether it sums up several trials.
    pub fn is_repeated(&self) -> bool {
        self.trials.is_some_and(|trials| trials.count > 1)
    }

    /// Finding one solution is a different job from finding all, and so is giving up. No ratio stands between them.
    pub(super) fn speed_up_over(&self, above: &Self) -> Option<SpeedUp> {
        let finished = |row: &Self| !row.over_budget && row.trials.is_none_or(|trials| trials.failed == 0);
        let same_job =
            above.size == self.size && above.task == self.task && finished(above) && finished(self);
        let speed_up =
            SpeedUp { ratio: above.seconds / self.seconds, estimated: above.estimated || self.estimated };
        (same_job && speed_up.ratio.is_finite()).then_some(speed_up)
    }
}

impl Serialize for Measurement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (seconds, trials) = ((!self.over_budget).then(|| significant(self.seconds)), self.trials);
        let quartile = |which: usize| Some(significant(trials?.quartiles?[which]));
        let mut record = serializer.serialize_map(None)?;
        record.serialize_entry("algorithm", &self.algorithm)?;
        record.serialize_entry("n", &self.size.get())?;
        record.serialize_entry("solutions", &self.solutions.map(|count| count.to_string()))?;
        record.serialize_entry("seconds", &seconds)?;
        record.serialize_entry("estimated", &self.estimated)?;
        record.serialize_entry("speed_up", &self.speed_up.map(|speed_up| significant(speed_up.ratio)))?;
        record.serialize_entry("last", &self.last.as_ref().map(Board::columns))?;
        for &(name, operation) in Self::COUNTERS {
            record.serialize_entry(name, &self.operations(operation).map(|count| count.to_string()))?;
        }
        record.serialize_entry("task", self.task.name())?;
        record.serialize_entry("over_budget", &self.over_budget)?;
        record.serialize_entry("trials", &trials.map(|trials| trials.count))?;
        record.serialize_entry("solved", &trials.map(|trials| trials.solved))?;
        record.serialize_entry("timed_out", &trials.map(|trials| trials.timed_out))?;
        record.serialize_entry("mean_steps_solved", &trials.and_then(|trials| trials.mean_steps_solved))?;
        record.serialize_entry("mean_steps_failed", &trials.and_then(|trials| trials.mean_steps_failed))?;
        record.serialize_entry("lower_quartile_seconds", &quartile(0))?;
        record.serialize_entry("median_seconds", &trials.and(seconds))?;
        record.serialize_entry("upper_quartile_seconds", &quartile(1))?;
        record.end()
    }
}

/// No clock gives more than four digits twice running.
fn significant(value: f64) -> f64 {
    format!("{value:.3e}").parse().unwrap_or(value)
}
