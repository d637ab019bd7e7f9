//! Reads one board in three notations, and writes it in the others.

use std::error::Error;
use std::io;

use nqueens_formats::{Format, Reader, Writer};

const BOARDS: &str = "\
q = [2, 4, 1, 3];
Qb4, Qd3, Qa2, Qc1
1Q2/3Q/Q3/2Q1 w - - 0 1
";

fn main() -> Result<(), Box<dyn Error>> {
    let formats = [Format::Grid, Format::Pairs, Format::Json];
    for (found, format) in Reader::new().positions(BOARDS.as_bytes()).zip(formats) {
        let found = found?;
        println!("line {}, from {} to {format}:", found.line, found.format);
        Writer::new(format).write_position(io::stdout(), &found.item)?;
    }
    Ok(())
}
