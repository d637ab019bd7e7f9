//! What a front end asks, and the reports that it gets.

use std::iter;
use std::path::PathBuf;
use std::time::Duration;

use nqueens_board::Observer;
use nqueens_colorsplit::Shard;
use serde::{Deserialize, Serialize};

use crate::approximate::ApproximateReport;
use crate::by_square::SquareCountReport;
use crate::compare::{Comparison, ComparisonReport};
use crate::count::CountReport;
use crate::error::Error;
use crate::explain::Explanation;
use crate::generate::PuzzleReport;
use crate::grade::{GradeReport, Grader, GradingReport};
use crate::list::BoardReport;
use crate::long::{MergeReport, ShardReport, UnitReport};
use crate::message::{Message, Notice, Remedy};
use crate::options::Options;
use crate::problem::{OwnedProblem, Task};
use crate::report::Ending;
use crate::series::Series;
use crate::solve::SolveReport;
use crate::solver::Solver;
use crate::time::TimeReport;
use crate::value;

/// A question and its options, as plain data. The command and Python each build one, and present its reports.
///
/// ```
/// use nqueens_toolkit::{Request, Unobserved};
///
/// let request: Request = serde_json::from_str(r#"{"ask": "count", "problem": 8, "options": {"unique": true}}"#)?;
/// for report in request.run(Unobserved, |notice| eprintln!("{notice:?}"))? {
///     assert_eq!(serde_json::to_value(report?)?["count"], "12");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Request {
    /// What is asked.
    #[serde(flatten)]
    pub question: Question,
    /// How.
    #[serde(default)]
    pub options: Options,
    /// A seed that the front end drew. Work that is random takes it if the options have none, and names it in a note.
    #[serde(default)]
    pub spare_seed: Option<u64>,
}

/// What can be asked. In JSON, `ask` has its name. Each has a method of [`Solver`], which says more.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case", deny_unknown_fields)]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum Question {
    /// One solution. It gets a [`SolveReport`].
    Solve { problem: OwnedProblem },
    /// The steps by which a person would solve a puzzle, or the first `limit`. With `algebraic`, its sentences call
    /// squares as chess does. It gets an [`Explanation`].
    Explain {
        problem: OwnedProblem,
        limit: Option<u64>,
        #[serde(default)]
        algebraic: bool,
    },
    /// Every solution, or the first `limit`. Each gets a [`BoardReport`].
    List { problem: OwnedProblem, limit: Option<u64> },
    /// The number of solutions. It gets a [`CountReport`].
    Count { problem: OwnedProblem },
    /// How many solutions have a queen on each square. It gets a [`SquareCountReport`].
    CountBySquare { problem: OwnedProblem },
    /// The sum of one `shard` of a count. It gets a [`ShardReport`].
    CountShard {
        problem: OwnedProblem,
        #[serde(with = "value")]
        shard: Shard,
    },
    /// The count of one `unit` of a plan. It gets a [`UnitReport`].
    CountUnit { problem: OwnedProblem, unit: u64 },
    /// How long a count or a `shard` would take on so many `threads`, from samples that take about `budget`. It gets a
    /// [`TimeReport`].
    TimeToCount {
        problem: OwnedProblem,
        #[serde(default, with = "value")]
        shard: Option<Shard>,
        #[serde(with = "value")]
        budget: Duration,
        threads: Option<u64>,
    },
    /// The total of some `ledgers`, after `recheck` of their units are counted again. It gets a [`MergeReport`].
    Merge {
        ledgers: Vec<PathBuf>,
        #[serde(default)]
        recheck: u64,
    },
    /// About how many solutions there are, to a `precision`. It gets an [`ApproximateReport`].
    ApproximateCount { problem: OwnedProblem, precision: Option<f64> },
    /// `count` solutions, drawn fairly from all. Each gets a [`BoardReport`].
    Sample { problem: OwnedProblem, count: u64 },
    /// New puzzles. Each gets a [`PuzzleReport`].
    Generate(Series),
    /// Algorithms side by side. It gets a [`ComparisonReport`].
    Compare(Comparison),
    /// The verdicts on a text of `answers`, against a text of `puzzles`. Each gets a [`GradeReport`], and last comes a
    /// [`GradingReport`], with the graded `table` if that is asked for.
    Grade {
        answers: String,
        puzzles: Option<String>,
        #[serde(default)]
        grader: Grader,
        #[serde(default)]
        table: bool,
    },
}

