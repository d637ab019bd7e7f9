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
    /// The time, with no operations counted.
    pub seconds: f64,
    /// The search did not run, and `seconds` is a forecast.
    pub estimated: bool,
    /// Against the row before, if that did the same job at the same size.
    pub speed_up: Option<SpeedUp>,
    pub(super) operations: Vec<(Operation, u64)>,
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
    /// A time or a ratio.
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

    pub(super) fn new(algorithm: Algorithm, size: Size, seconds: f64) -> Self {
        let operations = Vec::new();
        Self {
            algorithm,
            size,
            solutions: None,
            last: None,
            seconds,
            estimated: false,
            speed_up: None,
            operations,
        }
    }

    /// How often the search did an operation, if it reports that kind.
    pub fn operations(&self, operation: Operation) -> Option<u64> {
        self.operations.iter().find(|&&(kind, _)| kind == operation).map(|&(_, count)| count)
    }

    /// Whether the job was to find all solutions, and not one.
    pub fn finds_all(&self) -> bool {
        self.algorithm.can(Task::Count)
    }

    /// The row as a record. Every row has the same names, in the same order.
    pub fn fields(&self) -> Vec<(&'static str, Field<'_>)> {
        let count = |count: Option<u128>| count.map_or(Field::Empty, Field::Count);
        let results = [
            ("algorithm", Field::Text(self.algorithm.name())),
            ("n", Field::Whole(self.size.get().into())),
            ("solutions", count(self.solutions)),
            ("seconds", Field::Real(self.seconds)),
            ("estimated", Field::Flag(self.estimated)),
            ("speed_up", self.speed_up.map_or(Field::Empty, |speed_up| Field::Real(speed_up.ratio))),
            ("last", self.last.as_ref().map_or(Field::Empty, Field::Board)),
        ];
        let counters =
            Self::COUNTERS.iter().map(|&(name, kind)| (name, count(self.operations(kind).map(u128::from))));
        results.into_iter().chain(counters).collect()
    }

    /// The names of [`fields`](Self::fields), for a table that may have no rows.
    pub fn field_names() -> Vec<&'static str> {
        Self::new(Algorithm::ALL[0], Size::new(0), 0.0).fields().into_iter().map(|(name, _)| name).collect()
    }

    /// Finding one solution is a different job from finding all, so no ratio stands between the two.
    pub(super) fn speed_up_over(&self, above: &Self) -> Option<SpeedUp> {
        let same_job = above.size == self.size && above.finds_all() == self.finds_all();
        let speed_up =
            SpeedUp { ratio: above.seconds / self.seconds, estimated: above.estimated || self.estimated };
        (same_job && speed_up.ratio.is_finite()).then_some(speed_up)
    }
}
