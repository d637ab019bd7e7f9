//! One row of a comparison.

use nqueens_board::{Board, Operation, Size};

use crate::problem::Task;
use crate::registry::Algorithm;

/// One algorithm at one size. What was not measured is `None`.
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
    /// The mean [steps](crate::Run::steps) of those that solved.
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

/// A value of a [`Measurement`], for whoever writes it out as a record.
///
/// These kinds are all that there will be, so that a writer can handle each. New fields take one of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field<'a> {
    /// It does not apply, or was not measured.
    Empty,
    /// A name.
    Text(&'static str),
    /// A whole number that stays small.
    Whole(u64),
    /// A whole number that may pass 2⁵³.
    Count(u128),
    /// A time, a mean or a ratio.
    Real(f64),
    /// Yes or no.
    Flag(bool),
    /// A board.
    Board(&'a Board),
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

    /// The row as a record. Every row has the same names, in the same order.
    pub fn fields(&self) -> Vec<(&'static str, Field<'_>)> {
        let count = |count: Option<u128>| count.map_or(Field::Empty, Field::Count);
        let real = |real: Option<f64>| real.map_or(Field::Empty, Field::Real);
        let whole = |of: fn(Trials) -> u64| self.trials.map(of).map_or(Field::Empty, Field::Whole);
        let (seconds, trials) = ((!self.over_budget).then_some(self.seconds), self.trials);
        let quartile = |which: usize| real(trials.and_then(|trials| Some(trials.quartiles?[which])));
        let results = [
            ("algorithm", Field::Text(self.algorithm.name())),
            ("n", Field::Whole(self.size.get().into())),
            ("solutions", count(self.solutions)),
            ("seconds", real(seconds)),
            ("estimated", Field::Flag(self.estimated)),
            ("speed_up", real(self.speed_up.map(|speed_up| speed_up.ratio))),
            ("last", self.last.as_ref().map_or(Field::Empty, Field::Board)),
        ];
        let counters =
            Self::COUNTERS.iter().map(|&(name, kind)| (name, count(self.operations(kind).map(u128::from))));
        let statistics = [
            ("task", Field::Text(self.task.name())),
            ("over_budget", Field::Flag(self.over_budget)),
            ("trials", whole(|trials| trials.count)),
            ("solved", whole(|trials| trials.solved)),
            ("timed_out", whole(|trials| trials.timed_out)),
            ("mean_steps_solved", real(trials.and_then(|trials| trials.mean_steps_solved))),
            ("mean_steps_failed", real(trials.and_then(|trials| trials.mean_steps_failed))),
            ("lower_quartile_seconds", quartile(0)),
            ("median_seconds", real(trials.and(seconds))),
            ("upper_quartile_seconds", quartile(1)),
        ];
        results.into_iter().chain(counters).chain(statistics).collect()
    }

    /// The names of [`fields`](Self::fields), for a table that may have no rows.
    pub fn field_names() -> Vec<&'static str> {
        Self::new(Algorithm::ALL[0], Size::new(0), Task::Count, 0.0)
            .fields()
            .into_iter()
            .map(|(name, _)| name)
            .collect()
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
