//! A vector as R prints it, with the place of its first entry before each line: `[1] 2 4 1`, `[4] 3`.

use crate::read::form::*;

pub(super) fn read(lines: &mut Input<'_>, _: &Known) -> Taken {
    // `[[1]]` numbers the vectors of a list.
    let start = usize::from(
        lines
            .peek(0)?
            .text
            .strip_prefix("[[")
            .and_then(|rest| rest.strip_suffix("]]"))
            .is_some_and(is_digits),
    );
    let first = lines.peek(start).filter(|line| entries(line, 1).is_some())?.number;
    lines.skip(start);
    let mut columns = lines.take_with(|line| entries(line, 1))?;
    while let Some(more) = lines.take_with(|line| entries(line, columns.len() + 1)) {
        columns.extend(more);
    }
    // R prints a count in the same way.
    if columns.len() > 2 && could_be_columns(&columns) {
        board(Draft::list(first, columns))
    } else {
        skip(first)
    }
}

fn entries(line: &Line, place: usize) -> Option<Vec<u32>> {
    let (index, rest) = line.text.trim_start().strip_prefix('[')?.split_once("] ")?;
    (index.parse() == Ok(place))
        .then(|| Numbers::of(rest))?
        .filter(|rest| rest.bracket.is_none())
        .map(|rest| rest.values)
}
