//! A board drawn for a terminal.

use std::collections::HashSet;
use std::io::{self, Write};

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use nqueens_board::{Board, Diagonal, Puzzle, Size, Square};

/// The largest board that prints as a grid unless asked to.
pub(crate) const MAX_GRID: Size = Size::new(40);

/// Black on two wood colors, which reads on a light and on a dark terminal.
pub(crate) const SHADES: [&str; 2] = ["\x1b[38;5;16;48;5;223m", "\x1b[38;5;16;48;5;173m"];
pub(crate) const RESET: &str = "\x1b[0m";

pub(crate) fn has_color(stream: impl RawStream) -> bool {
    // Building the stream is what switches a Windows console to escape codes. Asking for a choice does not.
    AutoStream::auto(stream).current_choice() == ColorChoice::AlwaysAnsi
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Chessboard {
    colored: bool,
    one_based: bool,
}

impl Chessboard {
    /// For pictures that end up on this stream.
    pub(crate) fn on(stream: impl RawStream, one_based: bool) -> Self {
        Self { colored: has_color(stream), one_based }
    }

    /// Draws a board with numbered edges. `mark` gives the character on a square, or `None` for an empty one.
    pub(crate) fn draw(
        self,
        out: &mut impl Write,
        size: Size,
        mark: impl Fn(Square) -> Option<char>,
    ) -> io::Result<()> {
        let base = u32::from(self.one_based);
        write!(out, "   ")?;
        size.columns().try_for_each(|column| write!(out, "{:^3}", column.get() + base))?;
        writeln!(out)?;
        for row in size.rows() {
            write!(out, "{:>2} ", row.get() + base)?;
            for column in size.columns() {
                let mark = mark(Square::new(row, column));
                if self.colored {
                    write!(
                        out,
                        "{} {} ",
                        SHADES[(row.as_usize() + column.as_usize()) % 2],
                        mark.unwrap_or(' ')
                    )?;
                } else {
                    write!(out, " {} ", mark.unwrap_or('·'))?;
                }
            }
            writeln!(out, "{}", if self.colored { RESET } else { "" })?;
        }
        Ok(())
    }

    pub(crate) fn draw_board(self, out: &mut impl Write, board: &Board) -> io::Result<()> {
        self.draw(out, board.size(), |square| {
            (board.column(square.row) == Some(square.column)).then_some('♛')
        })
    }

    /// Givens are black queens, and those that were found are white.
    pub(crate) fn draw_puzzle(
        self,
        out: &mut impl Write,
        puzzle: &Puzzle,
        solution: Option<&Board>,
    ) -> io::Result<()> {
        let excluded: HashSet<&Diagonal> = puzzle.excluded().iter().collect();
        self.draw(out, puzzle.size(), |square| {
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
}
