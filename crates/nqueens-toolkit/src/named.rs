//! Options by name, for callers that learn them only at run time, as Python's keywords are.

use std::str::FromStr;

use nqueens_colorsplit::{Backend, PlanVersion};

use crate::options::Setting;
use crate::registry::Algorithm;
use crate::solver::Solver;

const FORCE: &str = "force";
const FLAG: &str = "true or false";
const WHOLE: &str = "a whole number, 0 or more";
const REAL: &str = "a number";

/// Why [`Solver::option`] refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionError {
    /// No algorithm has an option of this name.
    #[error("there is no option {0:?}. The algorithms' options are {names}", names = names().join(", "))]
    Unknown(String),
    /// The value is not of the option's kind.
    #[error("{name} must be {expected}, and is {value:?}")]
    #[non_exhaustive]
    BadValue {
        /// The option.
        name: String,
        /// Its value.
        value: String,
        /// What it takes, in words.
        expected: String,
    },
}

impl Algorithm {
    /// The options that it [takes](Self::takes).
    pub fn settings(self) -> &'static [Setting] {
        self.facts().settings
    }
}

impl<O> Solver<O> {
    /// Sets `force` or any [`Setting`] by the name of its method, from text.
    ///
    /// ```
    /// use nqueens_toolkit::Solver;
    ///
    /// assert_eq!(Solver::new().option("unique", "true")?.count(8), Ok(12));
    /// assert!(Solver::new().option("max_steps", "-1").is_err() && Solver::new().option("speed", "1").is_err());
    /// # Ok::<(), nqueens_toolkit::OptionError>(())
    /// ```
    pub fn option(self, name: &str, value: &str) -> Result<Self, OptionError> {
        let given = Given { name, value };
        if name == FORCE {
            return Ok(self.force(given.parse(FLAG)?));
        }
        let setting = settings().find(|setting| setting.to_string() == name);
        Ok(match setting.ok_or_else(|| OptionError::Unknown(name.to_owned()))? {
            Setting::Unique => self.unique(given.parse(FLAG)?),
            Setting::MaxSteps => self.max_steps(given.parse::<u64>(WHOLE)?),
            Setting::Textbook => self.textbook(given.parse(FLAG)?),
            Setting::Backend => self.backend(given.backend()?),
            Setting::Plan => self.plan(given.plan()?),
            Setting::Memory => self.memory(given.parse::<usize>("a whole number of bytes")?),
            Setting::Restarts => self.restarts(given.parse::<u64>(WHOLE)?),
            Setting::Sideways => self.sideways(given.parse::<u64>(WHOLE)?),
            Setting::Temperature => self.temperature(given.parse::<f64>(REAL)?),
            Setting::Cooling => self.cooling(given.parse::<f64>(REAL)?),
            Setting::Population => self.population(given.parse::<u64>(WHOLE)?),
            Setting::Crossover => self.crossover(given.parse::<f64>(REAL)?),
            Setting::Mutation => self.mutation(given.parse::<f64>(REAL)?),
        })
    }
}

struct Given<'a> {
    name: &'a str,
    value: &'a str,
}

impl Given<'_> {
    fn parse<T: FromStr>(&self, expected: &str) -> Result<T, OptionError> {
        self.value.to_lowercase().parse().map_err(|_| self.refusal(expected))
    }

    fn backend(&self) -> Result<Backend, OptionError> {
        let is_named = |name: &str| name.eq_ignore_ascii_case(self.value);
        Backend::available().find(|backend| is_named("auto") || is_named(backend.name())).ok_or_else(|| {
            let names: Vec<&str> = Backend::available().map(Backend::name).collect();
            self.refusal(&format!("one that this processor runs (auto, {})", names.join(", ")))
        })
    }

    fn plan(&self) -> Result<PlanVersion, OptionError> {
        self.value.parse().ok().and_then(PlanVersion::from_number).ok_or_else(|| self.refusal("1 or 2"))
    }

    fn refusal(&self, expected: &str) -> OptionError {
        let (name, value, expected) = (self.name.to_owned(), self.value.to_owned(), expected.to_owned());
        OptionError::BadValue { name, value, expected }
    }
}

fn settings() -> impl Iterator<Item = Setting> {
    Algorithm::ALL.iter().flat_map(|algorithm| algorithm.settings()).copied()
}

fn names() -> Vec<String> {
    let mut names: Vec<String> = settings().map(|it| it.to_string()).chain([FORCE.to_owned()]).collect();
    names.sort();
    names.dedup();
    names
}
