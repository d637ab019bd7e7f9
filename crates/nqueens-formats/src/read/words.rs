//! The words, numbers and brackets of a line.

use std::iter::from_fn;

use super::error::{MAX_QUEENS, ReadError, malformed, past_limit, quoted};
use crate::names::column_and_rank;

pub(super) const OPENERS: [char; 3] = ['[', '(', '{'];
pub(super) const CLOSERS: [char; 3] = [']', ')', '}'];
pub(super) const QUOTES: [char; 2] = ['"', '\''];

/// What programs print in place of a value.
pub(super) const NULLS: &[&str] = &["null", "none", "nil"];

fn is_sign(byte: u8) -> bool {
    matches!(byte, b',' | b';' | b'|' | b'\t' | b'/' | b':' | b'=' | b'"' | b'\'' | b'<' | b'>')
        || matches!(byte, b'[' | b']' | b'(' | b')' | b'{' | b'}')
}

/// Each sign by itself, and the words between signs and spaces.
pub(super) fn tokens(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    from_fn(move || {
        text = &text[text.bytes().position(|byte| byte != b' ' && byte != b'\n')?..];
        let end = text.bytes().position(|byte| is_sign(byte) || byte == b' ' || byte == b'\n');
        let token;
        (token, text) = text.split_at(end.unwrap_or(text.len()).max(1));
        Some(token)
    })
}

pub(super) fn is_word(token: &str) -> bool {
    token.bytes().next().is_some_and(|byte| !is_sign(byte))
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    tokens(text).filter(|token| is_word(token))
}

/// Where a part of the text starts in it.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

pub(super) fn is_any_of(word: &str, names: &[&str]) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(word))
}

pub(super) fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// A whole number as programs and spreadsheets print it: `3`, `03`, `3.`, `3.0`, `3E+00`, `3L`.
pub(super) fn number(word: &str) -> Option<u32> {
    word.bytes().next().filter(u8::is_ascii_digit)?;
    word.parse().ok().or_else(|| {
        // `1.000` is a thousand in much of the world.
        let is_grouped = word.split_once('.').is_some_and(|(whole, rest)| whole != "0" && rest == "000");
        let value: f64 = word.trim_end_matches('L').parse().ok()?;
        (!is_grouped && value.fract() == 0.0 && value <= MAX_QUEENS.into()).then_some(value as u32)
    })
}

/// The (rank, column) of a name such as `b4`, both from 1.
pub(super) fn square(word: &str) -> Option<(u32, u32)> {
    let (column, rank) = column_and_rank(word.strip_suffix('.').unwrap_or(word).as_bytes())?;
    Some((rank, column.saturating_add(1)))
}

/// Whether it is a word of a language, and no value.
pub(super) fn is_prose(word: &str) -> bool {
    let letters = word.chars().filter(|&c| c.is_alphabetic() && !"QqXxOo".contains(c)).count();
    word.starts_with(char::is_alphabetic)
        && letters > usize::from(word.chars().count() == 1)
        && !word.contains(|c: char| c.is_ascii_digit())
        && !is_any_of(word, &["true", "false", "nan"])
        && !is_any_of(word, NULLS)
}

/// Each byte outside double quotes, with its place and the number of brackets around it.
pub(super) fn depths(text: &str) -> impl Iterator<Item = (usize, u8, isize)> {
    let (mut depth, mut in_quotes, mut is_escaped) = (0, false, false);
    text.bytes().enumerate().filter_map(move |(at, byte)| {
        let was_quoted = in_quotes;
        in_quotes = byte != b'\n' && in_quotes != (byte == b'"' && !is_escaped);
        is_escaped = in_quotes && byte == b'\\' && !is_escaped;
        if in_quotes || was_quoted {
            return None;
        }
        depth -= isize::from(matches!(byte, b']' | b')' | b'}'));
        let around = depth;
        depth += isize::from(matches!(byte, b'[' | b'(' | b'{'));
        Some((at, byte, around))
    })
}

/// How many more brackets it opens than it closes.
pub(super) fn unclosed(text: &str) -> isize {
    depths(text)
        .map(|(_, byte, _)| isize::from(b"[({".contains(&byte)) - isize::from(b"])}".contains(&byte)))
        .sum()
}

