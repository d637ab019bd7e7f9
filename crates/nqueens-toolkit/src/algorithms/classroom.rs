//! Hill climbing, annealing and the genetic algorithm.

use nqueens_board::Operation::{Candidate, QueenPlacement, SquareRead};
use nqueens_localsearch::{Annealing, BadOption, Genetic, HillClimbing, MAX_SIZE, Method, Solver};

use crate::entry::{Entry, Job, SeedRole, SharedObserver, SolveResult, Traits};
use crate::options::Options;
use crate::options::Setting::{
    Cooling, Crossover, MaxSteps, Mutation, Population, Restarts, Sideways, Start, Temperature,
};

const TRAITS: Traits = Traits {
    max_size: MAX_SIZE,
    seed: SeedRole::Course,
    operations: &[Candidate, QueenPlacement, SquareRead],
    shows_steps: true,
    ..Traits::PLAIN
};

pub(crate) fn hill_climbing<'o, O: SharedObserver + 'o>() -> Entry<'o, O> {
    let method = |options: &Options| Ok(HillClimbing::new().sideways(options.sideways.unwrap_or(0)).into());
    entry(Traits { settings: &[MaxSteps, Start, Restarts, Sideways], ..TRAITS }, method)
}

pub(crate) fn annealing<'o, O: SharedObserver + 'o>() -> Entry<'o, O> {
    entry(Traits { settings: &[MaxSteps, Start, Restarts, Temperature, Cooling], ..TRAITS }, schedule)
}

pub(crate) fn genetic<'o, O: SharedObserver + 'o>() -> Entry<'o, O> {
    let settings = &[MaxSteps, Start, Restarts, Population, Crossover, Mutation];
    // It weighs whole boards, and no squares.
    entry(Traits { settings, operations: &[Candidate, QueenPlacement], ..TRAITS }, breeding)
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

fn entry<'o, O: SharedObserver + 'o>(
    traits: Traits,
    method: fn(&Options) -> Result<Method, BadOption>,
) -> Entry<'o, O> {
    Entry::new(traits).solves(move |Job { problem, options, observer }| {
        let solver = Solver::new().method(method(options).expect("the options have passed `check`"));
        let solver = options.restarts.into_iter().fold(solver, Solver::restarts);
        let solver = options.max_steps.into_iter().fold(solver, Solver::max_steps);
        let solver = solver.seed(options.seed()).observer(observer);
        let start = options.start_board().expect("the start has been checked");
        let run = start.map_or_else(|| solver.run(problem.size()), |start| solver.run_from(&start));
        SolveResult {
            steps: Some(run.steps),
            restarts: Some(run.restarts),
            best: run.best,
            ..run.outcome.into()
        }
    })
}
