//! A line that is mostly data, and that no form could read. It is refused with its cause, and not skipped as text.

use crate::read::form::*;

pub(super) fn read(lines: &mut Input<'_>, known: &Known) -> Taken {
    let line = lines.peek(0)?;
    let (text, open) = (line.text.trim(), unclosed(&line.text));
    if text == "{}" {
        return refuse(malformed(lines.take()?.number, "these braces hold no board"));
    }
    let numbers: Vec<u32> = words(text).filter_map(number).collect();
    let names = words(text).filter_map(square).count();
    let is_stray =
        |word: &&str| if names > numbers.len() { square(word).is_none() } else { number(word).is_none() };
    let strays = if missing(text).is_some() { 1 } else { words(text).filter(is_stray).count() };
    let is_enclosed = text.starts_with('[') && (group(text).is_none() || inside(text).is_some());
    let is_small = could_be_columns(&numbers) || known.seen.is_none() && strays == 0;
    let is_data = match is_enclosed {
        true => is_small && numbers.len().max(names) >= strays.max(1) && text.contains([',', ' ']),
        false => is_small && numbers.len() >= 3.max(3 * strays) || names >= 2.max(2 * strays),
    };
    // Words before it, a colon, or brackets beside other text make it a board with a label.
    let starts_with_word = missing(text).is_none() && words(text).next().is_some_and(is_prose);
    let has_label = text.contains([':', '=']) || !is_enclosed && text.contains(OPENERS) && open == 0;
    (is_data && !starts_with_word && !has_label && item(text) == text).then_some(())?;

    let cause = match (open, missing(text).or(words(text).find(is_stray))) {
        (1.., _) => format!("this {} is never closed. Is the file cut short?", text.matches(OPENERS).next()?),
        (..=-1, _) => format!("this {} closes a bracket, and none is open", text.rmatches(CLOSERS).next()?),
        _ if is_enclosed && group(text).is_none() => {
            "this bracket is closed by another kind of bracket".to_owned()
        }
        (_, None) if is_enclosed && text[1..].contains(OPENERS) => {
            "a number stands outside the brackets of its row".to_owned()
        }
        (_, word) => return refuse(stray(lines.take()?.number, word.unwrap_or(""))),
    };
    refuse(malformed(lines.take()?.number, cause))
}
