//! A vector as R prints it, with the place of its first entry before each line: `[1] 2 4 1`, `[4] 3`.

use crate::read::draft::Draft;
use crate::read::known::Known;
use crate::read::lines::{Input, Line};
use crate::read::piece::{Piece, Taken};
use crate::read::words::{Numbers, could_be_columns};

pub(super) fn read(lines: &mut Input<'_>, _: &Known) -> Taken {
    let first = lines.peek(0)?.number;
    let mut columns = lines.take_with(|line| entries(line, 1))?;
    while let Some(more) = lines.take_with(|line| entries(line, columns.len() + 1)) {
        columns.extend(more);
    }
    // R prints a count in the same way.
    let is_board = columns.len() > 2 && could_be_columns(&columns);
    Some(vec![if is_board { Piece::Board(Draft::list(first, columns)) } else { Piece::Skipped(first) }])
}

fn entries(line: &Line, place: usize) -> Option<Vec<u32>> {
    let (index, rest) = line.text.trim_start().strip_prefix('[')?.split_once("] ")?;
    (index.parse() == Ok(place))
        .then(|| Numbers::of(rest))?
        .filter(|rest| rest.bracket.is_none())
        .map(|rest| rest.values)
}
