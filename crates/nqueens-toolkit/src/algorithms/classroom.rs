//! Hill climbing, annealing and the genetic algorithm.

use nqueens_board::Operation::{Candidate, QueenPlacement, SquareRead};
use nqueens_localsearch::{Annealing, BadOption, Genetic, HillClimbing, MAX_SIZE, Method, Solver};

use crate::entry::{Cost, Entry, Facts, Found, Job, Seed, Shared};
use crate::options::Options;
use crate::options::Setting::{
    Cooling, Crossover, MaxSteps, Mutation, Population, Restarts, Sideways, Temperature,
};

const FACTS: Facts = Facts {
    max_size: MAX_SIZE,
    seed: Seed::Course,
    cost: Cost::Unknown,
    operations: &[Candidate, QueenPlacement, SquareRead],
    shows_steps: true,
    ..Facts::PLAIN
};

pub(crate) fn hill_climbing<'o, O: Shared + 'o>() -> Entry<'o, O> {
    let method = |options: &Options| Ok(HillClimbing::new().sideways(options.sideways.unwrap_or(0)).into());
    entry(Facts { settings: &[MaxSteps, Restarts, Sideways], ..FACTS }, method)
}

pub(crate) fn annealing<'o, O: Shared + 'o>() -> Entry<'o, O> {
    entry(Facts { settings: &[MaxSteps, Restarts, Temperature, Cooling], ..FACTS }, schedule)
}

pub(crate) fn genetic<'o, O: Shared + 'o>() -> Entry<'o, O> {
    let settings = &[MaxSteps, Restarts, Population, Crossover, Mutation];
    // It weighs whole boards, and no squares.
    entry(Facts { settings, operations: &[Candidate, QueenPlacement], ..FACTS }, breeding)
}

/// Refuses a value that is out of its range.
pub(crate) fn check(options: &Options) -> Result<(), BadOption> {
    schedule(options).and(breeding(options)).map(drop)
}

fn schedule(options: &Options) -> Result<Method, BadOption> {
    let annealing = options.temperature.into_iter().try_fold(Annealing::new(), Annealing::temperature)?;
    options.cooling.into_iter().try_fold(annealing, Annealing::cooling).map(Method::from)
}

fn breeding(options: &Options) -> Result<Method, BadOption> {
    let genetic = options.population.into_iter().try_fold(Genetic::new(), Genetic::population)?;
    let genetic = options.crossover.into_iter().try_fold(genetic, Genetic::crossover)?;
    options.mutation.into_iter().try_fold(genetic, Genetic::mutation).map(Method::from)
}

fn entry<'o, O: Shared + 'o>(
    facts: Facts,
    method: fn(&Options) -> Result<Method, BadOption>,
) -> Entry<'o, O> {
    Entry::new(facts).solves(move |Job { problem, options, observer }| {
        let solver = Solver::new().method(method(options).expect("the options have passed `check`"));
        let solver = options.restarts.into_iter().fold(solver, Solver::restarts);
        let solver = options.max_steps.into_iter().fold(solver, Solver::max_steps);
        let run = solver.seed(options.seed()).observer(observer).run(problem.size());
        Found { steps: Some(run.steps), restarts: Some(run.restarts), best: run.best, ..run.outcome.into() }
    })
}
