//! The table again, with each record's verdict and its reason.

use std::io::{self, Write};

use nqueens_formats::{Field, Layout};

use super::groups::Group;
use super::summary::{Counts, Summary};
use super::verdict::Grade;
use crate::message::Wording;

/// Writes verdicts as CSV. A table keeps its titles, its separator, its byte-order mark and all its rows. For other
/// texts the first record settles the columns.
#[derive(Debug, Default)]
pub struct Gradebook {
    /// Whether the verdicts are of several files, so that each row starts with its file's name.
    has_files: bool,
    layout: Option<Layout>,
    /// The columns, once the header has been written.
    names: Option<Vec<String>>,
}

impl Gradebook {
    /// For the verdicts of one text, or of several files.
    pub fn new(has_files: bool) -> Self {
        Self { has_files, ..Self::default() }
    }

    /// Takes the layout of [`Event::Table`](super::Event::Table).
    pub fn start_table(&mut self, layout: Layout) {
        if self.names.is_none() {
            self.layout = Some(layout);
        }
    }

    /// Whether it gives back one table as it was.
    fn is_copy(&self) -> bool {
        self.layout.is_some() && !self.has_files
    }

    /// Writes the row of a verdict, and before the first the header.
    pub fn write(
        &mut self,
        out: &mut impl Write,
        grade: &Grade,
        file: Option<&str>,
        wording: &impl Wording,
    ) -> io::Result<()> {
        let mut fields: Vec<&Field> = grade.record.iter().flat_map(|record| record.fields()).collect();
        if self.names.is_none() {
            self.start(out, &fields)?;
        }
        let names = self.names.as_deref().unwrap_or_default();
        for row in grade.record.iter().flat_map(|record| record.rows_above()).filter(|_| self.is_copy()) {
            self.row(out, row)?;
        }
        let mut cells: Vec<String> = file
            .map(str::to_owned)
            .into_iter()
            .chain(names.is_empty().then(|| grade.line.to_string()))
            .collect();
        let mut take = |name: &String| {
            fields
                .iter()
                .position(|field| field.name() == name)
                .map(|at| fields.remove(at).text().into_owned())
        };
        cells.extend(names.iter().map(|name| take(name).unwrap_or_default()));
        let first_fault = grade.attacks().into_iter().chain(grade.broken_rules()).next();
        let mut reason = grade.reason();
        reason.text = match (first_fault, reason.text.split_once(". ")) {
            (Some(fault), Some((count, hint))) => format!("{count}: {fault}. {hint}"),
            (Some(fault), None) => format!("{}: {fault}", reason.text),
            (None, _) => reason.text,
        };
        cells.extend([grade.status.name().to_owned(), reason.in_words(wording)]);
        if !self.is_copy() && !names.is_empty() {
            let others: serde_json::Map<_, _> = fields
                .iter()
                .map(|field| Ok((field.name().to_owned(), serde_json::to_value(field)?)))
                .collect::<io::Result<_>>()?;
            cells.push(if others.is_empty() { String::new() } else { serde_json::to_string(&others)? });
        }
        self.row(out, &cells)
    }

    fn start(&mut self, out: &mut impl Write, fields: &[&Field]) -> io::Result<()> {
        let names: Vec<String> = fields.iter().map(|field| field.name().to_owned()).collect();
        if self.layout.as_ref().is_some_and(|layout| layout.has_byte_order_mark) {
            out.write_all("\u{feff}".as_bytes())?;
        }
        let added = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect::<Vec<_>>();
        match self.layout.as_ref().filter(|_| self.is_copy()) {
            Some(layout) => {
                let header = layout
                    .header
                    .as_ref()
                    .map(|header| [header.clone(), added(&["verdict", "reason"])].concat());
                layout.titles.iter().chain(&header).try_for_each(|row| self.row(out, row))?;
            }
            None => {
                let place =
                    added(&["file", "line"][usize::from(!self.has_files)..1 + usize::from(names.is_empty())]);
                self.row(
                    out,
                    &[
                        place,
                        names.clone(),
                        added(&["verdict", "reason", "other fields"][..3 - usize::from(names.is_empty())]),
                    ]
                    .concat(),
                )?;
            }
        }
        self.names = Some(names);
        Ok(())
    }

    /// Writes the rows below the last record of a text.
    pub fn end_text(&mut self, out: &mut impl Write, summary: &Summary) -> io::Result<()> {
        summary.rows_below.iter().filter(|_| self.is_copy()).try_for_each(|row| self.row(out, row))
    }

    /// Writes groups in place of verdicts: the fields of their JSON, the accuracy, and its interval.
    pub fn write_groups(&self, out: &mut impl Write, groups: &[Group]) -> io::Result<()> {
        let header = "group records valid invalid empty unreadable unpaired undecided accuracy low high";
        self.row(out, &header.split(' ').map(str::to_owned).collect::<Vec<_>>())?;
        groups.iter().try_for_each(|group| {
            let (Counts { valid, invalid, empty, unreadable, unpaired, undecided }, (low, high)) =
                (group.counts, group.interval());
            let counts = [group.records, valid, invalid, empty, unreadable, unpaired, undecided]
                .map(|count| count.to_string());
            let name = group.group.as_ref().map_or_else(String::new, |name| name.text().into_owned());
            self.row(
                out,
                &[&[name][..], &counts, &[group.accuracy(), low, high].map(|share| format!("{share:.4}"))]
                    .concat(),
            )
        })
    }

    fn row(&self, out: &mut impl Write, cells: &[String]) -> io::Result<()> {
        let (separator, has_crlf) =
            self.layout.as_ref().map_or((b',', false), |layout| (layout.separator, layout.has_crlf));
        if cells.is_empty() {
            return out.write_all(if has_crlf { b"\r\n" } else { b"\n" });
        }
        let end = if has_crlf { csv::Terminator::CRLF } else { csv::Terminator::Any(b'\n') };
        let mut csv = csv::WriterBuilder::new()
            .delimiter(separator)
            .terminator(end)
            .buffer_capacity(256)
            .from_writer(Vec::new());
        csv.write_record(cells.iter().map(|cell| as_text(cell)))?;
        out.write_all(&csv.into_inner().map_err(csv::IntoInnerError::into_error)?)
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
