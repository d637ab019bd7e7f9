//! Boards and puzzles to and from text.

use std::io::{self, Read};
use std::sync::atomic::{AtomicBool, Ordering};

use nqueens_formats::{Assumption, Entry, Format, Items, Position, Sheet, Writer};
use nqueens_toolkit::Message;
use nqueens_toolkit::grade::{Grader, Text};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::errors::{bad_input, exception, in_words};
use crate::puzzle::Puzzle;
use crate::values::{Packed, unpack};
use crate::worker;

/// The first notes on how a text was read, and how many there are.
pub(crate) type Notes = (Vec<String>, usize);

/// Bytes whose reading ends in an error once Ctrl-C has been pressed.
#[derive(Clone, Copy)]
pub(crate) struct Stoppable<'a>(pub(crate) &'a [u8], pub(crate) &'a AtomicBool);

impl Read for Stoppable<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.load(Ordering::Relaxed) {
            Err(io::Error::other("interrupted"))
        } else {
            self.0.read(buffer)
        }
    }
}

impl Text for Stoppable<'_> {
    fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(*self))
    }
}

pub(crate) fn grader(json: &str) -> PyResult<Grader> {
    serde_json::from_str(json).and_then(serde_json::from_value).map_err(bad_input)
}

/// The notes on how a text was read. Python shows ten of them, and their number.
pub(crate) fn note(notes: &mut Notes, line: u64, assumed: Assumption) {
    notes.1 += 1;
    notes.0.extend((notes.1 <= 10).then(|| in_words(&Message::of_assumption(assumed).at_line(line))));
}

pub(crate) fn push<T>(all: &mut Vec<T>, item: T) -> PyResult<()> {
    all.try_reserve(1).map(|()| all.push(item)).map_err(|_| PyMemoryError::new_err("memory ran out"))
}

#[derive(IntoPyObject)]
pub(crate) enum Item {
    Board(Packed),
    Puzzle(Puzzle),
}

/// Each item with the id of its record as JSON, and the notes on how they were read.
type Contents = (Vec<(Item, Option<String>)>, Notes);

/// `puzzles` is whether the text holds puzzles or boards, if that is known.
#[pyfunction]
pub(crate) fn read(py: Python<'_>, text: &[u8], puzzles: Option<bool>, options: &str) -> PyResult<Contents> {
    let (reader, stop) = (grader(options)?.reader().map_err(exception)?, AtomicBool::new(false));
    let text = Stoppable(text, &stop);
    worker::run(py, 0, &stop, || match puzzles {
        Some(true) => collect(reader.puzzles(text), |puzzle| Ok(Item::Puzzle(Puzzle(puzzle)))),
        Some(false) => collect(reader.positions(text), |queens| {
            queens.into_board().map(|board| Item::Board(Packed(board))).map_err(|error| error.to_string())
        }),
        None => collect(reader.entries(text), |entry| match entry {
            Entry::Position(queens) => board_or_givens(queens).map_err(|error| error.to_string()),
            Entry::Puzzle(puzzle) => Ok(Item::Puzzle(Puzzle(puzzle))),
        }),
    })?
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
        let found = found.map_err(|error| exception(error.into()))?;
        found.assumptions.iter().for_each(|&assumed| note(&mut notes, found.line, assumed));
        let id = items.id().and_then(|id| serde_json::to_string(id).ok());
        push(
            &mut all,
            (item(found.item).map_err(|cause| bad_input(format_args!("line {}: {cause}", found.line)))?, id),
        )?;
    }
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

#[pyfunction]
pub(crate) fn prompt(puzzle: &Puzzle, one_based: bool, may_be_impossible: bool) -> String {
    nqueens_toolkit::prompt(&puzzle.0, one_based, may_be_impossible)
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
