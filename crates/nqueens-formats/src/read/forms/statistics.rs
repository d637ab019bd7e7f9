//! A solver's statistics, whose numbers could pass for a list.

use crate::read::form::*;

pub(super) fn read(lines: &mut Input<'_>, _: &Known) -> Taken {
    lines.take_with(|line| {
        let text = line.numbers.is_none().then(|| line.text.trim())?;
        if is_keyword(text) {
            return nothing();
        }
        (is_wide_row(text) || is_cut_message(text)).then_some(())?;
        skip(line.number)
    })
}

/// SMT-LIB's `(:conflicts 2413`.
fn is_keyword(text: &str) -> bool {
    let pair = text.trim_matches(['(', ')']).strip_prefix(':').and_then(|rest| rest.split_once(' '));
    pair.is_some_and(|(name, value)| {
        name.starts_with(char::is_lowercase) && value.trim().parse::<f64>().is_ok()
    })
}

/// CP-SAT's `'main':      0      0     60`, where the numbers stand under long headings.
fn is_wide_row(text: &str) -> bool {
    let Some((_, cells)) = text.strip_prefix('\'').and_then(|rest| rest.split_once("':   ")) else {
        return false;
    };
    cells.split("   ").all(|cell| cell.trim().bytes().all(|byte| byte.is_ascii_digit() || byte == b'\''))
}

/// `[Symmetry] orbits of sizes 2,2,2,...`, which its writer cut short.
fn is_cut_message(text: &str) -> bool {
    text.ends_with("...") && group(text).is_some_and(|tag| is_prose(&tag[1..tag.len() - 1]))
}
