//! One solution, checked.

use std::sync::{Mutex, PoisonError};

use nqueens_board::{Board, Direction, Instant, Observer, Outcome, Size, Unfinished};
use rayon::prelude::*;
use serde::Serialize;

use crate::entry::{Job, SeedRole, SolveResult};
use crate::error::{Error, ErrorKind};
use crate::message::Remedy;
use crate::options::Setting;
use crate::problem::{Problem, Task};
use crate::registry::Algorithm;
use crate::report::{Columns, Ending, Status};
use crate::solver::Solver;
use crate::{memory, value};

/// From this size on the check takes long enough for threads and for progress.
const HUGE: Size = Size::new(1_000_000);

/// One solution, or proof that there is none. See [`Solver::solve`].
///
/// ```
/// use nqueens_toolkit::{Outcome, solve};
///
/// assert!(solve(100)?.is_solved());
/// assert_eq!(solve(3)?, Outcome::Impossible);
/// # Ok::<(), nqueens_toolkit::Error>(())
/// ```
pub fn solve<'a>(problem: impl Into<Problem<'a>>) -> Result<Outcome, Error> {
    Solver::new().solve(problem)
}

/// A search for one solution, whatever it found.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[must_use]
pub struct SolveReport {
    /// The size.
    #[serde(with = "value")]
    pub n: Size,
    /// The solution.
    pub columns: Option<Columns>,
    /// Whether the boards count from 1 in JSON, which has this only if so.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub one_based: bool,
    /// Whether it was found.
    #[serde(flatten)]
    pub ending: Ending,
    /// The algorithm that gave it.
    pub algorithm: Algorithm,
    /// The solver's seed, if it had one and the algorithm took it.
    pub seed: Option<u64>,
    /// The steps of a local search on an empty board, over all its restarts. Or the queens that backtracking, forward
    /// checking or dancing links placed.
    pub steps: Option<u64>,
    /// How often a local search started again.
    pub restarts: Option<u64>,
    /// If hill climbing, annealing or the genetic algorithm is undecided: the board with the fewest attacking pairs
    /// that it met. It is no solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<Columns>,
    /// How many attacking pairs that board has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attacking_pairs: Option<u64>,
    /// The positions that the complete search looked at. The problem and the seed fix their number.
    pub nodes: Option<u64>,
    /// The time of the search, without the check.
    pub seconds: f64,
}

