//! One call's options, and the searches that take them.

use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use nqueens_toolkit::{Algorithm, Clues, Comparison, Difficulty, Error, Outcome, Series, Solver, Task};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use crate::errors::{bad_input, exception, gave_up};
use crate::puzzle::{Problem, Puzzle};
use crate::registry::TASKS;
use crate::stream::Stream;
use crate::values::{Packed, Value};
use crate::worker;

#[pyclass(frozen, module = "nqueens_toolkit._native")]
pub(crate) struct Request {
    solver: Solver<Arc<AtomicBool>>,
    stop: Arc<AtomicBool>,
    threads: usize,
    /// The caller's, or else a fresh one, which only work that is random gets.
    #[pyo3(get)]
    seed: u64,
}

/// The fields of Python's `Run`.
#[derive(Default, IntoPyObject)]
struct Run {
    algorithm: &'static str,
    seconds: f64,
    board: Option<Packed>,
    count: Option<u128>,
    reason: Option<String>,
    seed: Option<u64>,
    steps: Option<u64>,
    restarts: Option<u64>,
    nodes: Option<u64>,
    best: Option<Packed>,
}

#[pymethods]
impl Request {
    #[new]
    fn new(
        seed: Option<u64>,
        algorithm: Option<&str>,
        timeout: Option<f64>,
        threads: usize,
        options: Vec<(String, String)>,
    ) -> PyResult<Self> {
        let algorithm: Option<Algorithm> = algorithm.map(str::parse).transpose().map_err(bad_input)?;
        let mut solver = Solver::new().seed(seed).algorithm(algorithm).timeout(timeout.map(duration));
        for (name, value) in options {
            solver = solver.option(&name, &value).map_err(bad_input)?;
        }
        let drawn = || getrandom::u32().map_err(|error| PyOSError::new_err(format!("no seed: {error}")));
        let (seed, stop) = (seed.map_or_else(|| drawn().map(u64::from), Ok)?, Arc::default());
        Ok(Self { solver: solver.observer(Arc::clone(&stop)), stop, threads, seed })
    }

    fn solve(&self, py: Python<'_>, problem: Problem) -> PyResult<Run> {
        let algorithm = self.solver.algorithm_for(Task::Solve, problem.get()).map_err(exception)?;
        let solver = if algorithm.is_random() { self.seeded() } else { self.solver.clone() };
        let found = self.run(py, || solver.run(problem.get()))?;
        let run = Run {
            algorithm: found.algorithm.name(),
            seconds: found.seconds,
            seed: found.seed,
            steps: found.steps,
            restarts: found.restarts,
            nodes: found.nodes,
            best: found.best.map(Packed),
            ..Run::default()
        };
        Ok(match found.outcome {
            Outcome::Solved(board) => Run { board: Some(Packed(board)), ..run },
            Outcome::Impossible => run,
            Outcome::Undecided(reason) => Run { reason: Some(gave_up(reason)?), ..run },
        })
    }

    fn count(&self, py: Python<'_>, problem: Problem) -> PyResult<Run> {
        let count = self.run(py, || self.solver.run_count(problem.get()))?;
        Ok(Run {
            algorithm: count.algorithm.name(),
            seconds: count.seconds,
            count: count.total.ok(),
            nodes: count.nodes,
            reason: count.total.err().map(gave_up).transpose()?,
            ..Run::default()
        })
    }

    /// The core-seconds of a puzzle's count, and their error.
    fn time_to_count(&self, py: Python<'_>, puzzle: &Puzzle, budget: f64) -> PyResult<(f64, f64)> {
        let time = self.run(py, || self.solver.time_to_count(&puzzle.0, duration(budget)))?;
        Ok((time.core_seconds, time.error))
    }

    fn solutions(&self, py: Python<'_>, problem: Problem) -> PyResult<Stream> {
        Ok(self.stream(self.run(py, || self.solver.solutions(problem.get()))?, Value::from))
    }

    /// The estimate's logarithm, its relative error, and both in words. `None` if there is no solution.
    fn approximate_count(
        &self,
        py: Python<'_>,
        problem: Problem,
        precision: Option<f64>,
    ) -> PyResult<Option<(f64, f64, String)>> {
        self.run(py, || match self.seeded().approximate_count(problem.get(), precision) {
            Err(Error::NoSolution) => Ok(None),
            estimate => estimate.map(|it| Some((it.log10(), it.relative_error(), it.to_string()))),
        })
    }

    /// It is empty if there is no solution.
    fn samples(&self, py: Python<'_>, problem: Problem, count: usize) -> PyResult<Stream> {
        let samples = self.run(py, || match self.seeded().samples(problem.get()) {
            Err(Error::NoSolution) => Ok(None),
            samples => samples.map(Some),
        })?;
        let boards = samples.into_iter().flatten().take_while(|board| board != &Err(Error::NoSolution));
        Ok(self.stream(boards.take(count), Value::from))
    }

    fn generate(
        &self,
        n: u32,
        count: u64,
        by: &str,
        difficulty: Option<&str>,
        distinct: bool,
        random: Option<usize>,
    ) -> PyResult<Stream> {
        let clues = one_of("by", by, &[Clues::Givens, Clues::Blocks, Clues::Diagonals])?;
        let levels = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];
        let level = difficulty.map(|level| one_of("difficulty", level, &levels)).transpose()?;
        let series =
            Series::new(n).clues(clues).count(count).difficulty(level).distinct(distinct).random(random);
        Ok(self.stream(self.seeded().generate(series).map_err(exception)?, |made| {
            Value::Generated((Puzzle(made.puzzle), made.solution.map(Packed), made.id))
        }))
    }

    fn compare(
        &self,
        sizes: Vec<u32>,
        algorithms: Vec<String>,
        task: Option<&str>,
        trials: u64,
        budget: f64,
    ) -> PyResult<Stream> {
        let algorithms: Vec<Algorithm> =
            algorithms.iter().map(|name| name.parse()).collect::<Result<_, _>>().map_err(bad_input)?;
        let task = task.map(|task| one_of("task", task, &TASKS)).transpose()?;
        let comparison =
            Comparison::new(sizes).algorithms(algorithms).task(task).trials(trials).budget(duration(budget));
        let solver = if comparison.is_random() { self.seeded() } else { self.solver.clone() };
        Ok(self.stream(solver.compare(comparison).map_err(exception)?, |row| {
            Value::Record(row.fields().into_iter().map(|(name, field)| (name, field.into())).collect())
        }))
    }
}

impl Request {
    fn seeded(&self) -> Solver<Arc<AtomicBool>> {
        self.solver.clone().seed(self.seed)
    }

    fn run<T: Send>(&self, py: Python<'_>, work: impl FnOnce() -> Result<T, Error> + Send) -> PyResult<T> {
        worker::run(py, self.threads, &self.stop, work)?.map_err(exception)
    }

    fn stream<T: 'static>(
        &self,
        items: impl Iterator<Item = Result<T, Error>> + Send + 'static,
        value: fn(T) -> Value,
    ) -> Stream {
        Stream::new(items.map(move |item| item.map(value)), self.threads, Arc::clone(&self.stop))
    }
}

/// The choice that prints as this word, in either letter case.
fn one_of<T: Copy + Display>(name: &str, word: &str, choices: &[T]) -> PyResult<T> {
    let words: Vec<String> = choices.iter().map(T::to_string).collect();
    let found = words.iter().position(|known| known.eq_ignore_ascii_case(word)).map(|at| choices[at]);
    found.ok_or_else(|| bad_input(format!("{name} must be one of {}, and is {word:?}", words.join(", "))))
}

fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}
