//! The stretches of data in a line of words.

use super::marks::Mark;
use super::vocabulary::{is_among, is_answer_field, is_board_field, is_constraint};
use super::words::{
    Numbers, OPENERS, group, is_digits, is_fen, is_prose, is_word, number, offset, square, tokens, words,
};

/// An unclosed bracket is searched to the end of the line, so only so many that hold no data are tried.
const TRIES: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Numbers,
    Names,
    Marks,
    Pairs,
    Fen,
    /// One pair of brackets around anything but a pair.
    Brackets,
    /// The 8 of `n = 8`.
    Size,
}

pub(super) struct Phrase<'a> {
    pub(super) kind: Kind,
    pub(super) text: &'a str,
    /// How many numbers, squares or words it has.
    pub(super) count: usize,
    /// The rest of its sentence.
    pub(super) before: &'a str,
    pub(super) after: &'a str,
}

/// Neighbours of one kind make one phrase, if only separators stand between them.
pub(super) fn phrases(text: &str) -> Vec<Phrase<'_>> {
    let mut all: Vec<Phrase<'_>> = Vec::new();
    for sentence in sentences(text) {
        let (mut rest, mut is_joined, mut tries) = (sentence, false, 0);
        while let Some(token) = tokens(rest).next() {
            let (before, from) = sentence.split_at(offset(sentence, token));
            let last = all.last_mut().filter(|_| is_joined);
            let (kind, part) = match token.starts_with(OPENERS) && tries < TRIES {
                true => brackets(from).unwrap_or((None, token)),
                false => word(token, before, from, last.as_ref().map_or(0, |last| last.count)),
            };
            tries += usize::from(token.starts_with(OPENERS) && kind.is_none());
            rest = &from[part.len()..];
            is_joined = kind.is_some() || last.as_ref().is_some_and(|last| joins(token, last, rest));
            match (kind, last) {
                (Some(kind), Some(last)) if last.kind == kind && kind != Kind::Brackets => {
                    last.text = &sentence[last.before.len()..sentence.len() - rest.len()];
                    (last.count, last.after) = (last.count + 1, rest);
                }
                (Some(kind), _) => {
                    let count = if kind == Kind::Brackets { words(part).count() } else { 1 };
                    all.push(Phrase { kind, text: part, count, before, after: rest });
                }
                (None, _) => {}
            }
        }
    }
    all
}

fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let is_end = |&(at, _): &(usize, &str)| {
        at > 3 && text[at + 2..].starts_with(char::is_uppercase) && !text.contains('{')
    };
    let ends = text.match_indices(". ").filter(is_end).map(|(at, _)| at + 2).chain([text.len()]);
    ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end)..end]))
}

/// Whether the token may stand between two entries: a separator, the `at` of `at(1, 2)`, or a last `and`.
fn joins(token: &str, last: &Phrase<'_>, rest: &str) -> bool {
    let entry = if last.kind == Kind::Pairs { 2 } else { 1 };
    let is_last_and = || {
        last.text.contains(", ")
            && words(rest).nth(entry).is_none_or(|word| number(word).is_none() && square(word).is_none())
    };
    is_among(token, ", ; | \t / \" '")
        || last.kind == Kind::Pairs && is_word(token) && rest.starts_with('(')
        || token == "and" && is_last_and()
}

/// What the text starts with, and how much of it that is. `run` is how many entries stand just before it.
fn word<'a>(token: &'a str, before: &str, from: &'a str, run: usize) -> (Option<Kind>, &'a str) {
    let is_start =
        is_word(token) && !before.ends_with('/') && !before.trim_end_matches(':').ends_with(char::is_numeric);
    let chunk =
        from.split([' ', ',', ';', '\t', '"', '\'', ']']).next().filter(|_| is_start).unwrap_or(token);
    let is_label = from[token.len()..].starts_with([':', ')']) && run < 3
        || token.ends_with('.') && before.trim().is_empty();
    match number(token) {
        _ if is_fen(chunk) => (Some(Kind::Fen), chunk),
        // A time of day.
        _ if chunk.split(':').count() == 3 && chunk.split([':', '.']).all(is_digits) => (None, chunk),
        Some(_) if is_size(before) => (Some(Kind::Size), token),
        Some(_) => ((!is_label).then_some(Kind::Numbers), token),
        None if square(token).is_some() => (Some(Kind::Names), token),
        None => (token.chars().all(|c| Mark::of(c).is_some()).then_some(Kind::Marks), token),
    }
}

/// Whether the text ends with `n =` or `board size:`.
fn is_size(before: &str) -> bool {
    let name = before.trim_end().strip_suffix(['=', ':']).unwrap_or("").trim_end();
    let mut last = name.rsplit([' ', '(', ',', '[']);
    last.next().is_some_and(|word| {
        is_among(word, "n")
            || is_among(word, "size") && last.next().is_some_and(|word| is_among(word, "board"))
    })
}

/// The brackets that the text starts with, unless they hold words that are to be looked into.
fn brackets(from: &str) -> Option<(Option<Kind>, &str)> {
    let Some(text) = group(from) else {
        return (from.starts_with('[') && words(from).all(is_digits)).then_some((Some(Kind::Brackets), from));
    };
    let (count, prose) = (words(text).count(), words(text).filter(|word| is_prose(word)).count());
    if text.starts_with('{') && text.contains(':') && prose > 0 {
        return Some((
            words(text)
                .any(|word| is_board_field(word) || is_answer_field(word) || is_constraint(word))
                .then_some(Kind::Brackets),
            text,
        ));
    }
    // `array2d(1..4, 1..4, [...])`
    let is_call = !text.starts_with('[')
        && text.contains('[')
        && (!text[1..].trim_start().starts_with('[') || text.contains('='));
    let is_pair = Numbers::of(text).is_some_and(|numbers| numbers.values.len() == 2) && !text.contains('/');
    let has_fen = text.contains('/') && text.contains(['Q', 'q']);
    let is_data = !is_call && !has_fen && (prose == 0 || text.starts_with('[') && 2 * prose < count);
    is_data.then_some((Some(if is_pair { Kind::Pairs } else { Kind::Brackets }), text))
}
