//! The puzzle options of `solve`, `list` and `count`.

mod count;
mod search;

use std::collections::HashSet;
use std::io::{self, Write};

use anyhow::{Context, bail, ensure};
use nqueens_board::{Board, Diagonal, Puzzle, Size, Square};
use nqueens_formats::parse_square;

pub(crate) use self::count::count;
pub(crate) use self::search::{Plan, no_solution};
use crate::algorithm::{Algorithm, Task};
use crate::chessboard;
use crate::input::PuzzleFile;
use crate::options::Global;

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

/// What a command was asked besides its constraints.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    pub(crate) task: Task,
    pub(crate) n: Option<Size>,
    pub(crate) algorithm: Option<Algorithm>,
    pub(crate) unique: bool,
    pub(crate) one_based: bool,
}

impl Constraints {
    pub(crate) fn are_given(&self) -> bool {
        self.file.puzzle.is_some()
            || self.file.diagonals.is_some()
            || !self.place.is_empty()
            || !self.block.is_empty()
    }

    /// The puzzle, or `None` for an empty board. `--algorithm complete` takes even that as a puzzle.
    pub(crate) fn puzzle(&self, request: Request, global: &Global) -> anyhow::Result<Option<Puzzle>> {
        let Request { task, n, algorithm, unique, one_based } = request;
        let constrained = self.are_given();
        match (algorithm, task) {
            (Some(Algorithm::Complete), _) => {}
            _ if !constrained => return Ok(None),
            (None, _) | (Some(Algorithm::Swap), Task::Solve) => {}
            (Some(other), Task::Solve) => bail!("{other} cannot solve a puzzle. These can: complete, swap."),
            (Some(other), _) => {
                bail!("{other} takes no puzzle. Use --algorithm complete, which is the default.")
            }
        }
        ensure!(
            !unique,
            "--unique takes no puzzle and no --algorithm complete: a turned or flipped solution need not obey a puzzle"
        );
        let puzzle = match self.file.load(n, one_based, global)? {
            Some(puzzle) => puzzle,
            None => Puzzle::new(
                n.context("the size is missing. Give it before the options: nqueens solve 8 --place b4")?,
            )?,
        };
        let size = puzzle.size();
        match task {
            Task::Count if !constrained => {
                ensure!(size.get() <= 32, "count takes n up to 32, and n is {size}")
            }
            Task::List if !constrained => {
                ensure!(size.get() <= 64, "list takes n up to 64, and n is {size}. Use solve.")
            }
            _ => {}
        }
        let squares = |option: &str, names: &[String]| -> anyhow::Result<Vec<Square>> {
            let square = |name: &String| {
                parse_square(name, size, one_based).with_context(|| format!("{option} {name}"))
            };
            names.iter().map(square).collect()
        };
        Ok(Some(puzzle.place(squares("--place", &self.place)?)?.block(squares("--block", &self.block)?)?))
    }
}

/// Draws a puzzle for a terminal, solved or not. Givens are black queens, and those that were found are white.
pub(crate) fn draw(
    out: &mut impl Write,
    puzzle: &Puzzle,
    solution: Option<&Board>,
    one_based: bool,
) -> io::Result<()> {
    let excluded: HashSet<&Diagonal> = puzzle.excluded().iter().collect();
    chessboard::draw(out, puzzle.size(), one_based, |square| {
        if puzzle.placed().binary_search(&square).is_ok() {
            Some('♛')
        } else if solution.is_some_and(|board| board.column(square.row) == Some(square.column)) {
            Some('♕')
        } else {
            let on_excluded = square.diagonals().iter().any(|diagonal| excluded.contains(diagonal));
            (on_excluded || puzzle.blocked().binary_search(&square).is_ok()).then_some('#')
        }
    })
}