/// The brackets that the text starts with and all that they hold, if they are closed.
pub(super) fn group(text: &str) -> Option<&str> {
    let kind = OPENERS.iter().position(|&opener| text.starts_with(opener))?;
    let (end, closer, _) = depths(text).skip(1).find(|&(.., depth)| depth == 0)?;
    (char::from(closer) == CLOSERS[kind]).then(|| &text[..=end])
}

/// What is inside, if one pair of brackets holds the whole text.
pub(super) fn inside(text: &str) -> Option<&str> {
    let text = text.trim().trim_end_matches([',', ';', '.', ' ']);
    group(text).filter(|group| group.len() == text.len()).map(|_| &text[1..text.len() - 1])
}

/// The parts between the separators that stand outside brackets and quotes.
pub(super) fn split(text: &str, separator: u8) -> Vec<&str> {
    let ends = depths(text).filter(|&(_, byte, depth)| byte == separator && depth == 0).map(|(at, ..)| at);
    let mut start = 0;
    let parts = ends.chain([text.len()]).map(|end| &text[std::mem::replace(&mut start, end + 1)..end]);
    parts.filter(|part| !part.trim().is_empty()).collect()
}

/// An item of a document's list without its `-`, `1.`, `1)`, `a)`, `[1,]` or `Row 1:`.
pub(super) fn item(text: &str) -> &str {
    let text = text.trim_matches(' ');
    let mut tokens = tokens(text.trim_start());
    let last = match [(); 5].map(|()| tokens.next().unwrap_or("")) {
        [dash @ "-", value, ..] if number(value).is_some() || square(value).is_some() => dash,
        [count, next, ..] if count.strip_suffix('.').is_some_and(is_digits) && !next.ends_with('.') => count,
        [count, end @ (":" | ")"), ..] | ["[", count, "," | ";" | "\t", end @ "]", _] if is_digits(count) => {
            end
        }
        [letter, end @ ")", ..] if matches!(letter.as_bytes(), [byte] if byte.is_ascii_alphabetic()) => end,
        [word, count, end @ ":", ..] if is_prose(word) && is_digits(count) => end,
        [word, count, ..] if is_any_of(word, &["row"]) && is_digits(count) => count,
        _ => return text,
    };
    Some(text[offset(text, last) + last.len()..].trim_start()).filter(|rest| !rest.is_empty()).unwrap_or(text)
}

/// A text that is numbers and nothing else, in one pair of brackets at most.
pub(super) struct Numbers {
    pub(super) values: Vec<u32>,
    pub(super) bracket: Option<char>,
    /// Whether the same separator stands between all of them.
    pub(super) is_even: bool,
}

impl Numbers {
    pub(super) fn of(text: &str) -> Option<Self> {
        let text = text.trim_end();
        let text = text.strip_suffix('.').unwrap_or(text).trim_matches([' ', '\t', '"', '\'', ',', ';']);
        let (bracket, inner) = match text.as_bytes() {
            [b'[', .., b']'] | [b'(', .., b')'] | [b'{', .., b'}'] | [b'<', .., b'>'] => {
                (text.chars().next(), &text[1..text.len() - 1])
            }
            _ => (None, text),
        };
        let (mut values, mut usual, mut is_even) = (Vec::new(), None, true);
        let (mut gap, mut has_empty_cell) = (b' ', false);
        for token in tokens(inner) {
            match token.as_bytes()[0] {
                b'"' | b'\'' => {}
                // Beside another separator, a tab only aligns.
                b'\t' if gap != b' ' && (gap != b'\t' || bracket.is_some()) => {}
                sign @ (b',' | b';' | b'|' | b'\t' | b'/') => (has_empty_cell, gap) = (gap == sign, sign),
                _ => {
                    if !values.is_empty() {
                        is_even &= *usual.get_or_insert(gap) == gap;
                        (!has_empty_cell).then_some(())?;
                    }
                    values.push(number(token)?);
                    (gap, has_empty_cell) = (b' ', false);
                }
            }
        }
        // `1. 2 4 1 3` is an item of a list, and `0100 0001 1000 0010` a matrix.
        let is_item =
            inner.split_once(". ").is_some_and(|(count, rest)| is_digits(count) && !rest.contains('.'))
                && bracket.is_none();
        let is_bits =
            |word: &str| word.len() == values.len() && word.bytes().all(|byte| byte == b'0' || byte == b'1');
        (!values.is_empty() && !is_item && (values.len() < 3 || !words(inner).all(is_bits))).then_some(Self {
            values,
            bracket,
            is_even,
        })
    }
}

