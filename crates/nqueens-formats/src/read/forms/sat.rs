//! A SAT solver's output: its `c` lines, and a model as `v 1 -2 3 0` or under MiniSat's `SAT`.

use crate::read::form::*;

pub(super) fn read(lines: &mut Input<'_>, _: &Known) -> Taken {
    let first = lines.peek(0)?;
    let starts = |line: &Line, letters: &str| {
        line.text.split(' ').next().is_some_and(|word| word.len() == 1 && letters.contains(word))
    };
    // A last line of data is no comment, though it starts as one does.
    let is_data = || words(&first.text).count() > 3 && !words(&first.text).any(is_prose);
    if starts(&first, "c") && lines.peek(1).map_or_else(|| !is_data(), |next| starts(&next, "csvp")) {
        lines.skip_while(|line| starts(line, "c"));
        return nothing();
    }
    let prefix = if first.text.trim_end() == "SAT" { "" } else { "v " };
    let literals = |line: &Line| -> Option<Vec<i64>> {
        line.text.strip_prefix(prefix)?.split_whitespace().map(|word| word.parse().ok()).collect()
    };
    let start = usize::from(prefix.is_empty());
    literals(&*lines.peek(start)?).filter(|all| {
        all.iter().zip(1..).all(|(&at, place)| at == 0 || at.unsigned_abs() == place)
            || all.iter().any(|&at| at < 0)
    })?;
    lines.skip(start);
    let mut all = Vec::new();
    while all.last() != Some(&0)
        && let Some(more) = lines.take_with(|line| literals(line))
    {
        all.extend(more);
    }
    all.pop_if(|last| *last == 0);
    all.sort_unstable_by_key(|literal| literal.unsigned_abs());
    if !all.iter().zip(1..).all(|(literal, variable)| literal.unsigned_abs() == variable) {
        return refuse(malformed(first.number, "this model does not give each variable one value"));
    }
    board(Draft::new(
        first.number,
        Format::Dimacs,
        Queens::Model(all.iter().map(|&literal| literal > 0).collect()),
    ))
}
