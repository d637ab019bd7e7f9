//! `check --csv`: the table again, with each record's verdict and its reason.

use std::io::{self, Write};

use nqueens_formats::{Field, Record};
use nqueens_toolkit::grade::Grade;

use super::verdict::Pen;

/// The first record settles the columns and the separator.
pub(super) struct Sheet {
    names: Vec<String>,
    /// Whether a last column holds, as JSON, any fields that the first record lacks.
    has_others: bool,
    csv: csv::WriterBuilder,
}

/// A row of the sheet.
pub(super) struct Row<'a> {
    pub(super) record: Option<&'a Record>,
    pub(super) line: Option<u64>,
    pub(super) verdict: &'a str,
    pub(super) reason: String,
}

impl<'a> Row<'a> {
    pub(super) fn of(grade: &Grade<'a>, one_based: bool) -> Self {
        let first = grade.attacks(one_based).into_iter().chain(grade.broken_rules(one_based)).next();
        let reason = grade.reason() + &first.map_or_else(String::new, |fault| format!(": {fault}"));
        Self { record: grade.record, line: Some(grade.line), verdict: grade.status.name(), reason }
    }

    fn fields(&self) -> &'a [Field] {
        self.record.map_or(&[], Record::fields)
    }
}

impl Sheet {
    /// Writes the header.
    pub(super) fn start(first: &Row<'_>, pen: Pen<'_>, out: &mut impl Write) -> io::Result<Self> {
        let separator = first.record.and_then(Record::separator);
        let mut csv = csv::WriterBuilder::new();
        csv.delimiter(separator.filter(|&byte| byte != b'|').unwrap_or(b',')).buffer_capacity(256);
        let names: Vec<String> = first.fields().iter().map(|field| field.name().to_owned()).collect();
        let has_others = first.record.is_some() && (separator.is_none() || pen.file.is_some());
        let sheet = Self { names: names.clone(), has_others, csv };
        out.write_all(&sheet.row(
            pen.file.map(|_| "file"),
            "line",
            names,
            ["verdict", "reason", "other fields"],
        )?)?;
        Ok(sheet)
    }

    pub(super) fn write(&self, row: &Row<'_>, pen: Pen<'_>, out: &mut impl Write) -> io::Result<()> {
        let mut fields: Vec<&Field> = row.fields().iter().collect();
        let mut take = |name: &String| {
            fields
                .iter()
                .position(|field| field.name() == name)
                .map(|at| fields.remove(at).text().into_owned())
        };
        let cells = self.names.iter().map(|name| take(name).unwrap_or_default()).collect();
        let others: Vec<String> = fields
            .iter()
            .map(|field| format!("{}: {}", serde_json::json!(field.name()), field.json()))
            .collect();
        let others = if others.is_empty() { String::new() } else { format!("{{{}}}", others.join(", ")) };
        let line = row.line.map_or_else(String::new, |line| line.to_string());
        out.write_all(&self.row(pen.file, &line, cells, [row.verdict, &row.reason, &others])?)
    }

    fn row(
        &self,
        file: Option<&str>,
        line: &str,
        cells: Vec<String>,
        added: [&str; 3],
    ) -> io::Result<Vec<u8>> {
        let place = file.into_iter().chain(self.names.is_empty().then_some(line));
        let all = place
            .chain(cells.iter().map(String::as_str))
            .chain(added.into_iter().take(2 + usize::from(self.has_others)));
        let mut csv = self.csv.from_writer(Vec::new());
        csv.write_record(all.map(as_text))?;
        csv.into_inner().map_err(csv::IntoInnerError::into_error)
    }
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe stands before it.
fn as_text(cell: &str) -> String {
    let is_number = cell
        .strip_prefix('-')
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()) && rest.parse::<f64>().is_ok());
    let is_formula = cell.starts_with(['\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula && !is_number { format!("'{cell}") } else { cell.to_owned() }
}