/// The report of any [`Question`]. It serializes as the report that it holds.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[expect(missing_docs, reason = "each variant is the report that it is named for")]
pub enum AnyReport {
    Solve(SolveReport),
    Explanation(Explanation),
    Board(BoardReport),
    Count(CountReport),
    BySquare(SquareCountReport),
    Shard(ShardReport),
    Unit(UnitReport),
    Time(TimeReport),
    Merge(MergeReport),
    Approximate(ApproximateReport),
    Puzzle(PuzzleReport),
    Comparison(ComparisonReport),
    Grade(GradeReport),
    Grading(GradingReport),
}

/// The reports of a request: one, or for boards and puzzles any number, lazily. An error is the last item.
pub type Reports<'o> = Box<dyn Iterator<Item = Result<AnyReport, Error>> + Send + 'o>;

impl Request {
    /// A request without a spare seed.
    pub fn new(question: Question, options: Options) -> Self {
        Self { question, options, spare_seed: None }
    }

    /// Answers it, on the current rayon pool. The observer follows the progress, and can stop the work.
    ///
    /// Giving up, or finding that there is no solution, is a report's [`Ending`]. Only in a series of boards or
    /// puzzles is it an error.
    pub fn run<'o, O: Observer + Clone + Send + Sync + 'o>(
        &self,
        observer: O,
        on_notice: impl Fn(&Notice) + Send + Sync + 'static,
    ) -> Result<Reports<'o>, Error> {
        let solver = self.solver(observer, on_notice)?;
        Ok(one(match &self.question {
            Question::Solve { .. } | Question::List { .. } => return self.search(&solver),
            Question::Count { problem } => AnyReport::Count(solver.run_count(problem)?),
            Question::Explain { problem, limit, algebraic } => {
                AnyReport::Explanation(solver.explanation(problem.into(), *limit, *algebraic)?)
            }
            Question::CountBySquare { problem } => AnyReport::BySquare(solver.count_by_square(problem)?),
            Question::CountShard { problem, shard } => AnyReport::Shard(solver.count_shard(problem, *shard)?),
            Question::CountUnit { problem, unit } => AnyReport::Unit(solver.count_unit(problem, *unit)?),
            Question::TimeToCount { problem, shard, budget, threads } => {
                AnyReport::Time(solver.time_part(problem.into(), *shard, *budget, *threads)?)
            }
            Question::Merge { ledgers, recheck } => AnyReport::Merge(solver.merge(ledgers, *recheck)?),
            Question::ApproximateCount { problem, precision } => {
                AnyReport::Approximate(solver.approximate_report(problem.into(), *precision)?)
            }
            Question::Sample { problem, count } => {
                return Ok(each(solver.sample_reports(problem.into(), *count)?, AnyReport::Board));
            }
            Question::Generate(series) => return Ok(each(solver.puzzle_reports(series)?, AnyReport::Puzzle)),
            Question::Grade { answers, puzzles, grader, table } => {
                let reports = solver.grade_reports(answers, puzzles.as_deref(), grader, *table)?;
                return Ok(Box::new(reports.into_iter().map(Ok)));
            }
            Question::Compare(comparison) => AnyReport::Comparison(solver.comparison_report(comparison)?),
        }))
    }

    /// As [`run`](Self::run), for an observer that shows the [steps](crate::steps) of a search. Only `Solve` and
    /// `List` have steps, so nothing else is compiled for this observer.
    pub fn run_in_steps<'o, O: Observer + Clone + Send + Sync + 'o>(
        &self,
        observer: O,
        on_notice: impl Fn(&Notice) + Send + Sync + 'static,
    ) -> Result<Reports<'o>, Error> {
        self.search(&self.solver(observer, on_notice)?)
    }

    fn search<'o, O: Observer + Clone + Send + Sync + 'o>(
        &self,
        solver: &Solver<O>,
    ) -> Result<Reports<'o>, Error> {
        match &self.question {
            Question::Solve { problem } => Ok(one(AnyReport::Solve(solver.run(problem)?))),
            Question::List { problem, limit } => {
                Ok(each(solver.list_reports(problem.into(), *limit)?, AnyReport::Board))
            }
            _ => Err(Error::refused("only a search for one solution, or for all, has steps to show")),
        }
    }

    fn solver<O: Observer + Clone + Send + Sync>(
        &self,
        observer: O,
        on_notice: impl Fn(&Notice) + Send + Sync + 'static,
    ) -> Result<Solver<O>, Error> {
        let solver = Solver::from(self.options.clone()).observer(observer).on_notice(on_notice);
        let is_random = match &self.question {
            Question::Solve { problem } => solver.algorithm_for(Task::Solve, problem)?.is_random(),
            Question::Generate(series) => series.check().map(|()| true)?,
            Question::Compare(comparison) => {
                solver.check_comparison(comparison).map(|()| comparison.is_random())?
            }
            Question::Merge { recheck, .. } => *recheck > 0,
            Question::ApproximateCount { .. } | Question::Sample { .. } => true,
            _ => false,
        };
        let Some(seed) = self.spare_seed.filter(|_| is_random && self.options.seed.is_none()) else {
            return Ok(solver);
        };
        let message = Message::new(format_args!("the seed is {seed}"));
        solver.listener.note(message.advise_for("To repeat this run", Remedy::set("seed", seed)));
        Ok(solver.seed(seed))
    }
}

