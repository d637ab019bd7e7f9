//! The file of `--puzzle`.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, ensure};
use encoding_rs_io::DecodeReaderBytes;
use nqueens_board::{Puzzle, Size};
use nqueens_formats::Reader;
use nqueens_toolkit::grade::{Against, Puzzles};

use crate::input::{Input, STANDARD_INPUT};
use crate::number;
use crate::options::Global;

/// `--puzzle` and `--diagonals`.
#[derive(Debug, clap::Args)]
pub(crate) struct PuzzleFile {
    /// A puzzle: a grid with Q for a given queen and # or * for a block, CSPLib parameters, or JSON
    #[arg(long, value_name = "FILE")]
    pub(crate) puzzle: Option<PathBuf>,
    /// Use only the first D excluded diagonals of the puzzle
    #[arg(long, value_name = "D", value_parser = number::whole, allow_negative_numbers = true)]
    pub(crate) diagonals: Option<u64>,
}

impl PuzzleFile {
    pub(crate) fn refuse_shared_input(&self, boards: &[&Path]) -> anyhow::Result<()> {
        ensure!(
            !self
                .puzzle
                .as_deref()
                .is_some_and(|puzzle| puzzle == STANDARD_INPUT && boards.contains(&puzzle)),
            "the boards and the puzzle cannot both come from standard input. Put one in a file."
        );
        Ok(())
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

/// How many items of a file [`are_many`] needs.
pub(crate) const LOOKED_AT: usize = 8;

/// Whether a file that starts with these items, each with its id, has many puzzles. An error beside one puzzle is
/// more likely to be a damaged part of it, and then no answer about that puzzle can be trusted.
pub(crate) fn are_many<I, T>(first: &[(Option<I>, anyhow::Result<T>)]) -> bool {
    first.iter().filter(|(id, puzzle)| id.is_some() || puzzle.is_ok()).count() > 1
}

/// The puzzles that boards stand on.
pub(crate) enum PuzzleSet<'a> {
    None,
    One(Puzzle),
    Many {
        input: Box<Input<'a>>,
        file: &'a PuzzleFile,
        reader: Reader,
        /// The text of a pipe, which cannot be opened again.
        held: Option<Rc<[u8]>>,
    },
}

impl<'a> PuzzleSet<'a> {
    /// `size` serves a puzzle that does not give its own.
    pub(crate) fn open(
        file: &'a PuzzleFile,
        size: Option<Size>,
        one_based: bool,
        global: &'a Global,
    ) -> anyhow::Result<Self> {
        let Some(path) = &file.puzzle else {
            ensure!(file.diagonals.is_none(), "--diagonals needs --puzzle FILE");
            return Ok(Self::None);
        };
        let input = Input::open(path, global)?.of_puzzle();
        let held = (path == STANDARD_INPUT || !path.is_file()).then(|| input.hold()).transpose()?;
        let reader = Reader::new().one_based(one_based).default_size(size);
        let first: Vec<_> =
            input.read_with_ids(reader.puzzles(input.text()).keep_going()).take(LOOKED_AT).collect();
        input.end_progress();
        if are_many(&first) {
            return Ok(Self::Many { input: Box::new(input), file, reader, held });
        }
        let all: Vec<_> = first.into_iter().map(|(_, found)| found).collect::<Result<_, _>>()?;
        let puzzle = all.into_iter().next().context("there is no puzzle")?.item;
        if let Some(size) = size {
            ensure!(
                size == puzzle.size(),
                "{} is a puzzle for n = {}, not {size}. Leave --size out.",
                input.name(),
                puzzle.size()
            );
        }
        file.trim(puzzle).map(Self::One)
    }

    pub(crate) fn one(&self) -> Option<&Puzzle> {
        if let Self::One(puzzle) = self { Some(puzzle) } else { None }
    }

    /// The file, if it has many.
    pub(crate) fn input(&self) -> Option<&Input<'a>> {
        if let Self::Many { input, .. } = self { Some(input) } else { None }
    }

    /// The puzzles, from the first, for one file of answers.
    pub(crate) fn against(&self) -> Against<'_> {
        let Self::Many { file, reader, held, .. } = self else {
            return self.one().map_or(Against::Nothing, Against::One);
        };
        let open = move || -> io::Result<_> {
            let bytes: Box<dyn Read> = match held {
                Some(text) => Box::new(Cursor::new(text.clone())),
                None => Box::new(File::open(file.puzzle.as_deref().unwrap_or(Path::new("")))?),
            };
            Ok(DecodeReaderBytes::new(bytes))
        };
        Against::Many(Box::new(
            Puzzles::new(*reader, open).first_diagonals(file.diagonals.map(|count| count as usize)),
        ))
    }
}
