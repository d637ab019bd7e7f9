//! Printing boards one after another, for `list` and `sample`.

use std::io::Write;
use std::time::{Duration, Instant};

use nqueens_board::{Board, Puzzle, Size};
use nqueens_formats::{Format, Sheet, WriteError, Writer};
use nqueens_toolkit::Error;

use crate::options;
use crate::output::{Destination, Output};

#[derive(Debug, clap::Args)]
pub(crate) struct Listing {
    /// How to print each board; svg puts them all on one sheet [default: list]
    #[arg(short, long, ignore_case = true)]
    #[arg(value_parser = options::format(|format| !format.is_for_puzzles_only()))]
    format: Option<Format>,
    /// The same as --format json: one object a line
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Count rows and columns from 1
    #[arg(long)]
    pub(crate) one_based: bool,
}

impl Listing {
    /// The format that an option or the name of the output asks for, unless it cannot hold the boards.
    pub(crate) fn format(&self, destination: &Destination, size: Size) -> Result<Format, WriteError> {
        let by_name = if destination.is_svg() { Format::Svg } else { Format::List };
        let format = if self.json { Format::Json } else { self.format.unwrap_or(by_name) };
        if format == Format::Svg { Sheet::check(size, 0) } else { format.check_size(size) }.map(|()| format)
    }

    /// Prints boards up to the limit. Returns how many, or what ended the search.
    pub(crate) fn print(
        &self,
        format: Format,
        mut boards: impl Iterator<Item = Result<Board, Error>>,
        puzzle: Option<&Puzzle>,
        limit: Option<u64>,
        out: &mut Output,
    ) -> anyhow::Result<Result<u64, Error>> {
        let writer = Writer::new(format).one_based(self.one_based);
        let mut sheet = (format == Format::Svg).then(|| Sheet::new().one_based(self.one_based));
        let patience = Duration::from_millis(if out.is_terminal() { 0 } else { 20 });
        let (mut printed, mut flushed): (u64, Instant) = (0, Instant::now());
        while limit != Some(printed)
            && let Some(board) = boards.next()
        {
            let board = match board {
                Ok(board) => board,
                Err(error) => return Ok(Err(error)),
            };
            printed += 1;
            if let Some(sheet) = &mut sheet {
                sheet.add_board(&board, puzzle, &printed.to_string())?;
                continue;
            }
            if printed > 1 {
                out.write_all(format.separator().unwrap_or_default().as_bytes())?;
            }
            match puzzle {
                Some(puzzle) => writer.write_board_on(&mut *out, &board, puzzle)?,
                None => writer.write_board(&mut *out, &board)?,
            }
            // Slow boards must not wait for a buffer to fill.
            if flushed.elapsed() >= patience {
                out.flush()?;
                flushed = Instant::now();
            }
        }
        sheet.map(|sheet| sheet.write(out)).transpose()?;
        Ok(Ok(printed))
    }
}
