//! A label before data that only makes sense together with the lines below it, or that looks like words:
//! `Answer: . Q . .` over three more rows, or `board = ["0100", ...]`. The label is taken off.

use crate::read::form::*;
use crate::read::marks::Mark;
use crate::read::row::Row;

pub(super) fn read(lines: &mut Input<'_>, _: &Known) -> Taken {
    let line = lines.peek(0).filter(|line| line.numbers.is_none())?;
    let (label, rest) = labelled(&line.text)?;
    let is_answer = words(label).last().is_some_and(is_answer_field);
    let width = |text: &str| Row::of(text).map(|row| row.marks.len()).filter(|&width| width > 2);
    let goes_on = |next: &Line| {
        let is_alike = is_answer && words(rest).count() == words(&next.text).count();
        labelled(&next.text).is_none()
            && (is_alike && words(rest).any(is_prose) == words(&next.text).any(is_prose)
                || width(rest).is_some_and(|first| width(&next.text) == Some(first)))
    };
    let is_strings = inside(rest).is_some_and(|inner| {
        inner.trim_start().starts_with(QUOTES)
            && words(inner).count() > 2
            && words(inner).all(|word| word.chars().all(|c| Mark::of(c).is_some()))
    });
    let is_vector = rest.starts_with("[1] ");
    (is_strings || is_vector || lines.peek(1).is_some_and(|next| goes_on(&next))).then_some(())?;
    lines.take();
    lines.retry(&line, rest);
    Some(vec![Piece::Title(Title::of(&line.text[..=label.len()]), line.number)])
}

/// A few plain words before `:` or `=`, and what follows it.
fn labelled(text: &str) -> Option<(&str, &str)> {
    let (label, rest) = text.split_once([':', '='])?;
    let is_plain = |token| is_prose(token) && (!is_measure(token) || is_board_field(token));
    (!label.trim().is_empty() && tokens(label).all(is_plain) && !rest.trim().is_empty())
        .then(|| (label, rest.trim_start_matches(' ')))
}
