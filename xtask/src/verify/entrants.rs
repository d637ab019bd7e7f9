//! Every algorithm, as the cross-check calls it.

use nqueens_toolkit::{Algorithm, Backend, Board, Error, Outcome, Setting, Size, Solver, Task};

/// A rung with more candidates than this is skipped, so that the whole check takes seconds.
const MAX_CANDIDATES: u128 = 100_000_000;
const SEEDS: u64 = 100;

/// What an algorithm says about one size.
#[derive(Clone, Debug)]
pub(super) enum Answer {
    /// All the solutions.
    Boards(Vec<Board>),
    /// Their number.
    Count(u128),
    /// One solution from each of several runs.
    Outcomes(Vec<Outcome>),
    Skipped(String),
}

pub(super) struct Entrant {
    pub(super) name: String,
    pub(super) answer: Box<dyn Fn(Size) -> Result<Answer, Error>>,
}

impl Entrant {
    pub(super) fn new(
        name: impl Into<String>,
        answer: impl Fn(Size) -> Result<Answer, Error> + 'static,
    ) -> Self {
        Self { name: name.into(), answer: Box::new(answer) }
    }
}

/// Each way to run each algorithm of the registry. Those that list come first, to give the agreed set.
pub(super) fn all() -> Vec<Entrant> {
    let mut entrants: Vec<Entrant> = Vec::new();
    for task in [Task::List, Task::Solve, Task::Count] {
        for &algorithm in Algorithm::ALL.iter().filter(|algorithm| algorithm.can(task)) {
            // A brute force solves and counts by listing, and would only take many times as long.
            if task == Task::List || algorithm.candidates(Size::new(0)).is_none() {
                let runs = variants(algorithm).into_iter();
                entrants.extend(runs.map(|(name, solver)| entrant(&name, algorithm, solver, task)));
            }
        }
    }
    entrants
}

fn variants(algorithm: Algorithm) -> Vec<(String, Solver)> {
    let solver = Solver::new().algorithm(algorithm);
    if algorithm.takes(Setting::Backend) {
        let variant = |backend| (format!("{algorithm}, {backend}"), solver.clone().backend(backend));
        return Backend::available().map(variant).collect();
    }
    let textbook = algorithm.takes(Setting::Textbook).then(|| solver.clone().textbook(true));
    let textbook = textbook.map(|solver| (format!("{algorithm}, textbook"), solver));
    [(algorithm.to_string(), solver)].into_iter().chain(textbook).collect()
}

fn entrant(name: &str, algorithm: Algorithm, solver: Solver, task: Task) -> Entrant {
    Entrant::new(format!("{task}: {name}"), move |size| {
        if let Some(many) = algorithm.candidates(size).filter(|&many| many > MAX_CANDIDATES) {
            let reason = format!("{:.1e} candidates, past the {MAX_CANDIDATES:e} allowed here", many as f64);
            return Ok(Answer::Skipped(reason));
        }
        let outcomes = (0..SEEDS).map(|seed| solver.clone().seed(seed).solve(size));
        match task {
            Task::List => solver.solutions(size)?.collect::<Result<_, _>>().map(Answer::Boards),
            Task::Count => solver.count(size).map(Answer::Count),
            _ => outcomes.collect::<Result<_, _>>().map(Answer::Outcomes),
        }
    })
}
