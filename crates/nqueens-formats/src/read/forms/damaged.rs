//! A line that is mostly data, and that no form could read. It is refused with its cause, and not skipped as text.

use crate::read::error::{ReadError, malformed};
use crate::read::known::Known;
use crate::read::lines::{Input, unclosed};
use crate::read::piece::{Taken, refuse};
use crate::read::words::{
    CLOSERS, OPENERS, SEPARATORS, could_be_columns, depths, group, inside, is_missing, is_prose, item,
    number, square, stray, words,
};

pub(super) fn read(lines: &mut Input<'_>, known: &Known) -> Taken {
    let line = lines.peek(0)?;
    let text = line.text.trim();
    let is_label = |word: &str| (is_prose(word) || word.starts_with('#')) && !is_missing(text);
    (item(text) == text && !words(text).next().is_some_and(is_label)).then_some(())?;
    let error = if text == "{}" {
        malformed(line.number, "these braces hold no board")
    } else {
        fault(text, line.number, known)?
    };
    lines.take();
    refuse(error)
}

fn fault(text: &str, line: u64, known: &Known) -> Option<ReadError> {
    let (numbers, names): (Vec<u32>, usize) =
        (words(text).filter_map(number).collect(), words(text).filter_map(square).count());
    let others: Vec<&str> = words(text)
        .filter(|word| if names > numbers.len() { square(word).is_none() } else { number(word).is_none() })
        .collect();
    let is_enclosed = text.starts_with('[') && group(text).is_none_or(|_| inside(text).is_some());
    let is_data = numbers.len() >= 3
        && numbers.len() > 2 * others.len() - usize::from(is_missing(text) && !others.is_empty()) * 2
        && (could_be_columns(&numbers) || known.seen.is_none() && others.is_empty())
        || names >= 2 && names > others.len() && text.starts_with(|c: char| !c.is_ascii_digit())
        || is_enclosed
            && words(text).next().and_then(number).is_some()
            && text.contains([',', ' '])
            && could_be_columns(&numbers)
            && numbers.len() >= others.len()
        || numbers.len() == 1 && words(text).count() == 2 && is_missing(text);
    // Numbers after a colon, or brackets with words beside them, are a board with a label.
    let has_label = !is_enclosed
        && (text.contains([':', '=']) || text.contains(OPENERS) && unclosed(text) == 0 && !others.is_empty());
    (is_data && !has_label && !(is_enclosed && text.contains(':') && !text.contains(','))).then_some(())?;
    if unclosed(text) != 0 || text.starts_with(OPENERS) && group(text).is_none() {
        return Some(malformed(
            line,
            match unclosed(text) {
                0 => "this bracket is closed by another kind of bracket".to_owned(),
                1.. => {
                    format!("this {} is never closed. Is the file cut short?", text.matches(OPENERS).next()?)
                }
                _ => format!("this {} closes a bracket, and none is open", text.rmatches(CLOSERS).next()?),
            },
        ));
    }
    let cell = |word: &str| {
        text.split([',', ';', ' ', '\t'])
            .find(|cell| cell.contains(word) && is_missing(cell))
            .unwrap_or(word)
            .to_owned()
    };
    Some(match others.first() {
        Some(word) => stray(line, &cell(word)),
        None if depths(text).any(|(.., depth)| depth > isize::from(is_enclosed)) => {
            malformed(line, "a number stands outside the brackets of its row")
        }
        None if text.contains(SEPARATORS) => stray(line, ""),
        None => return None,
    })
}
