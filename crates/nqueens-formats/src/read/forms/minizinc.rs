//! A message of `minizinc --json-stream`. Only a solution holds a board.

use serde_json::Value;

use crate::read::form::*;

pub(super) fn read(lines: &mut Input<'_>, _: &Known) -> Taken {
    let line = lines
        .peek(0)
        .filter(|line| line.text.starts_with('{') && words(&line.text).next() == Some("type"))?;
    let message: Value = serde_json::from_str(&line.text).ok()?;
    let text = match message["type"].as_str()? {
        "solution" => {
            match ["json", "default", "dzn", "raw"].iter().find_map(|&name| message["output"].get(name))? {
                Value::String(text) => text.clone(),
                object => object.to_string(),
            }
        }
        kind @ ("status" | "statistics" | "comment" | "time" | "warning")
            if message.get(kind).or(message.get("message")).is_some() =>
        {
            String::new()
        }
        _ => return None,
    };
    lines.take();
    // An array's brackets may span lines.
    let parts: Vec<&str> =
        if text.contains("[|") { text.split(';').collect() } else { text.lines().collect() };
    lines.retry_apart(&line, parts.into_iter().map(|part| (line.number, part.trim().to_owned())));
    nothing()
}
