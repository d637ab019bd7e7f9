//! From the puzzle options to the boards that a command works on.

use anyhow::{Context, bail, ensure};
use nqueens_board::{Puzzle, Size, Square};
use nqueens_formats::{Found, Items, ReadError, Reader, parse_square};
use nqueens_toolkit::grade::{Text, are_many, with_fields};
use nqueens_toolkit::{OwnedProblem, Problem};
use serde_json::Value;

use crate::input::Input;
use crate::options::Global;
use crate::puzzle_file::PuzzleFile;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Puzzle")]
pub(crate) struct Constraints {
    #[command(flatten)]
    file: PuzzleFile,
    /// A queen must stand here: b4 or ROW,COLUMN. Repeatable
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true)]
    place: Vec<String>,
    /// No queen may stand here. Repeatable
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true)]
    block: Vec<String>,
}

/// An empty board or a puzzle, with what the user calls it.
#[derive(Debug)]
pub(crate) struct NamedProblem {
    pub(crate) size: Size,
    pub(crate) puzzle: Option<Puzzle>,
    /// The `id` of its record, which goes into JSON results.
    pub(crate) id: Option<Value>,
}

impl NamedProblem {
    pub(crate) fn of(puzzle: Puzzle, id: Option<Value>) -> Self {
        Self { size: puzzle.size(), puzzle: Some(puzzle), id }
    }

    pub(crate) fn as_problem(&self) -> Problem<'_> {
        self.puzzle.as_ref().map_or(Problem::Empty(self.size), Problem::Puzzle)
    }

    pub(crate) fn to_owned_problem(&self) -> OwnedProblem {
        self.puzzle.clone().map_or(OwnedProblem::Empty(self.size), OwnedProblem::Puzzle)
    }
}

/// The puzzles of a file, as it is read: the id of each, and the puzzle or what is wrong with it.
pub(crate) type Stream<'a> = Box<dyn Iterator<Item = (Option<Value>, anyhow::Result<NamedProblem>)> + 'a>;

pub(crate) enum Problems<'a> {
    One(NamedProblem),
    Many(Stream<'a>),
}

impl Constraints {
    pub(crate) fn are_given(&self) -> bool {
        self.file.puzzle.is_some()
            || self.file.diagonals.is_some()
            || !self.file.field.is_empty()
            || !self.file.ignore.is_empty()
            || !self.place.is_empty()
            || !self.block.is_empty()
    }

    /// The file of `--puzzle`, for [`Self::problems`].
    pub(crate) fn open<'a>(&self, global: &'a Global) -> anyhow::Result<Option<Input<'a>>> {
        self.file.puzzle.as_deref().map(|path| Input::open(path, global)).transpose()
    }

    /// What to work on. The options add to every puzzle of the file.
    pub(crate) fn problems<'a>(
        &'a self,
        input: Option<&'a Input<'a>>,
        n: Option<Size>,
        one_based: bool,
    ) -> anyhow::Result<Problems<'a>> {
        let Some(input) = input else {
            ensure!(self.file.diagonals.is_none(), "--diagonals needs --puzzle FILE");
            ensure!(
                self.file.field.is_empty() && self.file.ignore.is_empty(),
                "--field and --ignore need --puzzle FILE"
            );
            let size =
                n.context("the size is missing. Give it before the options: nqueens solve 8 --place b4")?;
            let puzzle = self.are_given().then(|| self.add_to(Puzzle::new(size)?, one_based)).transpose()?;
            return Ok(Problems::One(NamedProblem { size, puzzle, id: None }));
        };
        let pose = move |(id, found): (Option<Value>, anyhow::Result<Found<Puzzle>>)| {
            let posed = found.and_then(|Found { item: puzzle, line, .. }| {
                if let Some(n) = n.filter(|&n| n != puzzle.size()) {
                    bail!(
                        "{}: this puzzle is for n = {}, not {n}. Leave the number out.",
                        input.place(line),
                        puzzle.size()
                    );
                }
                let puzzle = self.file.trim(puzzle).and_then(|puzzle| self.add_to(puzzle, one_based));
                Ok(NamedProblem::of(puzzle.with_context(|| input.place(line))?, id.clone()))
            });
            (id, posed)
        };
        let with_id = move |items: &Items<_, Puzzle>, found: Result<_, ReadError>| {
            (items.id().and_then(|id| serde_json::to_value(id).ok()), input.noted(found))
        };
        let reader = with_fields(
            Reader::new().one_based(one_based).default_size(n),
            &self.file.field,
            &self.file.ignore,
        )?;
        let mut puzzles = reader.puzzles(Text::open(input)?).keep_going();
        let (are_many, first) = are_many(&mut puzzles, with_id);
        input.end_progress();
        if are_many {
            let rest = std::iter::from_fn(move || puzzles.next().map(|found| with_id(&puzzles, found)));
            return Ok(Problems::Many(Box::new(first.into_iter().chain(rest).map(pose))));
        }
        let all: Vec<NamedProblem> = first.into_iter().map(|item| pose(item).1).collect::<Result<_, _>>()?;
        all.into_iter().next().map(Problems::One).context("there is no puzzle")
    }

    fn add_to(&self, puzzle: Puzzle, one_based: bool) -> anyhow::Result<Puzzle> {
        let size = puzzle.size();
        let squares = |option: &str, names: &[String]| -> anyhow::Result<Vec<Square>> {
            let square = |name: &String| {
                parse_square(name, size, one_based).with_context(|| format!("{option} {name}"))
            };
            names.iter().map(square).collect()
        };
        Ok(puzzle.place(squares("--place", &self.place)?)?.block(squares("--block", &self.block)?)?)
    }
}
