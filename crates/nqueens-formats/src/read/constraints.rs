//! What a record says besides its answer: its size, its base, and the lists of its puzzle.

use nqueens_board::{Puzzle, Size};

use super::draft::{at_line, range, shown_base, squares_of};
use super::error::{Assumption, Result, malformed};
use super::found::Found;
use super::known::Known;
use super::record::{Field, Origin, Record};
use super::vocabulary::{is_among, is_constraint, is_size_field};
use super::words::{group, inside, number, offset, square, stray, tokens, words};
use crate::{Format, csplib};

/// The size that the record states, and its line. `n` counts for more than `size`.
pub(super) fn size(record: &Record) -> Result<Option<(u32, u64)>> {
    let numeric = || {
        record
            .fields
            .iter()
            .filter(|field| is_size_field(&field.name) && field.text().trim().parse::<f64>().is_ok())
    };
    let Some(field) = numeric().min_by_key(|field| field.name.len()) else { return Ok(None) };
    let text = field.text();
    let size = number(text.trim()).filter(|&n| n <= super::error::MAX_QUEENS);
    size.map(|n| Some((n, field.line))).ok_or_else(|| stray(field.line, text.trim()))
}

pub(super) fn base(record: &Record) -> Option<u32> {
    record.find(|name| is_among(name, "one_based")).map(|field| is_among(&field.text(), "true 1").into())
}

/// Whether the field is one of a puzzle's lists.
pub(super) fn is_list(field: &Field) -> bool {
    is_constraint(&field.name) && (field.is_list() || has_squares(field))
}

/// Whether it has more than a count. In JSON, which may have any other fields, it must have nothing but squares.
fn has_squares(field: &Field) -> bool {
    let text = field.text();
    words(&text).nth(usize::from(square(text.trim()).is_none())).is_some()
        && (!field.is_json || words(&text).all(|word| number(word).is_some() || square(word).is_some()))
}

/// The puzzle that the record's size and lists make.
pub(super) fn puzzle(record: &Record, known: &Known) -> Result<Found<Puzzle>> {
    let Some((n, size_line)) = size(record)?.or(known.expected.map(|n| (n, record.line))) else {
        return Err(malformed(
            record.line,
            "this puzzle does not give its size. Add n, as in: letting n = 8",
        ));
    };
    let mut puzzle = Puzzle::new(Size::new(n)).map_err(at_line(size_line))?;
    let (stated, mut assumptions) = (base(record), Vec::new());
    for field in record.fields.iter().filter(|field| is_list(field)) {
        let (line, name) = (field.line, field.name.to_lowercase());
        let names: Option<Vec<_>> = words(&field.text())
            .map(|word| square(word).map(|_| crate::parse_square(word, Size::new(n), false)))
            .collect();
        let pairs = if names.is_some() { Vec::new() } else { known.runs.expand(pairs(field)?, line)? };
        if name == "diags" {
            let count = record.find(|name| is_among(name, "numdiags")).and_then(|field| number(&field.raw));
            if let Some(count) = count.filter(|&count| count as usize != pairs.len() / 2) {
                return Err(malformed(
                    line,
                    format!("numdiags is {count}, and diags lists {}", pairs.len() / 2),
                ));
            }
            let diagonal = |&[k, kind]: &[u32; 2]| {
                let cause =
                    || format!("[{k}, {kind}] is no diagonal for n = {n}: expected 0 to 2n - 2, then 0 or 1");
                csplib::diagonal_of((k, kind), Size::new(n)).ok_or_else(|| malformed(line, cause()))
            };
            let diagonals = pairs.as_chunks().0.iter().map(diagonal).collect::<Result<Vec<_>>>()?;
            puzzle = puzzle.exclude(diagonals).map_err(at_line(line))?;
            continue;
        }
        // CSPLib counts its `blocks` from 1, and those who write JSON may not know.
        let base = stated.unwrap_or_else(|| match (name == "blocks", record.origin) {
            (true, Origin::Json | Origin::Table { .. }) => {
                shown_base(range(&pairs), n).unwrap_or_else(|| {
                    assumptions.push(Assumption::BlocksFromOne);
                    1
                })
            }
            (is_blocks, _) => is_blocks.into(),
        });
        let named = names
            .into_iter()
            .flatten()
            .collect::<std::result::Result<Vec<_>, _>>()
            .map_err(|error| malformed(line, error))?;
        let squares = squares_of(&pairs, n, base, line)?.chain(named);
        puzzle = if name.starts_with("block") { puzzle.block(squares) } else { puzzle.place(squares) }
            .map_err(at_line(line))?;
    }
    let format = if record.origin == Origin::Parameters { Format::Param } else { Format::Json };
    Ok(Found {
        item: puzzle,
        line: record.line.min(size_line),
        format,
        one_based: stated == Some(1),
        assumptions,
    })
}

fn pairs(field: &Field) -> Result<Vec<u32>> {
    let text = field.text();
    let (raw, is_list) = (text.trim(), text.starts_with('['));
    if is_list && group(raw).is_none() {
        return Err(malformed(field.line, "this [ is never closed. Is the file cut short?"));
    }
    let (mut all, mut rest) = (Vec::new(), inside(raw).filter(|_| is_list).unwrap_or(raw));
    // Essence′ may end a matrix with its index domain: `; int(1..2)`.
    while let Some(first) =
        tokens(rest).find(|token| !is_among(token, ", ; \t")).filter(|&token| token != "int")
    {
        rest = &rest[offset(rest, first)..];
        let pair = group(rest).unwrap_or("");
        let values: Option<Vec<u32>> = words(pair).take_while(|&word| word != "int").map(number).collect();
        let Some(values) = values.filter(|values| values.len() == 2) else {
            let line = field.line + raw[..offset(raw, rest)].matches('\n').count() as u64;
            return Err(malformed(line, "expected a pair of whole numbers, as in [[1, 2], [3, 4]]"));
        };
        all.extend(values);
        rest = &rest[pair.len()..];
    }
    Ok(all)
}
