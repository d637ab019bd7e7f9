//! Squares by their names on a chess diagram: `b4 d3 a2 c1`, `Qb4, Qd3`, or one to a line.

use crate::read::form::*;
use crate::read::squares::gather;

pub(super) fn read(lines: &mut Input<'_>, known: &Known) -> Taken {
    let first = lines.peek(0)?;
    let (head, _) = squares(&first)?;
    let mut pieces = Vec::new();
    let all = gather(lines, known, |line| {
        let (all, remark) = squares(line)?;
        pieces.extend((!remark.is_empty()).then(|| Piece::Title(Title::of(remark), line.number)));
        Some(all)
    })?;
    // A word such as `z3` or `board1` by itself is a title, though it could name a square of a large board.
    let is_far = |all: &[u32]| range(all).1 as usize > known.size().unwrap_or(0).max(12).max(2 * all.len());
    pieces.push(match all {
        Ok(all)
            if head.len() == 2 && known.stated.is_none_or(|(_, at)| at != first.number) && is_far(&all) =>
        {
            Piece::Skipped(first.number)
        }
        all => all.map(|all| Draft::new(first.number, Format::Algebraic, Queens::Names(all))).into(),
    });
    Some(pieces)
}

/// The squares, and a remark after them: `c3 (given)`, `c3: given`.
fn squares(line: &Line) -> Option<(Vec<u32>, &str)> {
    let text = line.numbers.is_none().then(|| inside(&line.text).unwrap_or(item(&line.text)))?;
    square(words(text).next()?)?;
    // In `Q1: b4`, the first word numbers the queen.
    let is_numbered = |(queen, name): &(&str, &str)| {
        queen.trim().strip_prefix(['Q', 'q']).is_some_and(is_digits) && square(name.trim()).is_some()
    };
    let text = text.split_once([':', '=']).filter(is_numbered).map_or(text, |(_, name)| name);
    let (names, remark) = text.split_at(text.find(['(', ':']).unwrap_or(text.len()));
    (!names.contains(['[', '{', '=']) && !remark.contains(char::is_numeric)).then_some(())?;
    let all: Vec<[u32; 2]> =
        words(names).map(|word| square(word).map(<[u32; 2]>::from)).collect::<Option<_>>()?;
    (!all.is_empty()).then(|| (all.into_flattened(), remark))
}
