//! The registry: the one place that tells algorithms apart.
//!
//! To add one, write its entry in `algorithms`, and give it a variant, a place in `ALL` and an arm in `register`.

use std::fmt;
use std::str::FromStr;

use nqueens_backtrack::Method;
use nqueens_board::{Size, Unobserved};
use nqueens_bruteforce::Rung;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::algorithms::{backtrack, brute_force, classroom, color_split, complete, construct, local};
use crate::entry::{Cost, Entry, SeedRole, SharedObserver, Traits};
use crate::error::Error;
use crate::message::Remedy;
use crate::options::Setting;
use crate::problem::Task;

/// A way to search.
///
/// ```
/// use nqueens_toolkit::{Algorithm, Task};
///
/// let algorithm: Algorithm = "min-conflicts".parse()?;
/// assert!(algorithm.can(Task::Solve) && !algorithm.can(Task::Count));
/// # Ok::<(), nqueens_toolkit::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Brute force over every set of squares.
    Subsets,
    /// Brute force over every set of n squares.
    Combinations,
    /// Brute force with one queen in each row.
    Product,
    /// The same, filtered to distinct columns first.
    DistinctColumns,
    /// Brute force with one queen in each row and column.
    Permutations,
    /// The same, from the itertools crate.
    Itertools,
    /// Backtracking. It lists an empty board by default.
    Backtrack,
    /// The classic local search.
    MinConflicts,
    /// The local search for huge boards. It solves an empty board by default.
    Swap,
    /// The closed form.
    Construct,
    /// The exact counter. It counts an empty board by default.
    ColorSplit,
    /// The complete search, and the default for a puzzle.
    Complete,
    /// Backtracking that strikes squares out, and fills the row with the fewest first.
    ForwardChecking,
    /// Exact cover, by Knuth's dancing links.
    DancingLinks,
    /// Steepest ascent, with sideways moves and restarts.
    HillClimbing,
    /// Simulated annealing.
    Annealing,
    /// A genetic algorithm.
    Genetic,
}

impl Algorithm {
    /// Every algorithm.
    pub const ALL: &[Self] = &[
        Self::Subsets,
        Self::Combinations,
        Self::Product,
        Self::DistinctColumns,
        Self::Permutations,
        Self::Itertools,
        Self::Backtrack,
        Self::MinConflicts,
        Self::Swap,
        Self::Construct,
        Self::ColorSplit,
        Self::Complete,
        Self::ForwardChecking,
        Self::DancingLinks,
        Self::HillClimbing,
        Self::Annealing,
        Self::Genetic,
    ];

    /// The name, the summary and the entry.
    #[rustfmt::skip]
    fn register<'o, O: SharedObserver + 'o>(self) -> (&'static str, &'static str, Entry<'o, O>) {
        let (rung, tree) = (brute_force::entry, backtrack::entry);
        match self {
            Self::Subsets => ("subsets", "Brute force over all 2^(n²) sets of squares", rung(Rung::Subsets)),
            Self::Combinations =>
                ("combinations", "Brute force over all C(n², n) sets of n squares", rung(Rung::Combinations)),
            Self::Product =>
                ("product", "Brute force over all nⁿ boards with one queen a row", rung(Rung::Product)),
            Self::DistinctColumns =>
                ("distinct-columns", "The same, filtered to distinct columns first", rung(Rung::DistinctColumns)),
            Self::Permutations =>
                ("permutations", "Brute force over all n! permutations", rung(Rung::Permutations)),
            Self::Itertools => ("itertools", "The same, from the itertools crate", rung(Rung::Itertools)),
            Self::Backtrack => ("backtrack", "Bitmask backtracking", tree(Method::RowByRow)),
            Self::MinConflicts => ("min-conflicts", "The classic local search", local::min_conflicts()),
            Self::Swap => ("swap", "The tuned local search for huge boards", local::swap()),
            Self::Construct => ("construct", "The closed form, with no search", construct::entry()),
            Self::ColorSplit => ("color-split", "The vectorized exact counter", color_split::entry()),
            Self::Complete => ("complete", "The complete search, made for puzzles", complete::entry()),
            Self::ForwardChecking =>
                ("forward-checking", "Backtracking, the row with the fewest squares first", tree(Method::ForwardChecking)),
            Self::DancingLinks => ("dancing-links", "Exact cover by Knuth's dancing links", tree(Method::DancingLinks)),
            Self::HillClimbing => ("hill-climbing", "Steepest ascent, with restarts", classroom::hill_climbing()),
            Self::Annealing => ("annealing", "Simulated annealing", classroom::annealing()),
            Self::Genetic => ("genetic", "A genetic algorithm", classroom::genetic()),
        }
    }

