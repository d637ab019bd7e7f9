//! The column of each row: `[1, 3, 0, 2]`, `2 4 1 3`, or as many lines as it takes to give n numbers.

use crate::read::form::*;

pub(super) fn read(lines: &mut Input<'_>, known: &Known) -> Taken {
    let first = lines.peek(0)?;
    let Some(numbers) = &first.numbers else {
        tokens(first.text.trim_end_matches([',', ';', '.', ' '])).eq(["[", "]"]).then(|| lines.take())?;
        return board(Draft::new(first.number, Format::List, Queens::None));
    };
    let (line, own) = (first.number, &numbers.values);
    // Without the size, a wrapped list gives itself away by columns that are off its first line's board.
    let is_cut = own.iter().filter(|&&column| column as usize > own.len()).count() > 1;
    let size = if first.text.trim_end().ends_with(',') { known.likely_size() } else { known.size() };
    let (mut all, mut taken) = (own.clone(), 1);
    let is_short = |all: &[u32]| {
        all.len()
            < size.unwrap_or_else(|| {
                if is_cut { range(all).1 as usize + usize::from(all.contains(&0)) } else { 0 }
            })
    };
    while numbers.bracket.is_none()
        && is_short(&all)
        && (size.is_some() || taken < 100)
        && let Some(next) = lines.peek(taken)
        && let Some(more) = continuation(&next)
    {
        all.extend(more);
        taken += 1;
    }
    if size == Some(all.len()) {
        lines.skip(taken);
        return board(Draft::list(line, all));
    }
    if size.is_none() && taken > 1 && all.len().abs_diff(range(&all).1 as usize) <= 1 {
        lines.skip(taken);
        return refuse(malformed(
            line,
            format!("these {taken} lines may be one list of {}. If so, give n with --size", all.len()),
        ));
    }
    lines.take();
    if !numbers.is_even && own.len() > 8 && range(own).1 <= 1 {
        return refuse(malformed(line, "the rows of this matrix do not make a square"));
    }
    // `25/12/2026`, or two figures under a board.
    let is_figures = !could_be_columns(own)
        || own.len() == 2 && numbers.bracket != Some('[') && known.likely_size() != Some(2);
    let is_remark = own.len() <= 3 && is_figures && (known.seen.is_some() || first.text.contains('/'));
    if is_remark { skip(line) } else { board(Draft::list(line, own.clone())) }
}

fn continuation(line: &Line) -> Option<&[u32]> {
    Some(&line.numbers.as_ref().filter(|numbers| line.gap == Gap::None && numbers.bracket.is_none())?.values)
}
