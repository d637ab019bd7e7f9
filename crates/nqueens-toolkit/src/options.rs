//! Every option of a request, once.
//!
//! A line of the table below makes a field of [`Options`], a method of [`Solver`], a key in JSON, a keyword in Python
//! and, for a [`Setting`], a flag of the command with its help. An algorithm gets a setting by naming it in its entry.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use nqueens_colorsplit::{Backend, PlanVersion};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value as Json;

use crate::error::Error;
use crate::problem::Task;
use crate::registry::Algorithm;
use crate::solver::Solver;
use crate::value::{Value, ValueKind, as_typed};

macro_rules! options {
    (
        common { $($(#[doc = $about:literal])* $common:ident: $common_type:ty,)* }
        settings { $($(#[doc = $help:literal])* $setting:ident $field:ident: $type:ty $(= $placeholder:literal)?,)* }
    ) => {
        options!(@fields $($(#[doc = $about])* $common: $common_type,)* $($(#[doc = $help])* $field: $type,)*);

        /// An option that only some algorithms [take](Algorithm::takes). The others refuse it, so that none is ignored.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Setting {
            $($(#[doc = $help])* $setting,)*
        }

        impl Setting {
            /// Every setting.
            pub const ALL: &[Self] = &[$(Self::$setting),*];

            /// Its name as a field, a method and a key, such as `max_steps`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$setting => stringify!($field),)* }
            }

            /// What it does, and its default.
            pub fn help(self) -> &'static str {
                match self { $(Self::$setting => concat!($($help),*).trim_start(),)* }
            }

            /// The word that stands for its value in a help text. A switch has none.
            pub fn placeholder(self) -> &'static str {
                match self { $(Self::$setting => concat!($($placeholder)?),)* }
            }

            /// What kind of value it takes.
            pub fn kind(self) -> ValueKind {
                match self { $(Self::$setting => <$type>::KIND,)* }
            }
        }

        impl Options {
            /// The settings that were given.
            pub(crate) fn settings(&self) -> impl Iterator<Item = Setting> + use<> {
                let all = [$((Setting::$setting, self.$field != <$type>::default())),*];
                all.into_iter().filter_map(|(setting, is_given)| is_given.then_some(setting))
            }
        }
    };
    (@fields $($(#[doc = $help:literal])* $field:ident: $type:ty,)*) => {
        /// The options of a [`Request`](crate::Request) or a [`Solver`]. In JSON it is an object of those that are given.
        #[derive(Clone, Debug, Default, PartialEq)]
        #[non_exhaustive]
        pub struct Options {
            $($(#[doc = $help])* pub $field: $type,)*
        }

        impl Options {
            /// The name of every option.
            pub const NAMES: &[&str] = &[$(stringify!($field)),*];

            /// Sets an option by its name, from text as a user types it.
            ///
            /// ```
            /// let mut options = nqueens_toolkit::Options::default();
            /// options.set("max_steps", "1e6")?;
            /// assert_eq!(options.max_steps, Some(1_000_000));
            /// assert!(options.set("max_steps", "-1").is_err() && options.set("speed", "1").is_err());
            /// # Ok::<(), nqueens_toolkit::Error>(())
            /// ```
            pub fn set(&mut self, name: &str, value: impl AsRef<OsStr>) -> Result<(), Error> {
                match name {
                    $(stringify!($field) => {
                        let value = Value::read(value.as_ref());
                        self.$field = value.map_err(|refusal| Error::of_option(stringify!($field), refusal))?;
                    })*
                    _ => {
                        let names = Self::NAMES.join(", ");
                        return Err(Error::refused(format_args!("there is no option {name:?}. The options are {names}")));
                    }
                }
                Ok(())
            }

            fn given(&self) -> impl Iterator<Item = (&'static str, Json)> {
                let all = [$((stringify!($field), self.$field.to_json())),*];
                all.into_iter().filter(|(_, value)| !matches!(value, Json::Null | Json::Bool(false)))
            }
        }

        impl<O> Solver<O> {
            $(
                $(#[doc = $help])*
                pub fn $field(mut self, $field: impl Into<$type>) -> Self {
                    self.options.$field = $field.into();
                    self
                }
            )*
        }
    };
}

options! {
    common {
        /// The algorithm. Without one, [`Solver::algorithm_for`] chooses.
        algorithm: Option<Algorithm>,
        /// The same seed gives the same answer on every platform and at every thread count. The default is 0.
        seed: Option<u64>,
        /// Stops each call after this long. An iterator's time runs from the call that made it.
        timeout: Option<Duration>,
        /// Runs a brute force of more than 10¹¹ candidates.
        force: bool,
        /// Counts rows and columns from 1 in messages, and when a report is serialized.
        one_based: bool,
    }
    settings {
        /// Take boards that are the same when turned or flipped as one.
        Unique unique: bool,
        /// Give up after this many steps.
        MaxSteps max_steps: Option<u64> = "STEPS",
        /// Start from this board, such as "1 3 0 0": a queen in each row, attacked or not. Restarts are random.
        Start start: Option<String> = "BOARD",
        /// Search as textbooks do: a random start, and any queen picked, attacked or not.
        Textbook textbook: bool,
        /// How often the search may start again, or 0 for one attempt. The default is 10000.
        Restarts restarts: Option<u64> = "K",
        /// How many moves in a row may be no better. The default is 0.
        Sideways sideways: Option<u64> = "K",
        /// The temperature at the start. An attempt ends at 0.05. The default is 1.
        Temperature temperature: Option<f64> = "T",
        /// What the temperature is multiplied by at each step. The default is 1 - 1/(20n²).
        Cooling cooling: Option<f64> = "FACTOR",
        /// How many boards a generation has. The default is 100.
        Population population: Option<u64> = "BOARDS",
        /// The probability that a child has two parents, and is not a copy of one. The default is 0.9.
        Crossover crossover: Option<f64> = "P",
        /// The probability that one of a child's queens makes a random move. The default is 0.3.
        Mutation mutation: Option<f64> = "P",
        /// The vector kernel: auto, portable, avx2, avx512 or neon. The default is the fastest.
        Backend backend: Option<Backend> = "NAME",
        /// How the count is cut into units. The default is the ledgers' plan, or else the fastest.
        Plan plan: Option<PlanVersion> = "1|2|3",
        /// The memory of each thread, such as 2G or 512MiB. Threads pool it, and more is faster on large boards. The default is 256MiB, and from n = 20 half of what is at hand for each core.
        Memory memory: Option<usize> = "SIZE",
        /// Keep finished work in this file, and resume from it.
        Ledger ledger: Option<PathBuf> = "FILE",
    }
}

impl Setting {
    /// Whether some algorithm has a use for it in this task.
    pub fn serves(self, task: Task) -> bool {
        // One solution is as unique as can be.
        (self, task) != (Self::Unique, Task::Solve)
            && Algorithm::ALL.iter().any(|algorithm| algorithm.can(task) && algorithm.takes(self))
    }

    /// Whether a comparison passes it on. One count's file is of no use to many.
    pub fn serves_comparisons(self) -> bool {
        self.kind() != ValueKind::File
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Options {
    pub(crate) fn seed(&self) -> u64 {
        self.seed.unwrap_or(0)
    }

    /// The names of the settings that were given, and their values as [`set`](Self::set) reads them.
    pub fn settings_as_text(&self) -> Vec<(&'static str, String)> {
        let settings = self.given().filter(|&(name, _)| Setting::ALL.iter().any(|it| it.name() == name));
        settings.map(|(name, value)| (name, as_typed(&value))).collect()
    }

    /// Refuses an algorithm, and any setting but these, for work that would ignore them.
    pub(crate) fn allow_only(&self, allowed: &[Setting], work: &str) -> Result<(), Error> {
        let setting = self.settings().find(|setting| !allowed.contains(setting)).map(Setting::name);
        let Some(option) = self.algorithm.map(|_| "algorithm").or(setting) else { return Ok(()) };
        Err(Error::of_option(option, format_args!("does not apply to {work}. Leave it out")))
    }
}

impl Serialize for Options {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.given())
    }
}

impl<'de> Deserialize<'de> for Options {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (given, mut options) = (BTreeMap::<String, Json>::deserialize(deserializer)?, Self::default());
        for (name, value) in given.iter().filter(|(_, value)| !value.is_null()) {
            options.set(name, as_typed(value)).map_err(D::Error::custom)?;
        }
        Ok(options)
    }
}
