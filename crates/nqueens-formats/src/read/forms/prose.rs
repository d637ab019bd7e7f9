//! Words, and any board among them. The words are taken off, and the forms are tried on what is left.
//!
//! What could be a board is read if its ends are clear, and refused if they are not. What only might be one is
//! reported as skipped. This form takes any line, so it comes last.

use crate::read::draft::Draft;
use crate::read::error::{malformed, past_limit, quoted};
use crate::read::known::Known;
use crate::read::lines::{Input, Line};
use crate::read::phrases::{Kind, Phrase, phrases};
use crate::read::piece::{Piece, Taken, refuse};
use crate::read::vocabulary::{Title, is_among, is_measure};
use crate::read::words::{is_digits, is_missing, is_prose, number, offset, square, stray, words};

const MAX_LINE: usize = 1 << 26;

pub(super) fn read(lines: &mut Input<'_>, known: &Known) -> Taken {
    let line = lines.take()?;
    if line.text.len() > MAX_LINE {
        return refuse(past_limit(line.number, "this line of text is past the limit of 64 MiB"));
    }
    // Markdown's emphasis says nothing.
    let text = line.text.replace("**", "  ").replace('`', " ");
    let all = phrases(&text);
    let mut pieces = vec![Piece::Title(Title::of(&text), line.number)];
    let is_board = |phrase: &&Phrase<'_>| phrase.could_be_board(&text, known);
    let mut boards: Vec<&Phrase<'_>> = all.iter().filter(is_board).collect();
    // Beside a board in brackets, loose numbers are a remark on it.
    if boards.iter().any(|phrase| phrase.kind == Kind::Brackets) {
        pieces.extend(
            boards.iter().any(|phrase| phrase.kind != Kind::Brackets).then_some(Piece::Skipped(line.number)),
        );
        boards.retain(|phrase| phrase.kind == Kind::Brackets);
    }
    pieces.extend(
        all.iter()
            .filter(|phrase| {
                phrase.kind == Kind::Size && !boards.is_empty()
                    || phrase.kind == Kind::Size && text.trim_end().ends_with(phrase.text)
            })
            .filter_map(|size| Some(Piece::Size(number(size.text)?, line.number))),
    );
    let is_clear = |phrase: &Phrase<'_>| {
        phrase.text.len() < line.text.trim().len() && has_clear_ends(&text, phrase, known)
    };
    match boards[..] {
        [] => pieces.extend(without_board(&text, &line, &all, lines, known)),
        [board] if is_clear(board) => lines.retry(&line, board.text),
        _ if boards.iter().all(|board| board.kind == Kind::Brackets && is_clear(board)) => {
            boards.iter().rev().for_each(|board| lines.retry_apart(&line, [(line.number, board.text.to_owned())].into_iter()));
        }
        [first, ..] if first.kind == Kind::Numbers && !known.wants_puzzles() && (first.count < 4 || known.likely_size().is_some_and(|n| boards.iter().all(|board| board.count.abs_diff(n) > 1))) => {
            pieces.push(Piece::Skipped(line.number));
        }
        [first, ..] => pieces.push(Piece::Error(match text.split([',', ';', ' ']).find(|cell| is_missing(cell)) {
            Some(cell) => stray(line.number, cell),
            None => {
                let what = if known.wants_puzzles() { "part of the puzzle" } else { "a board" };
                let cause = format!("{} may be {what}, and other text is mixed with it. Give it a line of its own, or start a remark with //", quoted(first.text));
                malformed(line.number, cause)
            }
        })),
    }
    Some(pieces)
}

