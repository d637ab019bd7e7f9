//! A report as JSON, and the same fields as CSV.

use std::io::{self, Write};

use nqueens_toolkit::{AnyReport, Square};
use serde::Serialize;
use serde_json::{Value, json};

/// One line: the record, and the id of its puzzle if that has one.
pub(crate) fn write_json(
    out: &mut impl Write,
    record: &impl Serialize,
    id: Option<&Value>,
) -> io::Result<()> {
    #[derive(Serialize)]
    struct WithId<'a, T> {
        #[serde(flatten)]
        record: &'a T,
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<&'a Value>,
    }
    serde_json::to_writer(&mut *out, &WithId { record, id })?;
    out.write_all(b"\n")
}

/// A row for the report, for each of a comparison's, or for each square that was counted. No cell holds text of the user's.
pub(super) fn write_csv(
    out: &mut impl Write,
    report: &AnyReport,
    with_header: bool,
    one_based: bool,
) -> anyhow::Result<()> {
    let records: Vec<Value> = match report {
        AnyReport::Comparison(comparison) => comparison.rows.iter().map(serde_json::to_value).collect(),
        AnyReport::BySquare(counted) => {
            let first = u32::from(one_based);
            let counts = counted.n.squares().zip(counted.squares.iter().flatten().flatten());
            let record = |(Square { row, column }, count): (Square, &u128)| json!({"row": row.get() + first, "column": column.get() + first, "count": count.to_string()});
            Ok(counts.map(record).collect())
        }
        _ => serde_json::to_value(report).map(|record| vec![record]),
    }?;
    let mut table = csv::Writer::from_writer(Vec::new());
    for (row, record) in records.iter().filter_map(Value::as_object).enumerate() {
        let fields = || record.iter().filter(|&(name, _)| name != "reason");
        if with_header && row == 0 {
            table.write_record(fields().map(|(name, _)| name))?;
        }
        table.write_record(fields().map(|(_, value)| match value {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        }))?;
    }
    Ok(out.write_all(&table.into_inner()?)?)
}