    pub(crate) fn entry<'o, O: SharedObserver + 'o>(self) -> Entry<'o, O> {
        self.register().2
    }

    pub(crate) fn traits(self) -> Traits {
        self.entry::<Unobserved>().traits
    }

    /// The name that it prints as, and that [`FromStr`] reads.
    pub fn name(self) -> &'static str {
        self.register::<Unobserved>().0
    }

    /// What it is, in a line.
    pub fn summary(self) -> &'static str {
        self.register::<Unobserved>().1
    }

    /// Whether it can do this for an empty board.
    pub fn can(self, task: Task) -> bool {
        self.entry::<Unobserved>().can(task)
    }

    /// Whether it can do this for a puzzle.
    pub fn takes_puzzle(self, task: Task) -> bool {
        self.traits().puzzles.contains(&task)
    }

    /// The options that only some algorithms take, and this one does.
    pub fn settings(self) -> &'static [Setting] {
        self.traits().settings
    }

    /// Whether it takes this option.
    pub fn takes(self, setting: Setting) -> bool {
        self.traits().settings.contains(&setting)
    }

    /// Whether its course is a matter of luck, so that each run should have a seed of its own.
    pub fn is_random(self) -> bool {
        self.traits().seed == SeedRole::Course
    }

    /// Whether it tells an observer of each [`Step`](crate::Step).
    pub fn shows_steps(self) -> bool {
        self.traits().shows_steps
    }

    /// The largest empty board that it takes for a task.
    pub fn max_size(self, task: Task) -> Size {
        self.traits().max_size.min(task.max_size())
    }

    /// How many boards a brute force would test, up to `u128::MAX`. `None` for any other algorithm.
    pub fn candidates(self, size: Size) -> Option<u128> {
        let Cost::Space(rung) = self.traits().cost else { return None };
        Some(rung.candidates(size).unwrap_or(u128::MAX))
    }

    /// The most bytes that solving an empty board takes, the check included.
    pub fn memory(self, size: Size) -> u64 {
        // The board, and the checker's 5 bits a queen. A search has freed the rest by then.
        (self.traits().memory)(size).max(u64::from(size.get()) * 37 / 8)
    }

    /// The names of those that pass a test.
    ///
    /// ```
    /// use nqueens_toolkit::{Algorithm, Task};
    ///
    /// assert_eq!(Algorithm::names(|one| one.can(Task::Count) && !one.can(Task::List)), ["color-split"]);
    /// ```
    pub fn names(test: impl Fn(Self) -> bool) -> Vec<String> {
        Self::ALL.iter().filter(|&&one| test(one)).map(Self::to_string).collect()
    }

    /// The advice to take one that passes a test.
    pub(crate) fn choice(test: impl Fn(Self) -> bool) -> Remedy {
        Remedy::Choose { option: "algorithm", among: Self::names(test) }
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for Algorithm {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Algorithm {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        crate::value::deserialize(deserializer)
    }
}

/// Takes either letter case, and `_` for `-`.
impl FromStr for Algorithm {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let wanted = name.replace('_', "-");
        let known = Self::ALL.iter().find(|one| one.name().eq_ignore_ascii_case(&wanted));
        known.copied().ok_or_else(|| {
            Error::refused(format_args!("there is no algorithm {name:?}")).advise(Self::choice(|_| true))
        })
    }
}