fn one<'o>(report: AnyReport) -> Reports<'o> {
    Box::new(iter::once(Ok(report)))
}

fn each<'o, T: 'o>(
    reports: impl Iterator<Item = Result<T, Error>> + Send + 'o,
    wrap: impl Fn(T) -> AnyReport + Send + 'o,
) -> Reports<'o> {
    Box::new(reports.map(move |report| report.map(&wrap)))
}

impl Question {
    /// The board or the puzzle that it is about, if it is about one.
    pub fn problem_mut(&mut self) -> Option<&mut OwnedProblem> {
        match self {
            Self::Solve { problem }
            | Self::List { problem, .. }
            | Self::Explain { problem, .. }
            | Self::Count { problem }
            | Self::CountBySquare { problem }
            | Self::CountShard { problem, .. }
            | Self::CountUnit { problem, .. }
            | Self::TimeToCount { problem, .. }
            | Self::ApproximateCount { problem, .. }
            | Self::Sample { problem, .. } => Some(problem),
            Self::Merge { .. } | Self::Generate(_) | Self::Compare(_) | Self::Grade { .. } => None,
        }
    }
}

impl AnyReport {
    /// Why it has no answer, if it has none.
    pub fn reason(&self) -> Option<&Error> {
        let Ending { reason, .. } = match self {
            Self::Solve(report) => &report.ending,
            Self::Explanation(report) => &report.ending,
            Self::Count(report) => &report.ending,
            Self::BySquare(report) => &report.ending,
            Self::Shard(report) => &report.ending,
            Self::Unit(report) => &report.ending,
            Self::Merge(report) => &report.ending,
            Self::Approximate(report) => &report.ending,
            Self::Comparison(report) => &report.ending,
            Self::Board(_) | Self::Time(_) | Self::Puzzle(_) | Self::Grade(_) | Self::Grading(_) => {
                return None;
            }
        };
        reason.as_ref()
    }
}
