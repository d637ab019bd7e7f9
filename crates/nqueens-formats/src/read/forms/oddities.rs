//! Spellings that fit no form. Each is refused, or respelt and tried again.

use crate::read::form::*;

pub(super) fn read(lines: &mut Input<'_>, _: &Known) -> Taken {
    let line = lines.peek(0).filter(|line| line.numbers.is_none())?;
    let text = line.text.trim();
    if text.starts_with("<svg") || text.starts_with("p cnf ") {
        lines.skip_while(|_| true);
        return refuse(malformed(line.number, "this is SVG or DIMACS, which are written but not read"));
    }
    // R's `write.csv` heads a vector so, and the x is no mark.
    if matches!(text, r#""","x""# | r#""";"x""#) {
        return lines.take().and_then(|_| nothing());
    }
    let respelt = joined(text).or_else(|| without_wrappers(text)).or_else(|| assignments(text))?;
    lines.take();
    lines.retry(&line, &respelt);
    nothing()
}

/// `2-4-1-3` and `2:4:1:3`, after a label at most.
fn joined(text: &str) -> Option<String> {
    let (label, list) = text.split_at(text.rfind(": ").map_or(0, |at| at + 2));
    let parts = list.trim_end_matches('.').split(['-', ':']);
    (parts.clone().all(is_digits) && parts.count() >= 4)
        .then(|| label.to_owned() + &list.replace(['-', ':'], " "))
}

/// Variables as Python prints their items: `[(Q_0, 2), (Q_1, 4)]`.
fn assignments(text: &str) -> Option<String> {
    let assignment = |item: &str| match words(inside(item)?).collect::<Vec<_>>()[..] {
        [name, value] if name.starts_with(['Q', 'q', 'x']) && is_digits(value) => {
            Some(format!("{name} = {value}"))
        }
        _ => None,
    };
    text.starts_with("[(").then_some(())?;
    let all: Option<Vec<String>> = split(inside(text)?, b',').into_iter().map(assignment).collect();
    Some(all?.join(", "))
}

/// Drops numpy's `np.int64(...)` and `array(..., dtype=...)`, and the index domain of an Essence′ matrix.
fn without_wrappers(text: &str) -> Option<String> {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some(at) = rest.find('(') {
        let before = rest[..at].trim_end_matches(|c: char| c.is_alphanumeric() || "._".contains(c));
        let name = &rest[before.len()..at];
        let domain = before.trim_end().strip_suffix(';').filter(|_| name == "int");
        let is_wrapper = is_among(name, "array") || name.to_lowercase().starts_with("np.");
        let call = if is_wrapper || domain.is_some() { group(&rest[at..])? } else { "(" };
        match domain {
            Some(before) => plain += before,
            None if is_wrapper => plain.extend([before, split(&call[1..call.len() - 1], b',').first()?]),
            None => plain += &rest[..=at],
        }
        rest = &rest[at + call.len()..];
    }
    (plain.len() + rest.len() < text.len()).then(|| plain + rest)
}
