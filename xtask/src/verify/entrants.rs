//! Every algorithm, as the cross-check calls it.

use nqueens_board::{Board, Outcome, Puzzle, Size, Unfinished, construct};
use nqueens_bruteforce::Rung;
use nqueens_colorsplit::Backend;
use nqueens_minconflicts::Method;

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
    pub(super) answer: Box<dyn Fn(Size) -> Result<Answer, Unfinished>>,
}

impl Entrant {
    pub(super) fn new(
        name: impl Into<String>,
        answer: impl Fn(Size) -> Result<Answer, Unfinished> + 'static,
    ) -> Self {
        Self { name: name.into(), answer: Box::new(answer) }
    }
}

pub(super) fn all() -> Vec<Entrant> {
    let mut entrants = vec![
        rung("subsets", Rung::Subsets),
        rung("combinations", Rung::Combinations),
        rung("product", Rung::Product),
        rung("distinct-columns", Rung::DistinctColumns),
        rung("permutations", Rung::Permutations),
        rung("itertools", Rung::Itertools),
        Entrant::new("backtrack", |size| Ok(Answer::Boards(nqueens_backtrack::solutions(size)?.collect()))),
        Entrant::new("backtrack, by classes", |size| nqueens_backtrack::count(size).map(Answer::Count)),
        Entrant::new("complete", |size| {
            Ok(Answer::Boards(nqueens_complete::solutions(&empty(size)?)?.collect()))
        }),
        Entrant::new("complete, counting", |size| nqueens_complete::count(&empty(size)?).map(Answer::Count)),
        local("min-conflicts", Method::MinConflicts),
        local("min-conflicts, textbook", Method::Textbook),
        local("swap", Method::Swap),
        Entrant::new("construct", |size| Ok(Answer::Outcomes(vec![construct(size)]))),
    ];
    entrants.extend(Backend::available().map(|backend| {
        let solver = nqueens_colorsplit::Solver::new().backend(backend);
        Entrant::new(format!("color-split, {backend}"), move |size| solver.count(size).map(Answer::Count))
    }));
    entrants
}

fn empty(size: Size) -> Result<Puzzle, Unfinished> {
    Puzzle::new(size).or(Err(Unfinished::TooLarge { limit: Puzzle::MAX_SIZE }))
}

fn rung(name: &str, rung: Rung) -> Entrant {
    Entrant::new(name, move |size| match rung.candidates(size).unwrap_or(u128::MAX) {
        ..=MAX_CANDIDATES => {
            Ok(Answer::Boards(nqueens_bruteforce::Solver::new().rung(rung).solutions(size)?.collect()))
        }
        many => Ok(Answer::Skipped(format!(
            "{:.1e} candidates, past the {MAX_CANDIDATES:e} allowed here",
            many as f64
        ))),
    })
}

fn local(name: &str, method: Method) -> Entrant {
    Entrant::new(name, move |size| {
        let solve = |seed: u64| nqueens_minconflicts::Solver::new().method(method).seed(seed).solve(size);
        Ok(Answer::Outcomes((0..SEEDS).map(solve).collect()))
    })
}
