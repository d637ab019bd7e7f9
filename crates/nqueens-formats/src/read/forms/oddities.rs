//! Spellings that fit no form. Each is refused, or respelt and tried again.

use crate::read::error::malformed;
use crate::read::known::Known;
use crate::read::lines::Input;
use crate::read::piece::{Taken, nothing, refuse};
use crate::read::words::{group, is_digits};

pub(super) fn read(lines: &mut Input<'_>, _: &Known) -> Taken {
    let line = lines.peek(0).filter(|line| line.numbers.is_none())?;
    let text = line.text.trim();
    if text.starts_with("<svg") || text.starts_with("p cnf ") {
        while lines.take().is_some() {}
        return refuse(malformed(line.number, "this is SVG or DIMACS, which are written but not read"));
    }
    let respelt = joined(text).or_else(|| without_wrappers(text))?;
    lines.take();
    lines.retry(&line, &respelt);
    nothing()
}

/// `2-4-1-3` and `2:4:1:3`.
fn joined(text: &str) -> Option<String> {
    let parts = text.split(['-', ':']);
    (parts.clone().all(is_digits) && parts.count() >= 4).then(|| text.replace(['-', ':'], " "))
}

/// Drops numpy's `np.int64(...)` around a number, and the index domain of an Essence′ matrix: `; int(0..3)`.
fn without_wrappers(text: &str) -> Option<String> {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some(at) = rest.find('(') {
        let before = &rest[..at];
        let name = before.rfind("np.").filter(|&start| {
            ["int", "uint", "float", "str", "bool"].iter().any(|kind| before[start + 3..].starts_with(kind))
        });
        let domain = before.strip_suffix("int").and_then(|before| before.trim_end().strip_suffix(';'));
        let call = if name.is_some() || domain.is_some() { group(&rest[at..])? } else { "(" };
        match (name, domain) {
            (Some(start), _) => plain.extend([&before[..start], &call[1..call.len() - 1]]),
            (_, Some(before)) => plain += before,
            _ => plain += &rest[..=at],
        }
        rest = &rest[at + call.len()..];
    }
    (plain.len() + rest.len() < text.len()).then(|| plain + rest)
}
