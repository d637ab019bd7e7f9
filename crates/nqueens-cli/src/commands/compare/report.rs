//! The rows as CSV and JSON.

use nqueens_toolkit::{Field, Measurement};
use serde_json::{Map, Value, json};

pub(super) fn json(rows: &[Measurement], seed: Option<u64>, finished: bool) -> String {
    json!({"rows": rows.iter().map(fields).collect::<Vec<_>>(), "seed": seed, "finished": finished})
        .to_string()
}

/// A program may read a CSV by position, so the columns from `task` on come only `with_trials`.
pub(super) fn csv(rows: &[Measurement], with_trials: bool) -> anyhow::Result<String> {
    let cell = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    let mut table = csv::Writer::from_writer(Vec::new());
    let mut names = Measurement::field_names();
    names.truncate(names.iter().take_while(|&&name| with_trials || name != "task").count());
    table.write_record(&names)?;
    rows.iter().try_for_each(|row| table.write_record(fields(row).values().take(names.len()).map(cell)))?;
    Ok(String::from_utf8(table.into_inner()?)?.trim_end().to_owned())
}

fn fields(row: &Measurement) -> Map<String, Value> {
    let value = |name: &str, field| match field {
        Field::Empty => Value::Null,
        Field::Text(text) => json!(text),
        Field::Whole(number) => json!(number),
        Field::Count(count) => json!(count.to_string()),
        Field::Real(number) if name.starts_with("mean_") => json!(number),
        Field::Real(number) => json!(significant(number)),
        Field::Flag(flag) => json!(flag),
        Field::Board(board) => json!(board.columns()),
    };
    row.fields().into_iter().map(|(name, field)| (name.to_owned(), value(name, field))).collect()
}

/// No clock gives more than four digits twice running.
fn significant(value: f64) -> f64 {
    format!("{value:.3e}").parse().unwrap_or(value)
}
