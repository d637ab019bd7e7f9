//! One number to a line: the entries of a list, lists without separators such as `15863724`, or a size.

use crate::read::form::*;

pub(super) fn read(lines: &mut Input<'_>, known: &Known) -> Taken {
    let first = lines.peek(0)?;
    let is_bracketed = inside(&first.text).is_some();
    let word = entry(&first).filter(|_| !is_bracketed || first.depth > 0 && lines.peek(1).is_some())?;
    (number(word).is_some() || is_digit_list(word)).then_some(())?;

    // The lines are kept for as long as they could be lists of digits.
    let (mut columns, mut kept, mut largest) = (Vec::new(), Vec::new(), 0);
    let width = word.len();
    loop {
        // An empty line ends a list that is whole, and is a slip in one that is not.
        let count = columns.len();
        let is_whole = count >= 4 && largest as usize <= count || count > 1 && known.size() == Some(count);
        let has_ended = lines.skip_gap() && is_whole;
        let goes_on =
            |line: &Line| !has_ended && entry(line).is_some() && inside(&line.text).is_some() == is_bracketed;
        let Some(line) = lines.take_if(goes_on) else { break };
        let word = entry(&line)?;
        let Some(value) = number(word).or(is_digit_list(word).then_some(u32::MAX)) else {
            lines.skip_while(|line| entry(line).is_some());
            return refuse(stray(line.number, word));
        };
        columns.push(value);
        if count == kept.len() && (count < 1000 || count < 1 << 16 && word.len() == width) {
            kept.push((line.number, word.to_owned()));
        } else {
            lines.take_numbers(&mut columns);
        }
        largest = range(&columns[count..]).1.max(largest);
    }

    let next = lines.peek(0);
    let next_size = next.as_ref().and_then(|next| Some(next.numbers.as_ref()?.values.len()));
    let are_long = 2 * kept.iter().filter(|(_, word)| is_digit_list(word)).count() >= columns.len();
    if kept.len() == columns.len()
        && are_long
        && largest as usize > kept.len()
        && next_size != Some(largest as usize)
    {
        // By itself, beside boards of another size, such a number is a count.
        let size = known.likely_size().or(next_size).filter(|_| kept.len() == 1);
        let piece =
            |(line, word): (u64, String)| match word.len() < 4 || size.is_some_and(|n| n != word.len()) {
                true => Piece::Skipped(line),
                false => Piece::Board(Draft::list(line, digits(&word))),
            };
        return Some(kept.into_iter().map(piece).collect());
    }
    let (line, is_after_boards) = (first.number, known.seen.is_some_and(|n| n > 1));
    let is_followed = next.as_ref().is_some_and(|next| !words(&next.text).any(is_prose));
    match columns[..] {
        [size] if size > 1 && is_followed => Some(vec![Piece::Size(size, line)]),
        // A judge's input ends with 0, and pandas heads its one column so.
        [0] if known.format.is_none() && (is_followed || is_after_boards) => nothing(),
        [_] if is_after_boards || next.is_some() && known.size() != Some(1) && known.format.is_none() => {
            skip(line)
        }
        [0] if known.format.is_none() => {
            refuse(ambiguous(line, "a lone 0 could be the list [0], or a matrix with no queen"))
        }
        [count] if count > 1 => {
            refuse(malformed(line, format!("the number {count} stands alone, and is not a board")))
        }
        _ => board(Draft::list(line, columns)),
    }
}

/// The line's one word, if it is any kind of number.
fn entry(line: &Line) -> Option<&str> {
    line.numbers.as_ref().is_none_or(|numbers| numbers.values.len() == 1).then_some(())?;
    let mut words = words(if line.text.contains(':') { &line.text } else { item(&line.text) });
    let word = words.next().filter(|word| word.parse::<f64>().is_ok())?;
    words.next().is_none().then(|| word.trim_end_matches('.'))
}
