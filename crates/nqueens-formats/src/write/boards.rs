//! The text formats of a board.

use std::io;

use nqueens_board::{Board, Puzzle};

use super::Writer;
use super::scene::{Scene, numbered};
use super::sink::Sink;
use crate::csplib;
use crate::names::spell_column;

pub(super) fn list(sink: &mut Sink<'_>, board: &Board, base: u32) -> io::Result<()> {
    sink.list(board.columns(), base)?;
    sink.text("\n")
}

pub(super) fn grid(sink: &mut Sink<'_>, scene: &Scene<'_>, [empty, queen, block]: [u8; 3]) -> io::Result<()> {
    let mut blank = [empty, b' '].repeat(scene.size().as_usize());
    blank.pop();
    blank.push(b'\n');
    let mut line = blank.clone();
    let mut queens = scene.queens().peekable();
    for row in scene.size().rows() {
        line.copy_from_slice(&blank);
        scene.closed_in(row).for_each(|column| line[2 * column] = block);
        while let Some(square) = queens.next_if(|square| square.row == row) {
            line[2 * square.column.as_usize()] = queen;
        }
        sink.text(&line)?;
    }
    Ok(())
}

/// Only one queen in each row shows the size.
fn size_if_hidden(sink: &mut Sink<'_>, scene: &Scene<'_>) -> io::Result<()> {
    if scene.board().is_none() {
        sink.text("n = ")?;
        sink.number(scene.size().get())?;
        sink.text(": ")?;
    }
    Ok(())
}

pub(super) fn pairs(sink: &mut Sink<'_>, scene: &Scene<'_>, base: u32) -> io::Result<()> {
    size_if_hidden(sink, scene)?;
    sink.pairs(scene.queens().map(|queen| numbered(queen, base)), *b"()")?;
    sink.text("\n")
}

pub(super) fn algebraic(sink: &mut Sink<'_>, scene: &Scene<'_>) -> io::Result<()> {
    size_if_hidden(sink, scene)?;
    if scene.queens().next().is_none() {
        return sink.text("[]\n");
    }
    sink.joined(scene.queens(), " ", |sink, queen| {
        sink.text(spell_column(queen.column.get(), &mut [0; 7]))?;
        sink.number(scene.size().get() - queen.row.get())
    })?;
    sink.text("\n")
}

pub(super) fn fen(sink: &mut Sink<'_>, scene: &Scene<'_>) -> io::Result<()> {
    let gap = |sink: &mut Sink<'_>, squares: u32| if squares > 0 { sink.number(squares) } else { Ok(()) };
    let mut queens = scene.queens().peekable();
    sink.joined(scene.size().rows(), "/", |sink, row| {
        let mut written = 0;
        while let Some(queen) = queens.next_if(|queen| queen.row == row) {
            gap(sink, queen.column.get() - written)?;
            sink.text("Q")?;
            written = queen.column.get() + 1;
        }
        gap(sink, scene.size().get() - written)
    })?;
    sink.text("\n")
}

pub(super) fn json(sink: &mut Sink<'_>, scene: &Scene<'_>, writer: &Writer) -> io::Result<()> {
    sink.text("{\"n\": ")?;
    sink.number(scene.size().get())?;
    if let Some(board) = scene.board() {
        sink.text(", \"columns\": ")?;
        sink.list(board.columns(), writer.base)?;
    } else {
        sink.text(", \"queens\": ")?;
        sink.pairs(scene.queens().map(|queen| numbered(queen, writer.base)), *b"[]")?;
    }
    end_object(sink, writer, scene.board().is_some())
}

pub(super) fn json_puzzle(sink: &mut Sink<'_>, puzzle: &Puzzle, writer: &Writer) -> io::Result<()> {
    sink.text("{\"n\": ")?;
    sink.number(puzzle.size().get())?;
    for (key, squares) in [(", \"placed\": ", puzzle.placed()), (", \"blocked\": ", puzzle.blocked())] {
        sink.text(key)?;
        sink.pairs(squares.iter().map(|&square| numbered(square, writer.base)), *b"[]")?;
    }
    if !puzzle.excluded().is_empty() {
        sink.text(", \"diags\": ")?;
        sink.pairs(puzzle.excluded().iter().map(|&line| csplib::pair_of(line, puzzle.size())), *b"[]")?;
    }
    end_object(sink, writer, false)
}

fn end_object(sink: &mut Sink<'_>, writer: &Writer, is_list: bool) -> io::Result<()> {
    match writer.base {
        1 => sink.text(", \"one_based\": true")?,
        // A solution's list shows its own base.
        _ if is_list => {}
        _ => sink.text(", \"one_based\": false")?,
    }
    sink.text(&writer.fields)?;
    sink.text("}\n")
}