/// Whether words set the phrase off so clearly that none of them can be a damaged entry of it.
fn has_clear_ends(text: &str, phrase: &Phrase<'_>, known: &Known) -> bool {
    let (before, after) = phrase.sides(text);
    let is_value = |word: &&str| {
        word.trim_matches(['-', '.']).starts_with(|c: char| c.is_ascii_digit()) || square(word).is_some()
    };
    let is_labelled = before.trim_end().ends_with([':', '=', ')'])
        || crate::read::words::item(text).starts_with(phrase.text);
    let starts = is_labelled
        || words(before).last().is_none_or(|word| {
            word.starts_with(char::is_alphabetic) && !is_value(&word)
                || !word.contains(char::is_alphanumeric) && word != "?"
        }) && 2 * words(before).filter(is_value).count()
            <= words(before).filter(|word| is_prose(word)).count();
    let rest: Vec<&str> =
        words(after).filter(|word| word.contains(|c: char| c.is_alphanumeric() || c == '?')).collect();
    let is_set_off = after.trim_start().starts_with([':', '(', ')']) || phrase.text.ends_with('.');
    let is_sized = known.likely_size() == Some(phrase.count) && !before.trim().is_empty();
    let ends =
        rest.is_empty() || is_set_off || (rest.len() >= 2 || is_sized) && !rest.iter().take(2).any(is_value);
    match phrase.kind {
        Kind::Brackets => true,
        Kind::Pairs => !after.contains('(') || !known.wants_puzzles(),
        Kind::Fen | Kind::Marks => is_labelled && rest.is_empty(),
        _ if phrase.count < 4 => {
            starts
                && rest.is_empty()
                && (is_labelled || phrase.kind == Kind::Names || words(before).count() <= 2)
        }
        _ => {
            starts
                && ends
                && !before.split([',', ';', ' ']).chain(after.split([',', ';', ' '])).any(is_missing)
        }
    }
}

/// A list without separators such as `Bob: 3124`, or a note for what might be a board.
fn without_board(
    text: &str,
    line: &Line,
    phrases: &[Phrase<'_>],
    lines: &mut Input<'_>,
    known: &Known,
) -> Option<Piece> {
    let all: Vec<&str> = words(text).map(|word| word.trim_end_matches('.')).collect();
    let measure = all.iter().position(|word| is_measure(word));
    let skipped = Some(Piece::Skipped(line.number));
    let size = known
        .likely_size()
        .or_else(|| lines.peek(0)?.numbers.as_ref().map(|next| next.values.len()).filter(|&count| count > 2));
    for (at, word) in
        all.iter().enumerate().filter(|(_, word)| (4..=10).contains(&word.len()) && is_digits(word))
    {
        let (n, (before, after)) = (word.len(), text.split_at(offset(text, word)));
        let digits: Vec<u32> = word.chars().filter_map(|digit| digit.to_digit(10)).collect();
        let fits = digits.iter().all(|&digit| digit as usize <= n);
        let has_colon = before.trim_end().ends_with([':', '=']);
        let is_labelled = (has_colon || before.trim_end_matches([' ', '"']).ends_with([',', ';', '\t', '|']))
            && !words(after).skip(1).any(is_digits);
        let is_beside = |at: usize, names| all.get(at).is_some_and(|word| is_among(word, names));
        // `Solution 1234`, `1024 queens` and `Spring 2024` are titles.
        let is_title = !has_colon
            && (is_beside(at.wrapping_sub(1), "solution board no number #") && n < 8
                || n == 4 && matches!(digits[..2], [1, 9] | [2, 0]) && size != Some(4)
                || n == 4 && word.starts_with("202"))
            || is_beside(at + 1, "queens");
        if is_title || measure.is_some_and(|word| word <= at + 1) {
            continue;
        }
        let is_alone = all.iter().filter(|word| is_digits(word)).count() == 1 && at > 0;
        let is_board = match size {
            Some(size) => size == n && (is_labelled || is_alone),
            None => fits && (is_labelled || is_alone && n >= 8),
        };
        if is_board {
            return Some(Piece::Board(Draft::list(line.number, digits)));
        }
        if is_labelled || fits {
            return skipped;
        }
    }
    let is_entry = |word: &str| word.parse::<i8>().is_ok();
    let is_joined = |word: &&str| word.split('-').count() >= 4 && word.split('-').all(is_entry);
    let is_scattered = measure.is_none() && all.iter().filter(|word| is_entry(word)).count() >= 4;
    let is_part = |phrase: &Phrase<'_>| match phrase.kind {
        Kind::Names | Kind::Pairs => phrase.count >= 2,
        Kind::Numbers | Kind::Brackets => {
            measure.is_none() && (phrase.count >= 4 || known.wants_puzzles() && phrase.count >= 2)
        }
        _ => false,
    };
    skipped.filter(|_| is_scattered || all.iter().any(is_joined) || phrases.iter().any(is_part))
}
