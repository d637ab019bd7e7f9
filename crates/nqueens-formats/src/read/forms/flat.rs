//! A matrix with nothing between its rows, as in MiniZinc's `array2d`: n² marks in one line.

use crate::read::form::*;
use crate::read::marks::Marks;
use crate::read::row::Row;

pub(super) fn read(lines: &mut Input<'_>, known: &Known) -> Taken {
    let line = lines.peek(0).filter(|_| known.allows(Format::Grid))?;
    let marks = marks(&line)?;
    let n = marks.len().isqrt();
    (n >= 4 && n * n == marks.len()).then_some(())?;
    // Without the size, a row of a wide matrix looks the same, and so does a list of 0s and 1s.
    let is_sized = known.size() == Some(n);
    let is_alone = lines.peek(1).is_none_or(|next| self::marks(&next).is_none());
    let is_doubtful = line.numbers.is_some() && known.format.is_none() && !is_sized;
    let has_n_ones = marks.iter().filter(|&&mark| mark == '1').count() == n;
    (is_sized || is_alone && (has_n_ones || !is_doubtful)).then_some(())?;
    lines.take();
    let draft = Marks::of(&marks).resolve(n, known.wanted, line.number).map(|mut draft| {
        draft.assumptions.extend(is_doubtful.then_some(Assumption::FlatMatrix));
        draft
    });
    Some(vec![draft.into()])
}

fn marks(line: &Line) -> Option<Vec<char>> {
    match &line.numbers {
        Some(numbers) if numbers.is_even => {
            numbers.values.iter().map(|&value| char::from_digit(value, 2)).collect()
        }
        Some(_) => None,
        None => inside(&line.text).and_then(Row::of).filter(|row| row.strays.is_empty()).map(|row| row.marks),
    }
}
