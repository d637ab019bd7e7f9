//! `[1, 3, 0, 2]`, as `nqueens list` prints it. `list` reads it too: this form comes first only for speed.

use crate::read::form::*;

pub(super) fn read(lines: &mut Input<'_>, known: &Known) -> Taken {
    known.format.is_none().then_some(())?;
    lines.take_with(|line| {
        let numbers = line.numbers.as_ref().filter(|numbers| numbers.is_even && numbers.values.len() > 3)?;
        // A row of a matrix has nothing but 0 and 1 between its labels.
        let is_list = numbers.values[1..numbers.values.len() - 1].iter().any(|&column| column > 1);
        (is_list && line.text.starts_with('[') && !line.text.contains('\n'))
            .then(|| vec![Piece::Board(Draft::list(line.number, numbers.values.clone()))])
    })
}
