//! Printing boards one after another, for `list` and `sample`.

use std::io::Write;
use std::time::{Duration, Instant};

use nqueens_board::{Board, Puzzle};
use nqueens_formats::{Format, Writer};
use nqueens_toolkit::Error;

use crate::options;
use crate::output::Output;

#[derive(Debug, clap::Args)]
pub(crate) struct Listing {
    /// How to print each board
    #[arg(short, long, default_value = "list", ignore_case = true)]
    #[arg(value_parser = options::format(|format| format.separator().is_some() && !format.is_for_puzzles_only()))]
    format: Format,
    /// The same as --format json: one object a line
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Count rows and columns from 1
    #[arg(long)]
    pub(crate) one_based: bool,
}

impl Listing {
    pub(crate) fn format(&self) -> Format {
        if self.json { Format::Json } else { self.format }
    }

    /// Prints boards up to the limit. Returns how many, or what ended the search.
    pub(crate) fn print(
        &self,
        mut boards: impl Iterator<Item = Result<Board, Error>>,
        puzzle: Option<&Puzzle>,
        limit: Option<u64>,
        out: &mut Output,
    ) -> anyhow::Result<Result<u64, Error>> {
        let (format, writer) = (self.format(), Writer::new(self.format()).one_based(self.one_based));
        let patience = Duration::from_millis(if out.is_terminal() { 0 } else { 20 });
        let (mut printed, mut flushed): (u64, Instant) = (0, Instant::now());
        while limit != Some(printed)
            && let Some(board) = boards.next()
        {
            let board = match board {
                Ok(board) => board,
                Err(error) => return Ok(Err(error)),
            };
            if printed > 0 {
                out.write_all(format.separator().unwrap_or_default().as_bytes())?;
            }
            match puzzle {
                Some(puzzle) => writer.write_board_on(&mut *out, &board, puzzle)?,
                None => writer.write_board(&mut *out, &board)?,
            }
            printed += 1;
            // Slow boards must not wait for a buffer to fill.
            if flushed.elapsed() >= patience {
                out.flush()?;
                flushed = Instant::now();
            }
        }
        Ok(Ok(printed))
    }
}
