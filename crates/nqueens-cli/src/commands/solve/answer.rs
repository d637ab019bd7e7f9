//! Printing what `solve` found.

use std::io::{self, Write};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use nqueens_board::{Board, Puzzle, Size};
use nqueens_formats::{Format, WriteError, Writer};
use serde_json::json;

use super::MAX_GRID;
use super::huge::{self, Metered};
use crate::algorithm::Algorithm;
use crate::number::{duration, grouped};
use crate::options::Global;
use crate::output::Output;
use crate::status::Status;
use crate::watch::{self, Watch};
use crate::{chessboard, puzzle};

/// `--format`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Board(Format),
    /// One line, without the board.
    Summary,
    /// What a terminal gets in place of a grid that was not asked for.
    Chessboard,
}

impl Shape {
    pub(super) fn parser() -> impl TypedValueParser<Value = Self> {
        let formats = Format::ALL.iter().filter(|format| !format.is_for_puzzles_only());
        PossibleValuesParser::new(formats.map(|format| format.name()).chain(["summary"]))
            .map(|name| name.parse().map_or(Self::Summary, Self::Board))
    }

    pub(super) fn default_for(size: Size, out: &Output) -> Self {
        match size <= MAX_GRID {
            true if out.is_terminal() => Self::Chessboard,
            true => Self::Board(Format::Grid),
            false => Self::Board(Format::List),
        }
    }
}

/// How a search went, whatever it found.
#[derive(Debug)]
pub(super) struct Answer<'a> {
    pub(super) size: Size,
    pub(super) puzzle: Option<&'a Puzzle>,
    pub(super) algorithm: Algorithm,
    pub(super) seed: Option<u64>,
    /// A local search's steps and restarts.
    pub(super) work: Option<(u64, u64)>,
    /// Without the check.
    pub(super) seconds: f64,
    pub(super) shape: Shape,
    pub(super) one_based: bool,
}

impl Answer<'_> {
    /// Prints a board that has passed the checker.
    pub(super) fn solved(&self, board: &Board, mut out: Output, global: &Global) -> anyhow::Result<Status> {
        match (self.shape, self.puzzle) {
            (Shape::Summary, _) => writeln!(out, "{}", self.summary())?,
            (Shape::Chessboard, Some(puzzle)) => puzzle::draw(&mut out, puzzle, Some(board), self.one_based)?,
            (Shape::Chessboard, None) => draw(&mut out, board, self.one_based)?,
            (Shape::Board(format), _) if self.size < huge::FROM || out.is_terminal() => {
                self.write(format, board, &mut out)?;
            }
            (Shape::Board(format), _) => {
                let watch = Watch::start("writing", None, global.quiet)?;
                let total =
                    matches!(format, Format::List | Format::Json).then(|| huge::list_length(self.size));
                let written =
                    self.write(format, board, Metered { out: &mut out, watch: &watch, written: 0, total });
                drop(watch);
                if let Err(WriteError::Io(error)) = &written
                    && let Some(&stopped) = error.get_ref().and_then(|cause| cause.downcast_ref())
                {
                    return watch::undecided(stopped);
                }
                written?;
            }
        }
        out.finish()?;
        Ok(Status::Done)
    }

    /// Only JSON has a way to say that there is no board.
    pub(super) fn unsolved(&self, status: &str, out: Output) -> anyhow::Result<()> {
        if self.shape != Shape::Board(Format::Json) {
            return Ok(());
        }
        out.finish_with(json!({
            "n": self.size.get(), "columns": null, "status": status,
            "algorithm": self.algorithm.to_string(), "seed": self.seed, "seconds": self.seconds,
        }))
    }

    fn write(&self, format: Format, board: &Board, out: impl Write) -> Result<(), WriteError> {
        let writer = Writer::new(format)
            .one_based(self.one_based)
            .json_field("status", "solved")
            .json_field("algorithm", self.algorithm.to_string())
            .json_field("seed", self.seed)
            .json_field("seconds", self.seconds);
        match self.puzzle {
            Some(puzzle) => writer.write_board_on(out, board, puzzle),
            None => writer.write_board(out, board),
        }
    }

    fn summary(&self) -> String {
        let Self { size, algorithm, .. } = self;
        let counted = |count: u64, noun| {
            format!("{} {noun}{}", grouped(count.into()), if count == 1 { "" } else { "s" })
        };
        let seed = self.seed.map(|seed| format!(" with seed {seed}")).unwrap_or_default();
        let work = self.work.map(|(steps, restarts)| {
            format!(", {} and {}", counted(steps, "step"), counted(restarts, "restart"))
        });
        let (time, work) = (duration(self.seconds), work.unwrap_or_default());
        format!("n = {size}: solved by {algorithm}{seed} in {time}{work}; the board passed the checker")
    }
}

fn draw(out: &mut Output, board: &Board, one_based: bool) -> io::Result<()> {
    chessboard::draw(out, board.size(), one_based, |square| {
        (board.column(square.row) == Some(square.column)).then_some('♛')
    })
}