impl<O: Observer + Clone + Send + Sync> Solver<O> {
    /// One solution, which has passed the checker. Giving up is [`Outcome::Undecided`], and an error is a refusal.
    ///
    /// The search takes one thread. From a million queens on, the check takes up to three of the rayon pool.
    pub fn solve<'a>(&self, problem: impl Into<Problem<'a>>) -> Result<Outcome, Error> {
        self.search(problem.into()).map(|(_, found, _)| found.outcome)
    }

    /// As [`solve`](Self::solve), with the work done.
    ///
    /// ```
    /// use nqueens_toolkit::{Algorithm, Solver};
    ///
    /// let run = Solver::new().seed(1).run(1000)?;
    /// assert!(run.columns.is_some() && run.algorithm == Algorithm::Swap && run.steps >= Some(1000));
    /// # Ok::<(), nqueens_toolkit::Error>(())
    /// ```
    pub fn run<'a>(&self, problem: impl Into<Problem<'a>>) -> Result<SolveReport, Error> {
        let (problem, one_based) = (problem.into(), self.options.one_based);
        let (algorithm, SolveResult { outcome, nodes, steps, restarts, best }, seconds) =
            self.search(problem)?;
        let board = match outcome {
            Outcome::Solved(board) => Ok(board),
            Outcome::Impossible => Err(problem.no_solution(one_based)),
            Outcome::Undecided(Unfinished::OutOfSteps)
                if best.is_some() && steps != self.options.max_steps =>
            {
                Err(ErrorKind::Undecided
                    .because("no attempt found a solution")
                    .advise(Remedy::Raise { option: "restarts" }))
            }
            Outcome::Undecided(reason @ Unfinished::OutOfMemory { .. })
                if algorithm.takes(Setting::Population) =>
            {
                Err(Error::from(reason).advise(Remedy::Lower { option: Setting::Population.name() }))
            }
            Outcome::Undecided(reason) => Err(reason.into()),
        };
        let ((board, ending), columns) =
            (Ending::of(board, Status::Solved)?, |board| Columns { board, one_based });
        Ok(SolveReport {
            n: problem.size(),
            columns: board.map(columns),
            one_based,
            ending,
            algorithm,
            seed: self.options.seed.filter(|_| algorithm.traits().seed != SeedRole::Nothing),
            steps,
            restarts,
            attacking_pairs: best.as_ref().map(|best| best.check().attacking_pairs()),
            best: best.map(columns),
            nodes,
            seconds,
        })
    }

    /// The algorithm that had the last word, what it found, and the seconds of the search.
    fn search(&self, problem: Problem<'_>) -> Result<(Algorithm, SolveResult, f64), Error> {
        let mut algorithm = self.algorithm_for(Task::Solve, problem)?;
        if let Problem::Empty(size) = problem {
            ensure_room(algorithm, size)?;
        }
        let (watcher, started) = (self.watcher(), Instant::now());
        let huge = problem.puzzle().is_none() && problem.size() >= HUGE;
        let share = if huge { algorithm.traits().search_share } else { 1.0 };
        let search = |algorithm: Algorithm| {
            algorithm.entry().solve(Job {
                problem,
                options: &self.options,
                observer: watcher.part(0.0, share),
            })
        };

        // A local search proves nothing. The complete search takes over where it must fail, and where it was only
        // a first try and did fail.
        if algorithm.is_random() && problem.puzzle().is_some_and(|it| !it.contradictions().is_empty()) {
            algorithm = Algorithm::Complete;
        }
        let mut found = search(algorithm);
        let first_try = self.options.algorithm.is_none() && problem.puzzle().is_some();
        if first_try && found.outcome == Outcome::Undecided(Unfinished::OutOfSteps) {
            algorithm = Algorithm::Complete;
            found = search(algorithm);
        }
        let seconds = started.elapsed().as_secs_f64();

        if let Outcome::Solved(board) = &found.outcome {
            let _span = tracing::info_span!("check").entered();
            let passed = match huge && board.size() == problem.size() {
                true => is_huge_solution(board, &watcher.part(share, 1.0 - share)),
                false => Ok(problem.is_solved_by(board)),
            };
            match passed {
                Ok(true) => {}
                Ok(false) => return Err(Error::failed_check(algorithm)),
                Err(reason) => found.outcome = Outcome::Undecided(reason),
            }
        }
        Ok((algorithm, found, seconds))
    }
}

fn ensure_room(algorithm: Algorithm, size: Size) -> Result<(), Error> {
    let bytes = algorithm.memory(size);
    memory::ensure_room(bytes, || format!("{algorithm} for n = {size}")).map_err(|shortage| {
        match bytes > 5 * Algorithm::Swap.memory(size) {
            true => shortage
                .advise_for("For less than a fifth of that", Remedy::set("algorithm", Algorithm::Swap)),
            false => shortage,
        }
    })
}

/// Checks the three directions side by side.
fn is_huge_solution(board: &Board, observer: &(dyn Observer + Sync)) -> Result<bool, Unfinished> {
    let done = Mutex::new([0.0; Direction::ALL.len()]);
    let along = |(index, direction)| board.is_safe_along(direction, Pass { observer, done: &done, index });
    let verdicts: Result<Vec<bool>, Unfinished> =
        Direction::ALL.into_par_iter().enumerate().map(along).collect();
    Ok(!verdicts?.contains(&false))
}

/// Adds the progress along one direction to that of the others.
struct Pass<'a> {
    observer: &'a (dyn Observer + Sync),
    done: &'a Mutex<[f64; Direction::ALL.len()]>,
    index: usize,
}

impl Observer for Pass<'_> {
    fn progress(&self, fraction: f64) {
        let mut done = self.done.lock().unwrap_or_else(PoisonError::into_inner);
        done[self.index] = fraction;
        self.observer.progress(done.iter().sum::<f64>() / done.len() as f64);
    }

    fn should_stop(&self) -> bool {
        self.observer.should_stop()
    }
}
