//! The options of grading.

use std::io::{self, Read};
use std::time::Duration;

use nqueens_board::Size;
use nqueens_formats::{Format, Reader, Role};
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::value;

/// How to read and judge answers. The default takes the size that all the boards share.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Grader {
    /// A board of another size is invalid.
    #[serde(with = "value")]
    pub size: Option<Size>,
    /// Lets boards differ in size where nothing states it.
    pub any_size: bool,
    /// The column or JSON field that holds the answers.
    pub column: Option<String>,
    /// Judges the last board of a text, or of a record, that marks no answer.
    pub last: bool,
    /// The format of the answers.
    #[serde(with = "value")]
    pub input_format: Option<Format>,
    /// What some fields hold, each as `ROLE=NAME`.
    pub field: Vec<String>,
    /// The fields that are no part of the task.
    pub ignore: Vec<String>,
    /// Keeps only so many of each puzzle's excluded diagonals.
    pub diagonals: Option<usize>,
    /// Requires the text to hold every solution once, within the limits of [`Census`](super::Census).
    pub all_solutions: bool,
    /// The field, of a record or of its puzzle, that gives each verdict its [group](super::Groups).
    pub group_by: Option<String>,
    /// Counts from 1 in verdicts, and in texts that do not show how they count.
    pub one_based: bool,
    /// How long the search may take that judges one "no solution". The default is 10 seconds.
    #[serde(with = "value")]
    pub timeout: Option<Duration>,
}

impl Grader {
    /// The reader of its answers.
    pub fn reader(&self) -> Result<Reader, Error> {
        Ok(self.puzzle_reader()?.format(self.input_format).column(self.column.as_deref()).last(self.last))
    }

    pub(super) fn puzzle_reader(&self) -> Result<Reader, Error> {
        with_fields(
            Reader::new().one_based(self.one_based).default_size(self.size),
            &self.field,
            &self.ignore,
        )
    }

    /// The names that have been given a role.
    pub(super) fn field_names(&self) -> impl Iterator<Item = &str> {
        self.field.iter().filter_map(|field| Some(field.split_once('=')?.1))
    }
}

/// Tells a reader what some fields hold, each as `ROLE=NAME`, and which to ignore.
pub fn with_fields(reader: Reader, fields: &[String], ignored: &[String]) -> Result<Reader, Error> {
    let reader = ignored.iter().fold(reader, |reader, name| reader.ignore(name));
    fields.iter().try_fold(reader, |reader, field| {
        let (role, name) = field.split_once('=').unwrap_or_default();
        match Role::ALL.iter().find(|known| known.name().eq_ignore_ascii_case(role.trim())) {
            Some(&role) if !name.trim().is_empty() => Ok(reader.field(role, name)),
            _ => {
                let roles = Role::ALL.iter().map(|role| role.name()).collect::<Vec<_>>().join(", ");
                let cause = format!(
                    "must be ROLE=NAME, such as placed=givens, and is {field:?}. The roles are {roles}"
                );
                Err(Error::of_option("field", cause))
            }
        }
    })
}

/// A text that can be read again from its start. Only a text that is paired with many puzzles, and the text of those
/// puzzles, is opened more than once.
pub trait Text {
    /// Its bytes.
    fn open(&self) -> io::Result<Box<dyn Read + '_>>;
}

impl<T: AsRef<[u8]> + ?Sized> Text for T {
    fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(self.as_ref()))
    }
}
