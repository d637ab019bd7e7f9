//! The piece placement of Forsyth-Edwards Notation: `1Q2/3Q/Q3/2Q1 w - - 0 1`.

use nqueens_board::{Size, Square};

use crate::read::form::*;

pub(super) fn read(lines: &mut Input<'_>, _: &Known) -> Taken {
    let line = lines.peek(0).filter(|line| line.text.contains('/'))?;
    let text = line.text.contains(['Q', 'q']).then(|| line.text.replace(" /", "/").replace("/ ", "/"));
    let mut parts = text
        .as_ref()
        .unwrap_or(&line.text)
        .split([' ', ':', ',', ';', '\t', '[', ']', '(', ')'])
        .map(|part| part.trim_matches(QUOTES))
        .filter(|part| !part.is_empty() && !part.eq_ignore_ascii_case("fen"));
    let ranks = parts.next().map(|part| part.trim_end_matches('.')).filter(|part| is_fen(part))?;
    parts.all(|part| !is_prose(part) && !is_fen(part)).then_some(())?;
    lines.take();
    Some(vec![placement(ranks, line.number).into()])
}

fn placement(text: &str, line: u64) -> Result<Draft> {
    let (ranks, mut queens) = (text.split('/').count(), Vec::new());
    for (row, rank) in (0..).zip(text.split('/')) {
        let (mut column, mut gap) = (0u64, 0u64);
        for c in rank.chars() {
            match c.to_digit(10) {
                Some(digit) => gap = (gap * 10 + u64::from(digit)).min(u32::MAX.into()),
                None if c.eq_ignore_ascii_case(&'q') => {
                    queens.push(Square::at(row, (column + gap) as u32));
                    (column, gap) = (column + gap + 1, 0);
                }
                None => {
                    return Err(malformed(
                        line,
                        format!("the rank {} of this FEN has {c:?}, which is not a queen", quoted(rank)),
                    ));
                }
            }
        }
        if column + gap != ranks as u64 {
            let (rank, squares) = (quoted(rank), column + gap);
            return Err(malformed(
                line,
                format!("the rank {rank} has {squares} squares, and this FEN has {ranks} ranks"),
            ));
        }
    }
    Ok(Draft::new(
        line,
        Format::Fen,
        Queens::Drawn { size: Size::new(ranks as u32), queens, blocks: Vec::new() },
    ))
}
