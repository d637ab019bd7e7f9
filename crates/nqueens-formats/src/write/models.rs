//! Puzzles for general solvers: Essence′ parameters, MiniZinc data and DIMACS.

use std::io::{self, Write};

use nqueens_board::{Puzzle, Row, Square};

use super::scene::{Scene, in_row, numbered};
use super::sink::Sink;
use crate::csplib;

/// Whether the puzzle has more than one kind of constraint. CSPLib has a model for each kind alone.
pub(super) fn is_mixed(puzzle: &Puzzle) -> bool {
    let kinds = [puzzle.placed().len(), puzzle.blocked().len(), puzzle.excluded().len()];
    kinds.iter().filter(|&&count| count > 0).count() > 1
}

/// Which squares of a row may hold a queen. A given closes the rest of her row, so two close all of it.
fn open_in(row: Row, puzzle: &Puzzle, scene: &Scene<'_>) -> Vec<bool> {
    let givens = in_row(puzzle.placed(), row);
    let mut open = vec![givens.is_empty(); puzzle.size().as_usize()];
    if let [given] = givens {
        open[given.column.as_usize()] = true;
    }
    scene.closed_in(row).for_each(|column| open[column] = false);
    open
}

pub(super) fn param(sink: &mut Sink<'_>, puzzle: &Puzzle, scene: &Scene<'_>) -> io::Result<()> {
    let n = puzzle.size();
    if is_mixed(puzzle) {
        write!(sink, "letting n = {n}\nletting blocks = ")?;
        let closed = n.rows().flat_map(|row| {
            let squares = (1..).zip(open_in(row, puzzle, scene));
            squares.filter(|(_, open)| !open).map(move |(column, _)| (row.get() + 1, column))
        });
        sink.pairs(closed, *b"[]")?;
    } else if !puzzle.excluded().is_empty() {
        write!(sink, "n = {n}\nnumdiags = {}\ndiags = ", puzzle.excluded().len())?;
        sink.pairs(puzzle.excluded().iter().map(|&diagonal| csplib::pair_of(diagonal, n)), *b"[]")?;
    } else if !puzzle.placed().is_empty() {
        write!(sink, "letting n = {n}\nletting init = ")?;
        sink.pairs(puzzle.placed().iter().map(|&square| numbered(square, 0)), *b"[]")?;
    } else {
        write!(sink, "letting n = {n}\nletting blocks = ")?;
        sink.pairs(puzzle.blocked().iter().map(|&square| numbered(square, 1)), *b"[]")?;
    }
    sink.text("\n")
}

pub(super) fn dzn(sink: &mut Sink<'_>, puzzle: &Puzzle) -> io::Result<()> {
    writeln!(sink, "% Data for queens.mzn. Rows and columns count from 1.\nn = {};", puzzle.size())?;
    for (name, squares) in [("placed", puzzle.placed()), ("blocked", puzzle.blocked())] {
        write!(sink, "{name} = array2d(1..{}, 1..2, [", squares.len())?;
        sink.joined(squares, ", ", |sink, &square| {
            let (row, column) = numbered(square, 1);
            write!(sink, "{row},{column}")
        })?;
        sink.text("]);\n")?;
    }
    let (mut sums, mut differences) = (Vec::new(), Vec::new());
    for diagonal in puzzle.excluded() {
        match *diagonal {
            nqueens_board::Diagonal::Rising(sum) => sums.push(sum + 2),
            nqueens_board::Diagonal::Falling(difference) => differences.push(difference),
        }
    }
    for (name, values) in [("excluded_sums", sums), ("excluded_differences", differences)] {
        write!(sink, "{name} = {{")?;
        sink.joined(values, ", ", |sink, value| write!(sink, "{value}"))?;
        sink.text("};\n")?;
    }
    Ok(())
}

/// A variable for each open square, a clause for each row and column, and one for each attacking pair.
pub(super) fn dimacs(sink: &mut Sink<'_>, puzzle: &Puzzle, scene: &Scene<'_>) -> io::Result<()> {
    let n = puzzle.size().as_usize();
    let mut squares: Vec<Square> = Vec::new();
    // The variables on each row, column, rising diagonal and falling diagonal.
    let mut lines: Vec<Vec<u32>> = vec![Vec::new(); 6 * n];
    for row in puzzle.size().rows() {
        let open = open_in(row, puzzle, scene);
        for column in puzzle.size().columns().filter(|column| open[column.as_usize()]) {
            squares.push(Square::new(row, column));
            let (r, c) = (row.as_usize(), column.as_usize());
            for line in [r, n + c, 2 * n + r + c, 5 * n + r - c] {
                lines[line].push(squares.len() as u32);
            }
        }
    }
    writeln!(sink, "c N-Queens, n = {n}. Rows and columns count from 0.")?;
    for (variable, square) in (1..).zip(&squares) {
        writeln!(sink, "c variable {variable} is a queen on {square}")?;
    }
    let pairs: usize = lines.iter().map(|line| line.len() * line.len().saturating_sub(1) / 2).sum();
    writeln!(sink, "p cnf {} {}", squares.len(), 2 * n + pairs)?;
    for line in &lines[..2 * n] {
        for &variable in line {
            sink.number(variable)?;
            sink.text(" ")?;
        }
        sink.text("0\n")?;
    }
    for line in &lines {
        for (index, &first) in line.iter().enumerate() {
            for &second in &line[index + 1..] {
                sink.text("-")?;
                sink.number(first)?;
                sink.text(" -")?;
                sink.number(second)?;
                sink.text(" 0\n")?;
            }
        }
    }
    Ok(())
}
