//! Boards and puzzles to and from text.

use std::fmt::Display;
use std::io::Read;

use encoding_rs_io::DecodeReaderBytes;
use nqueens_formats::{Entry, Format, Items, Position, Reader, Sheet, Size, Writer};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::errors::bad_input;
use crate::puzzle::Puzzle;
use crate::values::{Packed, unpack};

pub(crate) fn decoded(bytes: &[u8]) -> impl Read {
    DecodeReaderBytes::new(bytes)
}

pub(crate) fn note(line: u64, remark: impl Display) -> String {
    format!("line {line}: {remark}")
}

pub(crate) fn skipped(line: u64) -> String {
    note(line, "this was skipped as text, though it might hold a board or a puzzle")
}

#[derive(IntoPyObject)]
pub(crate) enum Item {
    Board(Packed),
    Puzzle(Puzzle),
}

/// Each item with the id of its record as JSON, and the notes on how they were read.
type Contents = (Vec<(Item, Option<String>)>, Vec<String>);

/// `puzzles` is whether the text holds puzzles or boards, if that is known.
#[pyfunction]
pub(crate) fn read(
    py: Python<'_>,
    text: &[u8],
    puzzles: Option<bool>,
    size: Option<u32>,
    one_based: bool,
) -> PyResult<Contents> {
    let (reader, text) =
        (Reader::new().default_size(size.map(Size::new)).one_based(one_based), decoded(text));
    py.detach(|| match puzzles {
        Some(true) => collect(reader.puzzles(text), |puzzle| Ok(Item::Puzzle(Puzzle(puzzle)))),
        Some(false) => collect(reader.positions(text), |queens| {
            queens.into_board().map(|board| Item::Board(Packed(board))).map_err(|error| error.to_string())
        }),
        None => collect(reader.entries(text), |entry| match entry {
            Entry::Position(queens) => board_or_givens(queens).map_err(|error| error.to_string()),
            Entry::Puzzle(puzzle) => Ok(Item::Puzzle(Puzzle(puzzle))),
            _ => Err("this is neither a board nor a puzzle".to_owned()),
        }),
    })
}

fn board_or_givens(queens: Position) -> Result<Item, nqueens_formats::BoardError> {
    Ok(match queens.as_board() {
        Some(_) => Item::Board(Packed(queens.into_board()?)),
        None => Item::Puzzle(Puzzle(nqueens_formats::Puzzle::new(queens.size())?.place(queens.queens())?)),
    })
}

fn collect<T>(mut items: Items<impl Read, T>, item: fn(T) -> Result<Item, String>) -> PyResult<Contents> {
    let (mut all, mut notes) = Contents::default();
    while let Some(found) = items.next() {
        let found = found.map_err(bad_input)?;
        notes.extend(found.assumptions.iter().map(|assumed| note(found.line, assumed)));
        let id = items.record().and_then(|record| record.id()).map(|id| id.json());
        all.push((item(found.item).map_err(|cause| bad_input(note(found.line, cause)))?, id));
    }
    notes.extend(items.skipped_lines().iter().copied().map(skipped));
    Ok((all, notes))
}

/// Writes a board, a puzzle, or a board on its puzzle.
#[pyfunction]
pub(crate) fn write(
    py: Python<'_>,
    board: Option<&[u8]>,
    puzzle: Option<&Puzzle>,
    format: &str,
    one_based: bool,
) -> PyResult<String> {
    let writer = Writer::new(format.parse::<Format>().map_err(bad_input)?).one_based(one_based);
    let (board, mut text) = (board.map(unpack).transpose()?, Vec::new());
    let written = py.detach(|| match (&board, puzzle) {
        (Some(board), Some(puzzle)) => writer.write_board_on(&mut text, board, &puzzle.0),
        (Some(board), None) => writer.write_board(&mut text, board),
        (None, puzzle) => puzzle.map_or(Ok(()), |puzzle| writer.write_puzzle(&mut text, &puzzle.0)),
    });
    written.map_err(bad_input)?;
    String::from_utf8(text).map_err(bad_input)
}

/// A board, a puzzle or a board on its puzzle, and its caption.
type Picture = (Option<PyBackedBytes>, Option<Py<Puzzle>>, String);

/// An SVG of these sections, each under its heading if it has one.
#[pyfunction]
pub(crate) fn sheet(sections: Vec<(Option<String>, Vec<Picture>)>) -> PyResult<String> {
    let (mut sheet, mut text) = (Sheet::new(), Vec::new());
    for (heading, pictures) in sections {
        heading.iter().for_each(|heading| sheet.add_heading(heading));
        for (board, puzzle, caption) in pictures {
            let puzzle = puzzle.as_ref().map(|puzzle| &puzzle.get().0);
            let added = match board {
                Some(board) => sheet.add_board(&unpack(&board)?, puzzle, &caption),
                None => puzzle.map_or(Ok(()), |puzzle| sheet.add_puzzle(puzzle, &caption)),
            };
            added.map_err(bad_input)?;
        }
    }
    sheet.write(&mut text)?;
    String::from_utf8(text).map_err(bad_input)
}
