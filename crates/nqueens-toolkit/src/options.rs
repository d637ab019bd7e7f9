//! The options that algorithms read.

use std::fmt;

use nqueens_colorsplit::{Backend, PlanVersion};

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub(crate) seed: Option<u64>,
    pub(crate) force: bool,
    pub(crate) unique: bool,
    pub(crate) max_steps: Option<u64>,
    pub(crate) textbook: bool,
    pub(crate) backend: Option<Backend>,
    pub(crate) plan: Option<PlanVersion>,
    pub(crate) memory: Option<usize>,
    pub(crate) restarts: Option<u64>,
    pub(crate) sideways: Option<u64>,
    pub(crate) temperature: Option<f64>,
    pub(crate) cooling: Option<f64>,
    pub(crate) population: Option<u64>,
    pub(crate) crossover: Option<f64>,
    pub(crate) mutation: Option<f64>,
}

impl Options {
    pub(crate) fn seed(&self) -> u64 {
        self.seed.unwrap_or(0)
    }

    pub(crate) fn settings(&self) -> impl Iterator<Item = Setting> {
        let given = [
            (Setting::Unique, self.unique),
            (Setting::MaxSteps, self.max_steps.is_some()),
            (Setting::Textbook, self.textbook),
            (Setting::Backend, self.backend.is_some()),
            (Setting::Plan, self.plan.is_some()),
            (Setting::Memory, self.memory.is_some()),
            (Setting::Restarts, self.restarts.is_some()),
            (Setting::Sideways, self.sideways.is_some()),
            (Setting::Temperature, self.temperature.is_some()),
            (Setting::Cooling, self.cooling.is_some()),
            (Setting::Population, self.population.is_some()),
            (Setting::Crossover, self.crossover.is_some()),
            (Setting::Mutation, self.mutation.is_some()),
        ];
        given.into_iter().filter_map(|(setting, given)| given.then_some(setting))
    }
}

/// An option of a [`Solver`](crate::Solver) that only some algorithms [take](crate::Algorithm::takes). The
/// others refuse it, so that none is ignored. It prints as the name of its method.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Setting {
    /// [`Solver::unique`](crate::Solver::unique).
    Unique,
    /// [`Solver::max_steps`](crate::Solver::max_steps).
    MaxSteps,
    /// [`Solver::textbook`](crate::Solver::textbook).
    Textbook,
    /// [`Solver::backend`](crate::Solver::backend).
    Backend,
    /// [`Solver::plan`](crate::Solver::plan).
    Plan,
    /// [`Solver::memory`](crate::Solver::memory).
    Memory,
    /// [`Solver::restarts`](crate::Solver::restarts).
    Restarts,
    /// [`Solver::sideways`](crate::Solver::sideways).
    Sideways,
    /// [`Solver::temperature`](crate::Solver::temperature).
    Temperature,
    /// [`Solver::cooling`](crate::Solver::cooling).
    Cooling,
    /// [`Solver::population`](crate::Solver::population).
    Population,
    /// [`Solver::crossover`](crate::Solver::crossover).
    Crossover,
    /// [`Solver::mutation`](crate::Solver::mutation).
    Mutation,
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Unique => "unique",
            Self::MaxSteps => "max_steps",
            Self::Textbook => "textbook",
            Self::Backend => "backend",
            Self::Plan => "plan",
            Self::Memory => "memory",
            Self::Restarts => "restarts",
            Self::Sideways => "sideways",
            Self::Temperature => "temperature",
            Self::Cooling => "cooling",
            Self::Population => "population",
            Self::Crossover => "crossover",
            Self::Mutation => "mutation",
        })
    }
}
