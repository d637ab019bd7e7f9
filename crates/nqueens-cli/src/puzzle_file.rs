//! The file of `--puzzle`.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use nqueens_board::Puzzle;
use nqueens_toolkit::grade::{Grader, Puzzles};

use crate::input::{Input, STANDARD_INPUT};
use crate::number;
use crate::options::Global;

/// `--puzzle`, and how to read it.
#[derive(Debug, clap::Args)]
pub(crate) struct PuzzleFile {
    /// A puzzle: a grid with Q for a given queen and # or * for a block, CSPLib parameters, or JSON
    #[arg(long, value_name = "FILE")]
    pub(crate) puzzle: Option<PathBuf>,
    /// Use only the first D excluded diagonals of the puzzle
    #[arg(long, value_name = "D", value_parser = number::whole, allow_negative_numbers = true)]
    pub(crate) diagonals: Option<u64>,
    /// Where a record or a puzzle keeps its n, id, placed, blocked or puzzle, as in placed=input.givens. Repeatable
    #[arg(long, value_name = "ROLE=NAME")]
    pub(crate) field: Vec<String>,
    /// A field that is no part of the task. Repeatable
    #[arg(long, value_name = "NAME")]
    pub(crate) ignore: Vec<String>,
}

impl PuzzleFile {
    /// The file, for the boards of these others.
    pub(crate) fn open_beside<'a>(
        &self,
        boards: &[&Path],
        global: &'a Global,
    ) -> anyhow::Result<Option<Input<'a>>> {
        let Some(path) = self.puzzle.as_deref() else {
            ensure!(self.diagonals.is_none(), "--diagonals needs --puzzle FILE");
            return Ok(None);
        };
        ensure!(
            path != STANDARD_INPUT || !boards.contains(&path),
            "the boards and the puzzle cannot both come from standard input. Put one in a file."
        );
        Input::open(path, global)?.rereadable().map(Some)
    }

    /// Applies `--diagonals`.
    pub(crate) fn trim(&self, puzzle: Puzzle) -> anyhow::Result<Puzzle> {
        let Some(wanted) = self.diagonals else { return Ok(puzzle) };
        let excluded = puzzle.excluded().len();
        ensure!(
            wanted <= excluded as u64,
            "--diagonals is {wanted}, and the puzzle excludes only {excluded}"
        );
        Ok(puzzle.first_diagonals(wanted as usize))
    }
}

/// The puzzles that boards stand on.
pub(crate) fn read<'a>(input: Option<&'a Input<'_>>, grader: &Grader) -> anyhow::Result<Puzzles<'a>> {
    let Some(input) = input else { return Ok(Puzzles::none()) };
    let puzzles = Puzzles::read(input, grader).map_err(|error| input.explain(&error));
    input.end_progress();
    puzzles
}
