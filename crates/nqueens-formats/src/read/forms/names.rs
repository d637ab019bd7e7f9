//! Squares by their names on a chess diagram: `b4 d3 a2 c1`, `Qb4, Qd3`, or one to a line.

use crate::Format;
use crate::read::draft::{Draft, Queens};
use crate::read::known::Known;
use crate::read::lines::{Input, Line};
use crate::read::piece::{Piece, Taken};
use crate::read::squares::gather;
use crate::read::vocabulary::Title;
use crate::read::words::{OPENERS, inside, is_prose, item, square, words};

pub(super) fn read(lines: &mut Input<'_>, known: &Known) -> Taken {
    let first = lines.peek(0)?;
    let (head, _) = squares(&first)?;
    // A word such as `z3` or `board1` by itself is a title, though it could name a square of a large board.
    let is_alone = head.len() == 2 && lines.peek(1).is_none_or(|next| squares(&next).is_none());
    if is_alone
        && head[1] as usize
            > known.size().unwrap_or(if known.seen.is_some() || lines.peek(1).is_some() { 1 } else { 26 })
    {
        (known.size().is_some() && head[1] <= 26).then_some(())?;
    }
    let mut pieces = Vec::new();
    let all = gather(lines, known, |line| {
        let (all, remark) = squares(line)?;
        pieces.extend((!remark.is_empty()).then(|| Piece::Title(Title::of(remark), line.number)));
        Some(all)
    })?;
    pieces.push(all.map(|all| Draft::new(first.number, Format::Algebraic, Queens::Names(all))).into());
    Some(pieces)
}

/// The squares, and a remark after them: `c3 (given)`, `c3: given`.
fn squares(line: &Line) -> Option<(Vec<u32>, &str)> {
    let text = line.numbers.is_none().then(|| inside(&line.text).unwrap_or(item(&line.text)))?;
    square(words(text).next()?)?;
    let (names, remark) = text.split_at(text.find(['(', ':']).unwrap_or(text.len()));
    (!names.contains(OPENERS)
        && !names.contains('=')
        && words(remark)
            .all(|word| is_prose(word) || word.len() == 1 && word != "0" && word.parse::<u8>().is_err()))
    .then_some(())?;
    let all: Vec<[u32; 2]> =
        words(names).map(|word| square(word).map(<[u32; 2]>::from)).collect::<Option<_>>()?;
    (!all.is_empty()).then(|| (all.into_flattened(), remark))
}
