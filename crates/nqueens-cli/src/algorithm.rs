//! The names of `--algorithm`, and what each can do.

use std::fmt;

use anyhow::bail;
use clap::ValueEnum;
use nqueens_bruteforce::Rung;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub(crate) enum Algorithm {
    /// Brute force over all 2^(n²) sets of squares
    Subsets,
    /// Brute force over all C(n², n) sets of n squares
    Combinations,
    /// Brute force over all nⁿ boards with one queen a row
    Product,
    /// The same, filtered to distinct columns first
    DistinctColumns,
    /// Brute force over all n! permutations
    Permutations,
    /// The same, from the itertools crate
    Itertools,
    /// Bitmask backtracking
    Backtrack,
    /// The classic local search (solve only)
    MinConflicts,
    /// The tuned local search for huge boards (solve only)
    Swap,
    /// The closed form, with no search (solve only)
    Construct,
    /// The vectorized exact counter (count only)
    ColorSplit,
    /// The complete search, and the default with a puzzle
    Complete,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    Solve,
    List,
    Count,
}

impl Algorithm {
    pub(crate) fn rung(self) -> Option<Rung> {
        Some(match self {
            Self::Subsets => Rung::Subsets,
            Self::Combinations => Rung::Combinations,
            Self::Product => Rung::Product,
            Self::DistinctColumns => Rung::DistinctColumns,
            Self::Permutations => Rung::Permutations,
            Self::Itertools => Rung::Itertools,
            _ => return None,
        })
    }

    pub(crate) fn can(self, task: Task) -> bool {
        match self {
            Self::MinConflicts | Self::Swap | Self::Construct => task == Task::Solve,
            Self::ColorSplit => task == Task::Count,
            _ => true,
        }
    }

    /// Refuses a task that this algorithm cannot do, with the names of those that can.
    pub(crate) fn able_to(self, task: Task) -> anyhow::Result<Self> {
        if !self.can(task) {
            let able = Self::value_variants().iter().filter(|other| other.can(task));
            let names: Vec<String> = able.map(Self::to_string).collect();
            bail!("{self} cannot {}. These can: {}.", format!("{task:?}").to_lowercase(), names.join(", "));
        }
        Ok(self)
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_possible_value().map_or(Ok(()), |value| f.pad(value.get_name()))
    }
}
