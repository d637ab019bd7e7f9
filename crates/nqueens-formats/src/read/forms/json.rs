//! A JSON object, or a dictionary as Python and JavaScript print it.

use crate::read::known::Known;
use crate::read::lines::Input;
use crate::read::piece::{Piece, Taken, nothing};
use crate::read::record::Record;
use crate::read::vocabulary::{is_among, is_answer_field, is_board_field, is_column, is_label_field, is_row};
use crate::read::words::{is_word, tokens, words};

pub(super) fn read(lines: &mut Input<'_>, _: &Known) -> Taken {
    let line = lines.peek(0).filter(|line| line.numbers.is_none())?;
    let text = line.text.trim().trim_end_matches([',', ';']);
    let after_brace = text.strip_prefix('{')?;
    let is_quoted = after_brace.trim_start().starts_with('"') && text.contains(':');
    (is_quoted || tokens(after_brace).filter(|&token| token != "'").nth(1) == Some(":")).then_some(())?;
    let mut record = Record::from_json(text, line.number);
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
    if !is_answer && has(|name| is_among(name, "level severity event")) {
        return nothing();
    }
    // An object around the records: `{"results": [{...}, {...}]}`.
    let mut tables = record.fields.iter().filter(|field| tokens(&field.raw).take(2).eq(["[", "{"]));
    if let (Some(table), None, false) =
        (tables.next(), tables.next(), is_answer || has(|name| is_among(name, "n")))
    {
        lines.retry_apart(&line, [(table.line, table.raw.clone())].into_iter());
        return nothing();
    }
    Some(vec![Piece::Record(record)])
}

/// Respells single quotes, bare keys, tuples, `True` and trailing commas.
fn as_json(mut text: &str) -> String {
    let mut json = String::new();
    while let Some(token) = tokens(text).next() {
        let start = text.find(token).unwrap_or_default();
        let (mut rest, space) = (&text[start + token.len()..], &text[..start]);
        json += space;
        let next = rest.trim_start();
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
            "True" | "False" => json += &token.to_lowercase(),
            "None" | "NaN" | "nan" | "inf" | "Infinity" => json += "null",
            _ if is_word(token) && next.starts_with(':') => json.extend(["\"", token, "\""]),
            _ => json += token,
        }
        text = rest;
    }
    json
}
