//! A JSON object, or a dictionary as Python and JavaScript print it.

use crate::read::form::*;
use crate::read::record::{Field, Record};

pub(super) fn read(lines: &mut Input<'_>, known: &Known) -> Taken {
    let line = lines.peek(0).filter(|line| line.numbers.is_none())?;
    let text = line.text.trim().trim_end_matches([',', ';', '.']);
    let after_brace = text.strip_prefix('{')?;
    let is_quoted = after_brace.trim_start().starts_with('"') && text.contains(':');
    (is_quoted || tokens(after_brace).filter(|&token| token != "'").nth(1) == Some(":")).then_some(())?;
    let mut record = Record::from_json(text, line.number);
    // numpy's wrappers come off first, in a form of their own.
    (record.fault.is_none() || !text.contains(": np.") || line.depth > 0).then_some(())?;
    if record.fault.is_some() {
        record = Some(Record::from_json(&as_json(text), line.number))
            .filter(|mended| mended.fault.is_none())
            .unwrap_or(record);
    }
    let has = |test: fn(&str) -> bool| record.find(test).is_some();
    let is_answer = has(is_board_field) || has(is_answer_field) || has(is_label_field);
    // Numbered variables and single squares have forms of their own.
    let is_numbered = |name: &str| name.trim_end_matches(']').ends_with(|c: char| c.is_ascii_digit());
    let are_numbers = record.fields.iter().all(|field| field.is_scalar()) && record.fault.is_none();
    if are_numbers && (words(after_brace).step_by(2).all(is_numbered) || has(is_row) && has(is_column)) {
        return None;
    }
    lines.take();
    // `{"rows": [0, 1, 2, 3], "cols": [1, 3, 0, 2]}` is one board.
    let axis = |test: fn(&str) -> bool| Numbers::of(&record.find(test).filter(|field| field.is_list())?.raw);
    if let Some((rows, columns)) = axis(is_row)
        .and_then(|rows| Some((rows.values, axis(is_column)?.values)))
        .filter(|(rows, columns)| rows.len() == columns.len())
    {
        let pairs: Vec<(u32, u32)> = rows.into_iter().zip(columns).collect();
        record.fields.retain(|field| !is_row(&field.name) && !is_column(&field.name));
        record.fields.push(Field {
            is_json: true,
            ..Field::new("pairs", &format!("{pairs:?}").replace('(', "[").replace(')', "]"), line.number)
        });
        return Some(vec![Piece::Record(record)]);
    }
    // An object around the records: `{"results": [{...}, {...}]}`.
    let mut tables = record.fields.iter().filter(|field| tokens(&field.raw).take(2).eq(["[", "{"]));
    let asked = known.column.as_deref().and_then(|path| path.split('.').next());
    let is_answer = is_answer || record.find(|name| Some(name) == asked).is_some();
    if let (Some(table), None, false) =
        (tables.next(), tables.next(), is_answer || has(|name| is_among(name, "n")))
    {
        lines.retry_apart(&line, [(table.line, table.raw.clone())].into_iter());
        return nothing();
    }
    Some(vec![Piece::Record(record)])
}

/// Respells single quotes, bare keys, tuples, `True`, and commas that are missing or spare.
fn as_json(mut text: &str) -> String {
    let mut json = String::new();
    while let Some(token) = tokens(text).next() {
        let start = text.find(token).unwrap_or_default();
        let (mut rest, space) = (&text[start + token.len()..], &text[..start]);
        json += space;
        let next = rest.trim_start();
        let follows_value = json.trim_end().ends_with(|c: char| c.is_alphanumeric() || "\"]}".contains(c));
        if follows_value && (is_word(token) || token.starts_with(OPENERS) || token.starts_with(QUOTES)) {
            json.push(',');
        }
        match token {
            "\"" | "'" => {
                let end = rest.match_indices(token).find(|&(at, _)| !rest[..at].ends_with('\\'));
                let Some((end, _)) = end else { break };
                let inner = rest[..end].replace("\\'", "'").replace("\\\"", "\"").replace('"', "\\\"");
                json.extend(["\"", &inner, "\""]);
                rest = &rest[end + 1..];
            }
            "(" => json.push('['),
            ")" => json.push(']'),
            "," if next.starts_with([']', ')', '}']) => {}
            ";" => json.push(','),
            _ if is_among(token, "true false") => json += &token.to_lowercase(),
            "None" | "NaN" | "nan" | "inf" | "Infinity" => json += "null",
            _ if is_word(token) && next.starts_with(':') => json.extend(["\"", token, "\""]),
            _ => json += token,
        }
        text = rest;
    }
    json
}
