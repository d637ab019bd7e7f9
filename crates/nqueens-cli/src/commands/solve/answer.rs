//! Printing what `solve` found.

use std::fmt;
use std::io::{self, Write};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use nqueens_board::{Board, Outcome, Size};
use nqueens_formats::{Format, WriteError, Writer};
use nqueens_toolkit::Run;
use serde_json::{Value, json};

use crate::chessboard::{Chessboard, MAX_GRID};
use crate::number::{duration, grouped, to_microseconds};
use crate::output::Output;
use crate::puzzle::Posed;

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

    pub(super) fn check_size(self, size: Size) -> Result<(), WriteError> {
        if let Self::Board(format) = self { format.check_size(size) } else { Ok(()) }
    }

    pub(super) fn separator(self) -> Option<&'static str> {
        if let Self::Board(format) = self { format.separator() } else { Some("") }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if let Self::Board(format) = self { format.name() } else { "text" })
    }
}

/// How a search went, whatever it found.
#[derive(Debug)]
pub(super) struct Answer<'a> {
    pub(super) posed: &'a Posed,
    pub(super) run: &'a Run,
    pub(super) shape: Shape,
    pub(super) one_based: bool,
}

impl Answer<'_> {
    pub(super) fn write(&self, out: &mut impl Write) -> Result<(), WriteError> {
        let board = match &self.run.outcome {
            Outcome::Solved(board) => board,
            Outcome::Impossible => {
                return Ok(writeln!(out, "{}", self.unsolved("impossible", "no solution"))?);
            }
            Outcome::Undecided(_) => {
                return Ok(writeln!(out, "{}", self.unsolved("undecided", "undecided"))?);
            }
        };
        let chessboard = || Chessboard::on(io::stdout(), self.one_based);
        match (self.shape, &self.posed.puzzle) {
            (Shape::Summary, _) => writeln!(out, "{}", self.summary())?,
            (Shape::Chessboard, Some(puzzle)) => chessboard().draw_puzzle(out, puzzle, Some(board))?,
            (Shape::Chessboard, None) => chessboard().draw_board(out, board)?,
            (Shape::Board(format), _) => self.write_board(format, board, out)?,
        }
        Ok(())
    }

    /// How close a local search came, for standard error: only a solution is a result.
    pub(super) fn best_board(&self) -> Option<String> {
        let (best, mut picture) = (self.run.best.as_ref()?, Vec::new());
        let format = if best.size() <= MAX_GRID { Format::Grid } else { Format::List };
        Writer::new(format).one_based(self.one_based).write_board(&mut picture, best).ok()?;
        let (steps, restarts) = (counted(self.run.steps?, "step"), counted(self.run.restarts?, "restart"));
        let (pairs, picture) =
            (counted(best.check().attacking_pairs(), "attacking pair"), String::from_utf8_lossy(&picture));
        Some(format!("The best board in {steps} and {restarts} has {pairs}:\n{}", picture.trim_end()))
    }

    fn unsolved(&self, status: &str, words: &str) -> String {
        if self.shape != Shape::Board(Format::Json) {
            return words.to_owned();
        }
        let Run { algorithm, seed, steps, restarts, seconds, .. } = *self.run;
        let mut object = json!({
            "n": self.posed.size.get(), "columns": null, "status": status,
            "algorithm": algorithm.name(), "seed": seed, "seconds": to_microseconds(seconds),
            "nodes": self.run.nodes, "steps": steps, "restarts": restarts,
        });
        if let Some(best) = &self.run.best {
            object["best"] = best.columns().iter().map(|column| column + u32::from(self.one_based)).collect();
            object["attacking_pairs"] = best.check().attacking_pairs().into();
        }
        crate::puzzle::with_id(object, self.posed.id.as_ref()).to_string()
    }

    fn write_board(&self, format: Format, board: &Board, out: impl Write) -> Result<(), WriteError> {
        let writer = Writer::new(format)
            .one_based(self.one_based)
            .json_field("status", "solved")
            .json_field("algorithm", self.run.algorithm.name())
            .json_field("seed", self.run.seed)
            .json_field("seconds", to_microseconds(self.run.seconds))
            .json_field("nodes", self.run.nodes)
            .json_field("steps", self.run.steps)
            .json_field("restarts", self.run.restarts);
        let writer = match &self.posed.id {
            None => writer,
            Some(Value::String(id)) => writer.json_field("id", id),
            Some(id) if let Some(id) = id.as_number().and_then(|id| id.as_i128()) => {
                writer.json_field("id", id)
            }
            Some(id) => writer.json_field("id", id.to_string()),
        };
        match &self.posed.puzzle {
            Some(puzzle) => writer.write_board_on(out, board, puzzle),
            None => writer.write_board(out, board),
        }
    }

    fn summary(&self) -> String {
        let Run { algorithm, seed, steps, restarts, seconds, .. } = *self.run;
        let seed = seed.map(|seed| format!(" with seed {seed}")).unwrap_or_default();
        let work = steps.zip(restarts).map(|(steps, restarts)| {
            format!(", {} and {}", counted(steps, "step"), counted(restarts, "restart"))
        });
        let (size, time, work) = (self.posed.size, duration(seconds), work.unwrap_or_default());
        format!("n = {size}: solved by {algorithm}{seed} in {time}{work}; the board passed the checker")
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count.into()), if count == 1 { "" } else { "s" })
}
