//! The column of each row: `[1, 3, 0, 2]`, `2 4 1 3`, or as many lines as it takes to give n numbers.

use crate::Format;
use crate::read::draft::{Draft, Queens};
use crate::read::known::Known;
use crate::read::lines::{Gap, Input, Line};
use crate::read::piece::{Piece, Taken, board};
use crate::read::words::{could_be_columns, tokens};

pub(super) fn read(lines: &mut Input<'_>, known: &Known) -> Taken {
    let first = lines.peek(0)?;
    let Some(numbers) = &first.numbers else {
        tokens(first.text.trim_end_matches([',', ';', '.', ' '])).eq(["[", "]"]).then(|| lines.take())?;
        return board(Draft::new(first.number, Format::List, Queens::None));
    };
    let mut columns = numbers.values.clone();
    let mut taken = 1;
    if let Some(n) = known.size().filter(|&n| numbers.bracket.is_none() && columns.len() < n) {
        let mut all = columns.clone();
        while all.len() < n
            && let Some(next) = lines.peek(taken)
            && let Some(more) = continuation(&next)
        {
            all.extend(more);
            taken += 1;
        }
        if all.len() == n { columns = all } else { taken = 1 }
    }
    lines.skip(taken);
    // `25/12/2026`, or two figures under a board.
    let is_remark = columns.len() <= 3
        && !could_be_columns(&columns)
        && (known.seen.is_some() || first.text.contains('/'));
    if is_remark {
        Some(vec![Piece::Skipped(first.number)])
    } else {
        board(Draft::list(first.number, columns))
    }
}

fn continuation(line: &Line) -> Option<&[u32]> {
    line.numbers
        .as_ref()
        .filter(|numbers| line.gap == Gap::None && numbers.bracket.is_none())
        .map(|numbers| &numbers.values[..])
}
