//! Several rows or boards in one line: `[[0, 1], ...]`, `[".Q..", ...]`, `[0 1 0 0; ...]`, `.Q../...Q`.
//! Each part becomes a line of its own, and the forms are tried again.

use crate::read::form::*;
use crate::read::row::Row;

pub(super) fn read(lines: &mut Input<'_>, _: &Known) -> Taken {
    let line = lines.peek(0).filter(|line| {
        line.numbers.as_ref().is_none_or(|numbers| !numbers.is_even || line.text.contains('\n'))
    })?;
    let whole = line.text.trim();
    if whole.starts_with(OPENERS)
        && !whole.contains('"')
        && depths(whole).any(|(.., depth)| depth > MAX_DEPTH as isize)
    {
        lines.take();
        return refuse(past_limit(line.number, format!("brackets are nested past the limit of {MAX_DEPTH}")));
    }
    let text = inside(whole).unwrap_or(whole).trim();
    let parts = groups(text)
        .filter(|parts| parts.len() > 1 || text.len() < whole.len())
        .or_else(|| rows(&line, text))?;
    lines.take();
    let width = |part: &&str| words(part).count();
    if line.numbers.as_ref().is_some_and(|all| all.values.iter().all(|&at| at <= 1))
        && parts.iter().any(|part| width(part) != parts.len())
    {
        return refuse(malformed(line.number, "the rows of this matrix do not make a square"));
    }
    let (mut number, mut from) = (line.number, 0);
    let numbered = parts.into_iter().map(|part| {
        let start = offset(&line.text, part);
        number += line.text[std::mem::replace(&mut from, start)..start].matches('\n').count() as u64;
        let unquoted = || {
            if part.starts_with('\'') && part.matches('\'').count() == 2 {
                part.trim_matches('\'')
            } else {
                part
            }
            .to_owned()
        };
        (number, serde_json::from_str(part).unwrap_or_else(|_| unquoted()))
    });
    let numbered: Vec<(u64, String)> = numbered
        .flat_map(|(number, text)| match text.starts_with(OPENERS) {
            true => vec![(number, text)],
            false => text.lines().map(|row| (number, row.to_owned())).collect(),
        })
        .collect();
    lines.retry_apart(&line, numbered.into_iter());
    nothing()
}

/// Brackets or strings, one after another. A name may stand before a bracket: `array([1, 3, 0, 2])`.
fn groups(mut text: &str) -> Option<Vec<&str>> {
    let mut parts = Vec::new();
    while !text.is_empty() {
        let part = match text.chars().next().filter(|c| QUOTES.contains(c)) {
            Some(quote) => &text[..text[1..].find(quote)? + 2],
            None => group(text)?,
        };
        parts.push(part);
        text = text[part.len()..].trim_start_matches([',', ';', ' ', '\t', '\n']);
    }
    let is_remark = |part: &&str| {
        !part.starts_with('{') && !part.contains("{\"") && words(part).next().is_some_and(is_prose)
    };
    (!parts.is_empty()
        && !parts.iter().any(is_remark)
        && !parts.iter().all(|part| part.starts_with(QUOTES) && part.len() <= 3))
    .then_some(parts)
}

/// Rows with a separator between them that is not the one within them.
fn rows<'a>(line: &Line, text: &'a str) -> Option<Vec<&'a str>> {
    b";|/\n, ".iter().find_map(|&separator| {
        let parts: Vec<&str> = split(text, separator).into_iter().map(str::trim).collect();
        let count = words(parts.first()?).count();
        let are_rows = match &line.numbers {
            // A long list in brackets is also wrapped into equal lines.
            Some(all) if separator == b'\n' => {
                count > 2
                    && parts.iter().all(|part| words(part).count() == count)
                    && all.values.iter().all(|&at| at as usize <= count)
            }
            // A number or two after a `;` are the end of the list, and no board of their own.
            Some(all) => {
                let is_row =
                    |width| width == count || separator == b';' && (width > 2 || range(&all.values).1 <= 1);
                parts.iter().all(|part| is_row(words(part).count())) && count > 2
            }
            None => {
                let is_enclosed = text.len() < line.text.trim().len();
                let width = |part: &str| {
                    Row::of(part)
                        .filter(|row| {
                            row.separator.is_none()
                                || !b", ".contains(&separator)
                                || row.strays.is_empty() && row.marks.len() > 2
                        })
                        .map(|row| row.marks.len())
                        .filter(|&width| width > 1)
                };
                parts.iter().all(|part| width(part).is_some_and(|width| is_enclosed || width == parts.len()))
            }
        };
        (parts.len() > 1 && are_rows).then_some(parts)
    })
}
