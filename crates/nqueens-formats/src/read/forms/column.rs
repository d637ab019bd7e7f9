//! One number to a line: the entries of a list, lists without separators such as `15863724`, or a size.

use crate::read::draft::Draft;
use crate::read::error::{ambiguous, malformed};
use crate::read::known::Known;
use crate::read::lines::{Gap, Input, Line};
use crate::read::piece::{Piece, Taken, board, nothing, refuse};
use crate::read::words::{inside, is_digits, item, number, stray, words};

pub(super) fn read(lines: &mut Input<'_>, known: &Known) -> Taken {
    let first = lines.peek(0)?;
    let is_bracketed = inside(&first.text).is_some();
    let word = entry(&first).filter(|_| !is_bracketed || first.depth > 0 && lines.peek(1).is_some())?;
    (number(word).is_some() || is_digit_list(word)).then_some(())?;

    // The lines are kept for as long as most of them could be lists of digits.
    let (mut columns, mut kept, mut long, mut largest) = (Vec::new(), Vec::new(), 0, 0);
    loop {
        let mut has_gap = false;
        while lines
            .take_with(|line| (line.is_rule() && line.text.contains(['-', ','])).then_some(()))
            .is_some()
        {
            has_gap = true;
        }
        // An empty line ends a list that is whole, and is a slip in one that is not.
        let is_whole = columns.len() >= 4 && largest as usize <= columns.len()
            || columns.len() > 1 && known.size() == Some(columns.len());
        let goes_on = |line: &Line| {
            entry(line).is_some()
                && inside(&line.text).is_some() == is_bracketed
                && !(is_whole && (has_gap || line.gap == Gap::Blank))
        };
        let Some(line) = lines.take_with(|line| goes_on(line).then(|| line.clone())) else { break };
        let (word, before) = (entry(&line)?, columns.len());
        let Some(value) = number(word).or(is_digit_list(word).then_some(u32::MAX)) else {
            while lines.take_with(|line| entry(line).map(drop)).is_some() {}
            return refuse(stray(line.number, word));
        };
        columns.push(value);
        long += usize::from(
            is_digit_list(word)
                && (before < 1000 || digits(word).iter().all(|&digit| digit as usize <= word.len())),
        );
        if before == kept.len()
            && (before < 1000
                || 10 * long > 9 * before
                    && value as usize > before
                    && word.len() == entry(&first)?.len()
                    && before < 1 << 16)
        {
            kept.push(line);
        } else {
            lines.take_numbers(&mut columns);
        }
        largest = columns[before..].iter().copied().fold(largest, u32::max);
    }

    if kept.len() == columns.len() && 2 * long >= kept.len() && largest as usize > kept.len() {
        let is_alone = kept.len() == 1;
        let next = lines.peek(0).and_then(|next| Some(next.numbers.as_ref()?.values.len()));
        if !is_alone
            || next != Some(largest as usize)
                && known.format.is_none_or(|format| format == crate::Format::List)
        {
            return Some(
                kept.iter()
                    .filter_map(|line| {
                        Some(digit_list(entry(line)?, line.number, is_alone, known.likely_size().or(next)))
                    })
                    .collect(),
            );
        }
    }
    let [value] = columns[..] else { return board(Draft::list(first.number, columns)) };
    let is_followed = lines.peek(0).is_some_and(|next| {
        !next.text.contains(|c: char| c.is_lowercase() && c != 'q' && c != 'x' && c != 'o')
            || words(&next.text).all(|word| !crate::read::words::is_prose(word))
    });
    match value {
        2.. if is_followed => Some(vec![Piece::Size(value, first.number)]),
        // A judge's input ends with 0, and pandas heads its one column so.
        0 if known.format.is_none() && (is_followed || known.seen.is_some_and(|n| n > 1)) => nothing(),
        _ if known.seen.is_some_and(|n| n > 1) || value > 1 && lines.peek(0).is_some() => {
            Some(vec![Piece::Skipped(first.number)])
        }
        0 if known.format.is_none() => {
            refuse(ambiguous(first.number, "a lone 0 could be the list [0], or a matrix with no queen"))
        }
        0 | 1 => board(Draft::list(first.number, columns)),
        _ => refuse(malformed(first.number, format!("the number {value} stands alone, and is not a board"))),
    }
}

/// The line's one word, if it is any kind of number.
fn entry(line: &Line) -> Option<&str> {
    line.numbers.as_ref().is_none_or(|numbers| numbers.values.len() == 1).then_some(())?;
    let mut words = words(if line.text.contains(':') { &line.text } else { item(&line.text) });
    let word = words.next().filter(|word| word.parse::<f64>().is_ok())?;
    words.next().is_none().then_some(word)
}

fn is_digit_list(word: &str) -> bool {
    (4..=10).contains(&word.len()) && is_digits(word)
}

fn digits(word: &str) -> Vec<u32> {
    word.chars().filter_map(|digit| digit.to_digit(10)).collect()
}

/// By itself, beside boards of another size, such a number is a count.
fn digit_list(word: &str, line: u64, is_alone: bool, size: Option<usize>) -> Piece {
    let is_count = word.len() < 4 || is_alone && size.is_some_and(|n| n != word.len());
    if is_count { Piece::Skipped(line) } else { Piece::Board(Draft::list(line, digits(word))) }
}
