//! A list to a line, under a heading that numbers the columns, as pandas and R print a frame. An index is dropped.

use crate::read::form::*;

pub(super) fn read(lines: &mut Input<'_>, _: &Known) -> Taken {
    let head = lines.peek(0)?;
    let width = heading(&head.text).filter(|&width| width > 2)?;
    // `0 1 2 3` is also a wrong board. A heading leaves a corner for the index.
    let is_named = head.text.contains(|c: char| c.is_alphabetic() || c == '#') && !head.text.contains(':')
        || head.text.contains("[,");
    (is_named || head.text.starts_with([' ', ',', ';', '\t', '|', '"'])).then_some(())?;
    let is_labelled = head.text.trim_start().starts_with(char::is_alphabetic)
        && head.text.split_whitespace().count() == width + 1;
    let needs_index = !is_named || is_labelled;
    let columns = |line: &Line| {
        let mut values = Numbers::of(item(&line.text)).filter(|row| row.bracket.is_none())?.values;
        let index =
            values.len().checked_sub(width).filter(|&extra| extra == 1 || extra == 0 && !needs_index)?;
        Some(Piece::Board(Draft::list(line.number, values.split_off(index))))
    };
    let start = 1 + usize::from(lines.peek(1)?.is_rule());
    columns(&*lines.peek(start)?)?;
    lines.skip(start);
    Some(std::iter::from_fn(|| lines.take_with(|line| columns(line))).collect())
}
