//! The rows as tables, CSV and JSON.

use nqueens_toolkit::{Algorithm, Board, Field, Measurement, Operation, SpeedUp, Task};
use serde_json::{Map, Value, json};

use crate::number::{duration, grouped};

/// The most columns of a board that a table shows.
const SHOWN: usize = 14;

pub(super) fn json(rows: &[Measurement], seed: Option<u64>, finished: bool) -> String {
    json!({"rows": rows.iter().map(fields).collect::<Vec<_>>(), "seed": seed, "finished": finished})
        .to_string()
}

pub(super) fn csv(rows: &[Measurement]) -> anyhow::Result<String> {
    let cell = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(Measurement::field_names())?;
    rows.iter().try_for_each(|row| table.write_record(fields(row).values().map(cell)))?;
    Ok(String::from_utf8(table.into_inner()?)?.trim_end().to_owned())
}

fn fields(row: &Measurement) -> Map<String, Value> {
    let value = |field| match field {
        Field::Empty => Value::Null,
        Field::Text(text) => json!(text),
        Field::Whole(number) => json!(number),
        Field::Count(count) => json!(count.to_string()),
        Field::Real(number) => json!(significant(number)),
        Field::Flag(flag) => json!(flag),
        Field::Board(board) => json!(board.columns()),
    };
    row.fields().into_iter().map(|(name, field)| (name.to_owned(), value(field))).collect()
}

/// No clock gives more than four digits twice running.
fn significant(value: f64) -> f64 {
    format!("{value:.3e}").parse().unwrap_or(value)
}

/// Two tables, since exact counters and a board do not fit on one line.
pub(super) fn tables(rows: &[Measurement]) -> String {
    let count = |count: Option<u64>| count.map_or_else(String::new, |count| grouped(count.into()));
    let header = ["solutions", "candidates", "time", "speed-up", "last solution"].map(str::to_owned);
    let mut parts = vec![table(header.to_vec(), true, rows.iter(), |row| {
        vec![
            row.solutions.map_or_else(String::new, grouped),
            count(row.operations(Operation::Candidate)),
            marked(time(row.seconds), row.estimated),
            row.speed_up.map_or_else(String::new, speed_up),
            row.last.as_ref().map_or_else(String::new, board),
        ]
    })];
    let counted = rows.iter().filter(|row| row.operations(Operation::Candidate).is_some());
    if counted.clone().next().is_some() {
        let others = &Measurement::COUNTERS[1..];
        let header = others.iter().map(|(name, _)| name.replace('_', " ")).collect();
        parts.push(table(header, false, counted, |row| {
            others.iter().map(|&(_, operation)| count(row.operations(operation))).collect()
        }));
    }
    let one = Algorithm::names(|algorithm| !algorithm.can(Task::Count));
    let one = format!("These find one solution, and the others find all: {one}.");
    let notes = [
        (rows.iter().any(|row| row.speed_up.is_some()), "A speed-up is over the row above."),
        (
            rows.iter().any(|row| row.estimated),
            "~ marks an estimate: the search did not run. Allow more with --budget.",
        ),
        (rows.iter().any(|row| !row.finds_all()), &one),
    ];
    let notes: Vec<&str> = notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect();
    parts.extend((!notes.is_empty()).then(|| notes.join("\n")));
    parts.join("\n\n")
}

/// Names and boards are set to the left, and numbers to the right. Sizes of several rows stand apart.
fn table<'a>(
    header: Vec<String>,
    ends_in_board: bool,
    rows: impl Iterator<Item = &'a Measurement>,
    cells: impl Fn(&Measurement) -> Vec<String>,
) -> String {
    let rows: Vec<&Measurement> = rows.collect();
    let mut lines = vec![[vec!["algorithm".to_owned(), "n".to_owned()], header].concat()];
    for (index, group) in rows.chunk_by(|one, other| one.size == other.size).enumerate() {
        lines.extend((index > 0 && group.len() > 1).then(Vec::new));
        let line =
            |row: &&Measurement| [vec![row.algorithm.to_string(), row.size.to_string()], cells(row)].concat();
        lines.extend(group.iter().map(line));
    }
    let width = |at: usize| lines.iter().filter_map(|line| Some(line.get(at)?.chars().count())).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let set = |line: &Vec<String>| {
        let padded = line.iter().zip(&widths).enumerate().map(|(at, (cell, &width))| {
            let left = at == 0 || ends_in_board && at + 1 == widths.len();
            if left { format!("{cell:<width$}  ") } else { format!("{cell:>width$}  ") }
        });
        padded.collect::<String>().trim_end().to_owned()
    };
    lines.iter().map(set).collect::<Vec<_>>().join("\n")
}

fn time(seconds: f64) -> String {
    if seconds < 1e-6 { format!("{:.0} ns", seconds * 1e9) } else { duration(seconds) }
}

fn speed_up(SpeedUp { ratio, estimated, .. }: SpeedUp) -> String {
    let text = match ratio {
        0.001..0.01 => format!("{ratio:.3}×"),
        0.01..1.0 => format!("{ratio:.2}×"),
        1.0..100.0 => format!("{ratio:.1}×"),
        100.0..1e6 => format!("{}×", grouped(ratio.round() as u128)),
        _ => format!("{ratio:.1e}×"),
    };
    marked(text, estimated)
}

fn marked(text: String, estimated: bool) -> String {
    if estimated { format!("~{text}") } else { text }
}

fn board(board: &Board) -> String {
    let columns = board.columns();
    let shown = if columns.len() <= SHOWN { columns.len() } else { SHOWN / 2 };
    let mut cells: Vec<String> = columns[..shown].iter().map(u32::to_string).collect();
    cells.extend((shown < columns.len()).then(|| "...".to_owned()));
    format!("[{}]", cells.join(", "))
}
