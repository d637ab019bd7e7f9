//! The words that mean something: the names of fields, and what a title may say.

use super::words::{is_any_of, is_prose, number, offset, words};

/// The words of a field's name: `Student ID`, `final_answer`.
pub(super) fn name_words(name: &str) -> impl Iterator<Item = &str> {
    name.split([' ', '_', '-'])
}

/// The fields of an object that hold boards as data, any number of them.
pub(super) fn is_board_field(name: &str) -> bool {
    is_among(
        name,
        "columns queens board boards solution solutions q cols rows grid matrix position positions pairs squares fen algebraic",
    )
}

/// The fields that hold what somebody answered, be it a board or not.
pub(super) fn is_answer_field(name: &str) -> bool {
    is_among(name, "answer response reply completion prediction submission")
}

/// The columns that hold the question or its key, whatever boards are in them.
pub(super) fn is_key_field(name: &str) -> bool {
    const KEYS: &str = "key correct expected reference truth gold target example prompt question";
    name_words(name).any(|word| is_among(word, KEYS)) && !name.ends_with(|c: char| c.is_ascii_digit())
}

/// The names under which others keep a puzzle's squares. They are not read, since their base is unknown.
pub(super) fn is_like_constraint(name: &str) -> bool {
    let name = name.rsplit('.').next().unwrap_or(name);
    is_constraint(name) || is_among(name, "given givens fixed preplaced initial queens board")
}

/// The lists of a puzzle.
pub(super) fn is_constraint(name: &str) -> bool {
    is_among(name, "placed blocked init blocks diags")
}

pub(super) fn is_size_field(name: &str) -> bool {
    is_among(name, "n size")
}

/// The fields that say whose record it is: `name`, `Student ID`.
pub(super) fn is_label_field(name: &str) -> bool {
    name_words(name).any(|word| is_among(word, "id name student user username email author team model"))
}

pub(super) fn is_row(word: &str) -> bool {
    is_any_of(word, &["row", "rows", "r"])
}

pub(super) fn is_column(word: &str) -> bool {
    is_any_of(word, &["column", "columns", "col", "cols", "c"])
}

/// A number beside such a word counts something, though its digits could be a list.
pub(super) fn is_measure(word: &str) -> bool {
    const MEASURES: &str = "cpu score time runtime elapsed took seconds ms us ns date year id pid port seed count \
        total limit max timeout population solutions nodes steps moves swaps calls checks states tries attempts \
        placements iterations generations backtracks restarts failures conflicts choices decisions propagations \
        branches variables clauses models memory bytes errors warnings args options shape version";
    is_among(word.trim_matches(|c: char| !c.is_alphabetic()), MEASURES)
}

pub(super) fn is_among(word: &str, names: &str) -> bool {
    names.as_bytes().split(|&byte| byte == b' ').any(|name| name.eq_ignore_ascii_case(word.as_bytes()))
}

fn is_name(text: &str) -> bool {
    let is_plain =
        |word| is_prose(word) && !(is_measure(word) || is_board_field(word) || is_answer_field(word));
    text.starts_with(char::is_uppercase) && text.split(' ').count() <= 2 && text.split(' ').all(is_plain)
}

fn announces(text: &str) -> bool {
    words(text).filter(|word| is_among(word, "answer boxed")).any(|word| {
        let rest = text[offset(text, word) + word.len()..].trim_start();
        let value = rest.strip_prefix("is").unwrap_or(rest).trim_start_matches([' ', ':', '=']);
        let is_label = value.len() < rest.len() || rest.starts_with('{') || words(text).count() <= 2;
        is_label && !words(value).take(2).any(|word| is_prose(word) && !value.starts_with(['{', '\\']))
    })
}

/// What the words of a line say about the boards near it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Title {
    /// The 8 of `8 queens` and of `Number of queens: 8`.
    pub(super) size: Option<u32>,
    /// Whether it starts as somebody's answer does: `Bob:`.
    pub(super) is_named: bool,
    /// Whether the answer comes next: `Final answer:`, `The answer is [`, `\boxed{`.
    pub(super) announces: bool,
    pub(super) speaks_of_blocks: bool,
    /// Whether it calls squares queens or givens, if it says anything.
    pub(super) speaks_of_givens: Option<bool>,
}

impl Title {
    pub(super) fn of(text: &str) -> Self {
        const BLOCKS: &str = "block blocks blocked forbid forbidden exclude excluded obstacle obstacles wall walls hole holes banned closed";
        const GIVENS: &str = "given givens queen queens place placed placement preplaced fixed init initial";
        let all: Vec<&str> = words(text)
            .flat_map(|word| word.split('-'))
            .map(|word| word.trim_matches(['.', '!', '*']))
            .collect();
        let has = |names| all.iter().any(|word| is_among(word, names));
        let before = all.windows(2).find(|pair| is_among(pair[1], "queens")).and_then(|pair| number(pair[0]));
        let after =
            all.last_chunk().filter(|[word, _]| is_among(word, "queens")).and_then(|[_, n]| number(n));
        let has_prose =
            all.iter().any(|word| is_prose(word) && !is_among(word, "size row col column letting"));
        Self {
            size: before.or(after),
            is_named: text.split_once(':').is_some_and(|(name, _)| is_name(name)),
            announces: announces(text),
            speaks_of_blocks: has(BLOCKS),
            speaks_of_givens: has_prose.then(|| has(GIVENS)),
        }
    }
}
