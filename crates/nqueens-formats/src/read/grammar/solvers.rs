//! Three formats with a syntax of their own: FEN, SAT models and XCSP3 instantiations.

use nqueens_board::Square;

use super::squares::{Form, Squares};
use crate::Format;
use crate::read::draft::{Draft, Queens};
use crate::read::error::{Result, malformed, quoted};
use crate::read::known::Known;

/// The board of a line that has one word of FEN.
pub(super) fn fen(text: &str, line: u64) -> Option<Result<Draft>> {
    let is_rank = |rank: &str| {
        !rank.is_empty() && rank.bytes().all(|byte| byte.is_ascii_digit() || b"QqKkRrBbNnPp".contains(&byte))
    };
    let is_fen = |word: &&str| {
        let ranks = word.split('/').count();
        let is_empty = || word.split('/').all(|rank| rank.parse() == Ok(ranks));
        ranks > 1
            && word.split('/').all(is_rank)
            && (word.contains(['Q', 'q']) && (ranks > 2 || word.len() == text.len())
                || is_empty() && (ranks > 3 || word.len() == text.len()))
    };
    let mut words =
        text.split([' ', '"', '`', ':', ',', '\t']).map(|word| word.trim_end_matches('.')).filter(is_fen);
    let word = words.next()?;
    // After a board there are only FEN's own fields, so more than a few digits are something else.
    if words.next().is_some()
        || text.bytes().filter(u8::is_ascii_digit).count()
            > word.bytes().filter(u8::is_ascii_digit).count() + 5
    {
        return Some(Err(malformed(line, "this line has a FEN and more numbers. Give each board a line")));
    }
    let (size, mut queens) = (word.split('/').count() as u32, Vec::new());
    for (row, rank) in (0..).zip(word.split('/')) {
        let mut column = 0u64;
        for part in rank.split_inclusive(|c: char| c.is_ascii_alphabetic()) {
            let gap = part.trim_end_matches(|c: char| c.is_ascii_alphabetic());
            column += if gap.is_empty() { 0 } else { gap.parse::<u32>().unwrap_or(u32::MAX).into() };
            match &part[gap.len()..] {
                "" => continue,
                "Q" | "q" => queens.push(Square::at(row, column as u32)),
                piece => {
                    return Some(Err(malformed(
                        line,
                        format!("{} in this FEN is not a queen", quoted(piece)),
                    )));
                }
            }
            column += 1;
        }
        if column != u64::from(size) {
            return Some(Err(malformed(
                line,
                format!("{} has {column} squares, and this FEN has {size} ranks", quoted(rank)),
            )));
        }
    }
    Some(Ok(Draft::new(line, Format::Fen, Queens::Drawn { size, queens, blocks: Vec::new() })))
}

/// Adds a line of literals to a SAT model, and says whether its 0 ended the model. They must come in order.
pub(super) fn literals(text: &str, values: &mut Vec<bool>) -> Option<bool> {
    let mut words = text.split_ascii_whitespace().map(str::parse::<i64>);
    let (before, mut has_ended) = (values.len(), false);
    let is_in_order = words.all(|literal| match literal {
        Ok(0) => !std::mem::replace(&mut has_ended, true),
        Ok(literal) if !has_ended && literal.unsigned_abs() == values.len() as u64 + 1 => {
            values.push(literal > 0);
            true
        }
        _ => false,
    });
    if !is_in_order || values.is_empty() {
        values.truncate(before);
        return None;
    }
    Some(has_ended)
}

/// The board of an `<instantiation>`, whose `<list>` says which variable each value belongs to.
pub(super) fn instantiation(text: &str, line: u64, size: Option<usize>, known: &Known) -> Result<Draft> {
    let fault = || malformed(line, "this instantiation's list and values do not make a board");
    let inside = |tag: &str| {
        let (_, rest) = text.split_once(&format!("<{tag}>"))?;
        Some(rest.split_once('<')?.0.split_ascii_whitespace())
    };
    let mut values: Vec<u32> = Vec::new();
    for word in inside("values").ok_or_else(fault)? {
        // `0x4` is four zeros.
        let (value, times) = word.split_once('x').unwrap_or((word, "1"));
        let times =
            times.parse().ok().filter(|&times| values.len() + times <= 64 * text.len()).ok_or_else(fault)?;
        values.extend(std::iter::repeat_n(value.parse::<u32>().map_err(|_| fault())?, times));
    }
    let names: Vec<&str> = inside("list").ok_or_else(fault)?.collect();
    if let [name] = names[..]
        && name.ends_with("[]")
        && !name.contains(|c: char| c.is_ascii_digit())
    {
        let row = super::arrays::Row::new(line, values);
        return match name.ends_with("[][]") {
            true if row.values.len().isqrt().pow(2) == row.values.len() && !row.values.is_empty() => {
                super::grid::flat(line, &row.cells().1, known.wanted)
            }
            true => Err(fault()),
            false => Ok(Draft::list(line, row.values)),
        };
    }
    let (mut squares, mut values) = (Squares::default(), values.into_iter());
    for name in names {
        let (name, indices) =
            name.split_at(name.find(|c: char| c == '[' || c.is_ascii_digit()).ok_or_else(fault)?);
        let span = |text: &str| {
            let (first, last) = text.split_once("..").unwrap_or((text, text));
            Some(first.parse::<u32>().ok()?..=last.parse().ok()?)
        };
        let spans: Option<Vec<_>> = indices.trim_matches(['[', ']']).split("][").map(span).collect();
        match &spans.ok_or_else(fault)?[..] {
            [rows] => {
                for row in rows.clone() {
                    squares.add(name, Form::Value, [row, values.next().ok_or_else(fault)?]);
                }
            }
            [rows, columns] if !columns.is_empty() => {
                for pair in rows.clone().flat_map(|row| columns.clone().map(move |column| [row, column])) {
                    squares.add_truth(name, pair, values.next().ok_or_else(fault)?);
                }
            }
            _ => return Err(fault()),
        }
    }
    let mut drafts = squares.drafts(line, size, known)?;
    drafts.pop().filter(|_| drafts.is_empty() && values.next().is_none()).ok_or_else(fault)
}
