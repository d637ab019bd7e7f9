//! The stretches of data in a line of words.

use super::known::Known;
use super::marks::Mark;
use super::vocabulary::{is_among, is_answer_field, is_board_field, is_measure};
use super::words::{
    Numbers, OPENERS, could_be_columns, group, is_digits, is_fen, is_prose, is_word, number, offset, square,
    tokens, words,
};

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
}

/// Neighbours of one kind make one phrase, if only separators stand between them.
pub(super) fn phrases(text: &str) -> Vec<Phrase<'_>> {
    let (mut all, mut rest, mut is_joined): (Vec<Phrase<'_>>, &str, bool) = (Vec::new(), text, false);
    // An unclosed bracket is searched to the end of the line, so only so many are tried.
    let mut tries = 64;
    while let Some(token) = tokens(rest).next() {
        let start = offset(text, token);
        let (before, from) = text.split_at(start);
        let brackets = (token.starts_with(OPENERS) && tries > 0).then(|| group(from)).flatten();
        let held = brackets.and_then(kind_of_brackets);
        tries -= i64::from(token.starts_with(OPENERS) && held.is_none());
        let chunk = from
            .split([' ', ',', ';', '\t', '"', ']'])
            .next()
            .filter(|_| is_word(token) && !before.ends_with(['/', ':']) || before.ends_with(": "))
            .unwrap_or(token);
        let (kind, part) = match brackets {
            Some(brackets) if held.is_some() => (held, brackets),
            Some(object) if object.starts_with('{') && object.contains(':') => (None, object),
            None if token == "[" && words(from).all(|word| number(word).is_some()) && tries > 0 => {
                (Some(Kind::Brackets), from)
            }
            _ if is_fen(chunk) => (
                Some(Kind::Fen),
                from.split([',', ';', '"'])
                    .next()
                    .filter(|all| all[chunk.len()..].starts_with(" w"))
                    .unwrap_or(chunk),
            ),
            // A time of day, or a date.
            _ if chunk.split(':').count() == 3 && chunk.split([':', '.']).all(is_digits) => (None, chunk),
            _ if number(token).is_some() && is_size(before) => (Some(Kind::Size), token),
            _ if number(token).is_some()
                && from[token.len()..].starts_with([':', ')'])
                && all.last().is_none_or(|last| !is_joined || last.count < 3) =>
            {
                (None, token)
            }
            _ if token.ends_with('.') && is_digits(&token[..token.len() - 1]) && before.trim().is_empty() => {
                (None, token)
            }
            _ if number(token).is_some() => (Some(Kind::Numbers), token),
            _ if square(token).is_some() => (Some(Kind::Names), token),
            _ if is_word(token) && token.chars().all(|c| Mark::of(c).is_some()) => (Some(Kind::Marks), token),
            _ => (None, token),
        };
        rest = &from[part.len()..];
        match (kind, all.last_mut()) {
            (Some(kind), Some(last)) if is_joined && last.kind == kind && kind != Kind::Brackets => {
                (last.text, last.count) =
                    (&text[offset(text, last.text)..start + part.len()], last.count + 1);
            }
            (Some(kind), _) => all.push(Phrase {
                kind,
                text: part,
                count: if kind == Kind::Brackets { words(part).count() } else { 1 },
            }),
            (None, _) => {}
        }
        let is_functor = is_word(token)
            && rest.starts_with('(')
            && all.last().is_some_and(|last| last.kind == Kind::Pairs);
        let ends_sentence = part.ends_with('.') && rest.trim_start().starts_with(char::is_alphabetic);
        is_joined = kind.is_some() && !ends_sentence
            || is_joined && (is_functor || [",", ";", "|", "\t", "/", "\"", "'"].contains(&token));
    }
    all
}

/// Whether the text ends with `n =` or `size:`.
fn is_size(before: &str) -> bool {
    let name = before.trim_end().strip_suffix(['=', ':']).map(str::trim_end);
    let mut last = name.into_iter().flat_map(|name| name.rsplit([' ', '(', ',', '[']));
    last.next().is_some_and(|word| {
        is_among(word, "n")
            || is_among(word, "size") && last.next().is_some_and(|word| is_among(word, "board"))
    })
}