/// Whether these could be the columns of a board, right or wrong. Dates and statistics have far larger numbers.
pub(super) fn could_be_columns(numbers: &[u32]) -> bool {
    let limit = if numbers.len() <= 3 { 4 } else { 2 * numbers.len() + 2 };
    numbers.len() > 1000 || 4 * numbers.iter().filter(|&&at| at as usize > limit).count() <= numbers.len()
}

/// How many columns a heading such as `0 1 2 3`, `a b c d`, `1234` or `q1 q2 q3 q4` labels.
pub(super) fn heading(text: &str) -> Option<usize> {
    let mut labels = words(text.trim_end().trim_end_matches('.'))
        .skip_while(|&word| word == "#" || is_prose(word))
        .peekable();
    let first = *labels.peek()?;
    if first.len() > 2 && ["0123456789", "123456789"].iter().any(|ruler| ruler.starts_with(first)) {
        return labels.nth(1).is_none().then_some(first.len());
    }
    let stem = first.trim_end_matches(|c: char| c.is_ascii_digit());
    let place = |label: &str| match label.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(u32::from(letter.to_ascii_lowercase() - b'a')),
        _ => label.strip_prefix(stem)?.parse().ok(),
    };
    let start = place(first).filter(|&start| start <= 1)?;
    let count = labels.try_fold(0, |count, label| (place(label)? == start + count).then_some(count + 1))?;
    (count > 1).then_some(count as usize)
}

/// Refuses a word that does not belong among the others.
pub(super) fn stray(line: u64, word: &str) -> ReadError {
    let shown = quoted(word);
    let cause = match word.parse::<f64>().ok().filter(|_| word.contains(|c: char| c.is_ascii_digit())) {
        Some(value) if value < 0.0 => format!("{shown} is negative, and rows and columns count from 0 or 1"),
        Some(value) if value > MAX_QUEENS.into() => {
            return past_limit(line, format!("{shown} is past the limit of {MAX_QUEENS}"));
        }
        Some(_) if number(word).is_none() => format!("{shown} is not a plain whole number"),
        _ if is_any_of(word, NULLS) => "a value in this row is missing: it is None or null".to_owned(),
        _ if word.is_empty() => "a cell in this row is empty".to_owned(),
        _ if word.contains('\u{FFFD}') => {
            "this row has bytes that are not UTF-8. Save the file as UTF-8".to_owned()
        }
        _ => format!(
            "{shown} does not belong in this row: expected numbers, squares such as b4, or marks such as Q and ."
        ),
    };
    malformed(line, cause)
}

/// Whether the word is the ranks of a FEN, with any pieces.
pub(super) fn is_fen(word: &str) -> bool {
    let count = word.split('/').count();
    let is_rank = |rank: &&str| {
        !rank.is_empty()
            && rank
                .bytes()
                .all(|byte| byte.is_ascii_digit() || b"qkrbnp".contains(&byte.to_ascii_lowercase()))
    };
    let has_queen = word.contains(['Q', 'q']) && 2 * word.split('/').filter(is_rank).count() > count;
    count > 1 && (has_queen || word.split('/').all(|rank| rank.parse() == Ok(count)))
}

/// What a program or a spreadsheet prints for a missing number, if the text has such a cell.
pub(super) fn missing(text: &str) -> Option<&str> {
    let is_error = |cell: &str| cell.starts_with('#') && cell.ends_with(['!', '?']);
    text.split([',', ';', ' ', '\t', '[', ']'])
        .find(|cell| is_any_of(cell, &["nan", "inf", "na", "n/a", "#n/a"]) || is_error(cell))
}

/// Whether it could be a list without separators, such as `15863724`.
pub(super) fn is_digit_list(word: &str) -> bool {
    (4..=10).contains(&word.len()) && is_digits(word)
}

pub(super) fn digits(word: &str) -> Vec<u32> {
    word.chars().filter_map(|digit| digit.to_digit(10)).collect()
}

/// Whether it is such a list, with no column off its board.
pub(super) fn digits_fit(word: &str) -> bool {
    is_digit_list(word) && digits(word).iter().all(|&digit| digit as usize <= word.len())
}
