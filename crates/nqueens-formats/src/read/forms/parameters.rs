//! `n = 8`, and the lists of a puzzle that may follow it: `letting blocks = [[1, 2]]`.

use crate::read::form::*;
use crate::read::record::{Field, Origin, Record};

pub(super) fn read(lines: &mut Input<'_>, known: &Known) -> Taken {
    let mut fields: Vec<Field> = Vec::new();
    // A name that comes a second time starts the next puzzle.
    while let Some(line) = lines.peek(0)
        && let Some((name, value, rest)) = statement(&line, known)
        && fields.iter().all(|field| !field.name.eq_ignore_ascii_case(name))
    {
        lines.take();
        if is_among(name, "placed blocked") {
            let cause = "placed and blocked are read only as fields of a JSON object. MiniZinc data is written but not read";
            return refuse(malformed(line.number, cause));
        }
        fields.push(Field::new(name, value, line.number_of(value)));
        if !rest.is_empty() {
            lines.retry(&line, rest);
        }
    }
    let lacks_sign =
        |line: &Line| line.text.strip_prefix("letting ").is_some_and(|rest| tokens(rest).nth(1) == Some("["));
    if let Some(line) = lines.take_with(|line| lacks_sign(line).then_some(line.number)) {
        return refuse(malformed(line, "expected = or be after the name"));
    }
    let first = fields.first()?;
    if !fields.iter().any(Field::is_list) {
        let sizes = fields.iter().filter(|field| is_size_field(&field.name));
        let piece = |size: &Field| {
            number(&size.raw)
                .map_or_else(|| Piece::Error(stray(size.line, &size.raw)), |n| Piece::Size(n, size.line))
        };
        return Some(sizes.map(piece).collect());
    }
    if let Some(line) = lines.take_with(|next| next.numbers.as_ref().map(|_| next.number)) {
        return refuse(malformed(
            line,
            format!("these numbers are no part of the puzzle of line {}", first.line),
        ));
    }
    let line = first.line;
    if let Some((n, at)) = known.stated.filter(|_| !fields.iter().any(|field| is_size_field(&field.name))) {
        fields.push(Field::new("n", &n.to_string(), at));
    }
    Some(vec![Piece::Record(Record { line, origin: Origin::Parameters, fields, fault: None })])
}

/// The name, the value and the rest of the line.
fn statement<'a>(line: &'a Line, known: &Known) -> Option<(&'a str, &'a str, &'a str)> {
    let text = line.numbers.is_none().then_some(line.text.trim_start())?;
    let is_letting = tokens(text).next().is_some_and(|word| is_among(word, "letting"));
    let mut tokens = tokens(text).filter(|&token| token != "\t").skip(is_letting.into());
    let name = tokens.next()?;
    tokens.next().filter(|sign| is_among(sign, "= : be"))?;
    let first = tokens.find(|token| !is_among(token, "= ,"))?;
    let from = &text[offset(text, first)..];
    let is_list = first == "[" || first.starts_with("array");
    let value = if is_list { group(from).unwrap_or(from) } else { first };
    let is_number = is_word(first)
        && first.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit())
        && !first.contains(['x', '×']);
    let is_pairs = is_list
        && (known.wants_puzzles()
            || value.matches('[').count() > 1
            || !value.contains(|c: char| c.is_ascii_digit())
            || is_letting
            || first != "[");
    let is_unknown_list =
        is_letting && is_list && known.wants_puzzles() && !is_among(name, "q queens board columns");
    // `n = 8: 92 solutions` reports on a size, and gives it to no board.
    (is_list || !words(from).any(is_measure)).then_some(())?;
    let rest = from[value.len()..].trim_start_matches([' ', ';', ':', ',', '\t']);
    let rest =
        if rest.strip_prefix(['x', '×']).is_some_and(|other| other.trim() == value) { "" } else { rest };
    (is_number && (is_size_field(name) || is_among(name, "numdiags"))
        || is_constraint(name) && is_pairs
        || is_unknown_list)
        .then_some((name, value, rest))
}