/// What brackets hold, unless it is words.
fn kind_of_brackets(text: &str) -> Option<Kind> {
    if text.starts_with('{')
        && text.contains(':')
        && words(text).any(|word| is_board_field(word) || is_answer_field(word))
    {
        return Some(Kind::Brackets);
    }
    let (count, prose) = (words(text).count(), words(text).filter(|word| is_prose(word)).count());
    // `array2d(1..4, 1..4, [...])` and `\boxed{[...]}` are looked into.
    let is_call = !text.starts_with('[')
        && text[1..].contains('[')
        && (text.contains("..") && !text.contains(['"', '\''])
            || !text[1..].trim_start().starts_with('[')
            || text.contains('='));
    match Numbers::of(text) {
        Some(numbers) if numbers.values.len() == 2 && !text.contains('/') => Some(Kind::Pairs),
        _ => {
            (!is_call && (prose == 0 || text.starts_with('[') && 2 * prose < count)).then_some(Kind::Brackets)
        }
    }
}

impl Phrase<'_> {
    /// The text before it and after it.
    pub(super) fn sides<'a>(&self, text: &'a str) -> (&'a str, &'a str) {
        let start = offset(text, self.text);
        (&text[..start], &text[start + self.text.len()..])
    }

    /// Whether it has the shape of a board, right or wrong, or of a puzzle's givens.
    pub(super) fn could_be_board(&self, text: &str, known: &Known) -> bool {
        let (before, after) = self.sides(text);
        let is_value = before.trim_end().ends_with([':', '=']) && !after.contains(char::is_alphanumeric);
        let numbers: Vec<u32> = words(self.text).filter_map(number).collect();
        let is_measured =
            || words(before).last().is_some_and(|word| is_measure(word) && !is_board_field(word));
        // `times: 1 2 2 1 3` beside boards of another size.
        if is_value
            && known.likely_size().is_some_and(|n| n != self.count)
            && self.count == numbers.len()
            && words(before).count() == 1
            && is_measured()
        {
            return false;
        }
        let is_near = |word: &str| {
            square(word).is_some_and(|(rank, column)| {
                rank.max(column) as usize <= known.size().unwrap_or(0).max(4 * self.count).max(26)
            })
        };
        match self.kind {
            Kind::Size => false,
            Kind::Fen => self.text.contains(['Q', 'q']),
            Kind::Numbers => {
                self.count >= 3
                    && (could_be_columns(&numbers)
                        || known
                            .size()
                            .is_some_and(|n| self.count > 4 && numbers.iter().all(|&at| at as usize <= n)))
            }
            Kind::Names => {
                (self.count >= 3 || known.wants_puzzles() || is_value && self.count == 2)
                    && (self.count > 26 || words(self.text).any(is_near))
            }
            Kind::Marks => {
                self.text.contains(['Q', '♕', '♛'])
                    && self.text.chars().filter(|&c| Mark::of(c).is_some() && c != ' ').count() >= 4
            }
            Kind::Pairs => {
                self.count >= 3
                    || known.wants_puzzles()
                    || is_value
                        && (self.count == 2
                            || self.text.starts_with('[')
                                && numbers.iter().all(|&at| at <= 2)
                                && !is_measured())
            }
            Kind::Brackets if self.count == 0 => {
                self.text.starts_with('[')
                    && !after.contains(char::is_alphanumeric)
                    && before.ends_with([' ', ':', '='])
                    && !is_measured()
            }
            Kind::Brackets if self.count == 1 && numbers.len() == 1 => {
                is_value && self.text.starts_with('[') && numbers[0] <= 1 && !is_measured()
            }
            Kind::Brackets => {
                let is_nested = self.text[1..].contains(OPENERS)
                    || self.text.starts_with('{') && self.text.contains(':')
                    || self.text.contains('=');
                let is_list = numbers.len() >= 3
                    && numbers.len() + 2 >= self.count
                    && could_be_columns(&numbers)
                    && (is_nested || !self.text.contains(':') || self.text.contains(','));
                let is_drawn = self.count >= 2
                    && words(self.text).all(|word| {
                        square(word).is_some()
                            || is_among(word, "true false")
                            || word.chars().all(|c| Mark::of(c).is_some())
                    })
                    && numbers.len() < self.count
                    && (self.count >= 3 || is_value);
                is_list
                    || is_drawn
                    || is_nested
                        && (2 * numbers.len() >= self.count
                            && (could_be_columns(&numbers)
                                || known.size().is_some()
                                || !self.text.contains([':', '=']))
                            || words(self.text).any(|word| is_board_field(word) || is_answer_field(word)))
            }
        }
    }
}
