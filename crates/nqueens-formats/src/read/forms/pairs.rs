//! Squares as (row, column): `[(0, 1), (1, 3)]`, `at(1,2) at(2,4)`, `0,1 1,3`, `Row 1: column 2`, or one to a line.

use crate::read::form::*;
use crate::read::squares::gather;

pub(super) fn read(lines: &mut Input<'_>, known: &Known) -> Taken {
    let first = lines.peek(0).filter(|line| known.allows(Format::Pairs) || line.numbers.is_none())?;
    let head = squares(&first, known)?;
    let is_sized = known.stated.is_some_and(|(n, _)| n != 2)
        || known.wants_puzzles() && known.size().is_some()
        || known.format == Some(Format::Pairs);
    let is_damaged = |next: &Line| match (&next.numbers, &first.numbers) {
        _ if next.gap != Gap::None || head.len() != 2 => false,
        (Some(next), Some(first)) => {
            next.bracket == first.bracket
                && next.values.len() != 2
                && (next.values.len() > 2 || next.bracket.is_some())
        }
        (None, Some(_)) => {
            first.text.contains(',')
                && next.text.contains(',')
                && words(&next.text).count() == 2
                && words(&next.text).filter_map(number).count() == 1
        }
        _ => false,
    };
    let is_damaged_list =
        lines.peek(1).is_some_and(|next| is_damaged(&next) && (first.depth > 0 || next.numbers.is_none()));
    if head.len() == 2
        && !is_sized
        && !is_damaged_list
        && inside(&first.text).is_none_or(|inner| inside(inner).is_none())
    {
        // One pair by itself is a list of two, or a remark.
        let second = squares(&*lines.peek(1)?, known)?;
        let third = lines.peek(2).and_then(|line| squares(&line, known));
        let is_bare = first.numbers.as_ref().is_some_and(|numbers| numbers.bracket != Some('('));
        if is_bare && head.iter().chain(&second).chain(third.iter().flatten()).all(|&at| at <= 1) {
            lines.skip(2);
            return refuse(ambiguous(
                first.number,
                "these rows could be a 2 x 2 matrix, (row, column) pairs, or lists with n = 2",
            ));
        }
    }
    let (mut pieces, mut is_wordy, mut spare) = (Vec::new(), false, None);
    let all = gather(lines, known, |line| {
        let all = squares(line, known)?;
        if line.numbers.is_none() && words(&line.text).any(is_prose) {
            is_wordy |= all.len() == 2;
            spare = spare.or(has_spare_number(&line.text).then_some(line.number));
            pieces.push(Piece::Title(Title::of(&line.text), line.number));
        }
        Some(all)
    })?;
    if let Some(next) = lines.take_if(is_damaged) {
        lines.skip_while(|line| line.gap == Gap::None && squares(line, known).is_some());
        let cause =
            format!("this row has {} numbers, and the rows above it are pairs", words(&next.text).count());
        let word = words(&next.text).find(|word| number(word).is_none());
        return refuse(word.map_or_else(|| malformed(next.number, cause), |word| stray(next.number, word)));
    }
    pieces.push(match all {
        // A few squares in sentences, or numbers far past any board of so few queens, are a remark.
        Ok(all)
            if is_wordy
                && !is_sized
                && !known.wants_puzzles()
                && (all.len() < 8 || !could_be_columns(&all)) =>
        {
            Piece::Skipped(first.number)
        }
        _ if spare.is_some() => {
            Piece::Error(malformed(spare?, "this line has two numbers for one row or column"))
        }
        all => all.map(|all| Draft::new(first.number, Format::Pairs, Queens::Pairs(all))).into(),
    });
    Some(pieces)
}

fn squares(line: &Line, known: &Known) -> Option<Vec<u32>> {
    let Some(numbers) = &line.numbers else {
        let bare =
            || Numbers::of(item(&line.text)).map(|numbers| numbers.values).filter(|values| values.len() == 2);
        return named(&line.text).or_else(|| bracketed(&line.text)).or_else(bare);
    };
    let count = numbers.values.len();
    // `0,1 1,3 2,0`: one separator stands within each pair, and others between them.
    let takes_turns = || {
        let ends: Vec<(usize, usize)> = words(&line.text)
            .filter(|&word| word != ".")
            .map(|word| (offset(&line.text, word), word.len()))
            .collect();
        let gaps: Vec<&str> =
            ends.windows(2).map(|pair| line.text[pair[0].0 + pair[0].1..pair[1].0].trim()).collect();
        (count > 4 || known.size().is_some_and(|n| n != 4))
            && gaps.chunks(2).zip(gaps[2..].chunks(2)).all(|(pair, next)| {
                pair[0] == next[0]
                    && next.get(1).is_none_or(|&gap| gap == pair[1] || ![gap, pair[1]].contains(&pair[0]))
            })
    };
    let is_pairs = count == 2
        || count % 2 == 0 && (known.format == Some(Format::Pairs) || !numbers.is_even && takes_turns());
    is_pairs.then(|| numbers.values.clone())
}

/// `Row 1: column 2`, or `{"col": 1, "row": 0}`, any number of times.
fn named(text: &str) -> Option<Vec<u32>> {
    let after = |test: fn(&str) -> bool| -> Vec<u32> {
        words(text)
            .zip(words(text).skip(1))
            .filter(|(name, _)| test(name))
            .filter_map(|(_, value)| number(value))
            .collect()
    };
    text.contains(['r', 'R']).then_some(())?;
    let (rows, columns) = (after(is_row), after(is_column));
    let is_all = words(text).filter_map(number).count() <= 3 * rows.len();
    (!rows.is_empty() && rows.len() == columns.len() && is_all)
        .then(|| rows.into_iter().zip(columns).flat_map(<[u32; 2]>::from).collect())
}

/// `Row 1: column 2, 4` or `Row 1, 3: column 2`, but not `Row 1: column 2 (3 tries)` or `Row 1, column 2; 2. Row 2`.
fn has_spare_number(text: &str) -> bool {
    let all: Vec<&str> = words(text).chain([""]).collect();
    named(text).is_some()
        && all.windows(4).any(|part| {
            (is_row(part[0]) || is_column(part[0]))
                && part[1..3].iter().all(|word| number(word).is_some())
                && (part[3].is_empty() || is_row(part[0]) && is_column(part[3]))
        })
}

/// Pairs in brackets of their own. Words may name each pair, or stand around a single one.
fn bracketed(text: &str) -> Option<Vec<u32>> {
    let text = inside(text).filter(|inner| inner.contains(OPENERS)).unwrap_or(text);
    let (mut all, mut open, mut others, mut loose_numbers) = (Vec::new(), None, 0, 0);
    for token in tokens(text) {
        match open {
            None if token.starts_with(OPENERS) => open = Some(all.len()),
            None if token.starts_with(CLOSERS) => return None,
            None if is_word(token) && token != "." => {
                let is_functor = text[offset(text, token) + token.len()..].starts_with('(');
                others += usize::from(!is_functor);
                loose_numbers += usize::from(number(token).is_some());
            }
            Some(start) if token.starts_with(CLOSERS) => open = (all.len() == start + 2).then_some(None)?,
            Some(_) if is_word(token) => all.push(number(token)?),
            Some(_) if token.starts_with(OPENERS) || token == ":" || token == "/" => return None,
            _ => {}
        }
    }
    (open.is_none() && !all.is_empty() && (others == 0 || all.len() == 2 && loose_numbers <= 1))
        .then_some(all)
}
