//! A board drawn for a terminal.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use nqueens_board::{Size, Square};

/// Black on two wood colors, which reads on a light and on a dark terminal.
const SHADES: [&str; 2] = ["\x1b[38;5;16;48;5;223m", "\x1b[38;5;16;48;5;173m"];
const RESET: &str = "\x1b[0m";

/// Draws a board with numbered edges. `mark` gives the character on a square, or `None` for an empty one.
pub(crate) fn draw(
    out: &mut impl Write,
    size: Size,
    one_based: bool,
    mark: impl Fn(Square) -> Option<char>,
) -> io::Result<()> {
    let colored = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    let base = u32::from(one_based);
    write!(out, "   ")?;
    size.columns().try_for_each(|column| write!(out, "{:^3}", column.get() + base))?;
    writeln!(out)?;
    for row in size.rows() {
        write!(out, "{:>2} ", row.get() + base)?;
        for column in size.columns() {
            let mark = mark(Square::new(row, column));
            if colored {
                write!(out, "{} {} ", SHADES[(row.as_usize() + column.as_usize()) % 2], mark.unwrap_or(' '))?;
            } else {
                write!(out, " {} ", mark.unwrap_or('·'))?;
            }
        }
        writeln!(out, "{}", if colored { RESET } else { "" })?;
    }
    Ok(())
}
