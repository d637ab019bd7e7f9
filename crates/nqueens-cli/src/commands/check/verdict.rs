//! Verdicts in words and in JSON.

use std::io::{self, Write};

use nqueens_board::{Board, Square};
use nqueens_toolkit::grade::{Census, Grade, Status};
use serde_json::json;

use crate::number::grouped;

/// How verdicts are written.
#[derive(Clone, Copy)]
pub(super) struct Pen<'a> {
    /// The file's name, if there are several.
    pub(super) file: Option<&'a str>,
    pub(super) one_based: bool,
}

impl Pen<'_> {
    pub(super) fn text(self, grade: &Grade<'_>, out: &mut impl Write) -> io::Result<()> {
        if let Some(file) = self.file {
            write!(out, "{file}, ")?;
        }
        write!(out, "line {}", grade.line)?;
        if let Some(label) = grade.record.and_then(|record| record.label()) {
            let label: String =
                label.text().trim().chars().map(|c| if c.is_control() { ' ' } else { c }).take(60).collect();
            write!(out, " ({label})")?;
        }
        let Some((_, verdict)) = grade.board.as_ref().filter(|_| grade.status == Status::Invalid) else {
            return writeln!(out, ": {}: {}", grade.status.name(), grade.reason());
        };
        writeln!(out, ": invalid for n = {}: {}", verdict.report.size(), grade.reason())?;
        let named = [grade.attacks(self.one_based), grade.broken_rules(self.one_based)].concat();
        named.iter().try_for_each(|fault| writeln!(out, "  {fault}"))?;
        more(verdict.report.attacking_pairs() + verdict.violations.len() as u64, named.len(), out)
    }

    /// Written directly, since a stream may have millions of boards.
    pub(super) fn json(self, grade: &Grade<'_>, out: &mut impl Write) -> io::Result<()> {
        write!(out, r#"{{"valid": {}, "#, grade.status == Status::Valid)?;
        match &grade.board {
            Some((_, verdict)) => {
                let report = &verdict.report;
                let pair = |square: Square| {
                    [square.row.get(), square.column.get()].map(|at| at + u32::from(self.one_based))
                };
                let conflicts: Vec<_> = report
                    .conflicts()
                    .iter()
                    .take(Grade::NAMED)
                    .map(|&(one, other)| [pair(one), pair(other)])
                    .collect();
                let (n, queens, pairs) = (report.size(), report.queens(), report.attacking_pairs());
                write!(
                    out,
                    r#""n": {n}, "queens": {queens}, "attacking_pairs": {pairs}, "conflicts": {conflicts:?}"#
                )?;
            }
            None => write!(out, r#""n": null, "queens": null, "attacking_pairs": null, "conflicts": []"#)?,
        }
        write!(out, r#", "line": {}"#, grade.line)?;
        if let Some(file) = self.file {
            write!(out, r#", "file": {}"#, json!(file))?;
        }
        if let Some((_, verdict)) =
            grade.board.as_ref().filter(|(_, verdict)| grade.has_puzzle || !verdict.violations.is_empty())
        {
            let (count, named) = (verdict.violations.len(), json!(grade.broken_rules(self.one_based)));
            write!(out, r#", "broken_rules": {count}, "violations": {named}"#)?;
        }
        write!(out, r#", "status": "{}""#, grade.status.name())?;
        if grade.status != Status::Valid {
            write!(out, r#", "reason": {}"#, json!(grade.reason()))?;
        }
        if let Some(record) = grade.record {
            write!(out, r#", "record": {{"#)?;
            for (at, field) in record.fields().iter().filter(|field| !field.is_answer()).enumerate() {
                write!(out, "{}{}: {}", if at == 0 { "" } else { ", " }, json!(field.name()), field.json())?;
            }
            write!(out, "}}")?;
        }
        writeln!(out, "}}")
    }

    pub(super) fn census_text(self, census: &Census, out: &mut impl Write) -> io::Result<()> {
        if let Some(file) = self.file {
            write!(out, "{file}: ")?;
        }
        let [all, missing, repeated, others] =
            [census.solutions, census.missing, census.repeated, census.others]
                .map(|count| grouped(count.into()));
        if census.is_complete() {
            return writeln!(out, "complete: each of the {all} solutions for n = {}, once", census.size);
        }
        writeln!(
            out,
            "incomplete: of the {all} solutions for n = {}, {missing} missing and {repeated} repeated; other boards: {others}",
            census.size
        )?;
        for board in &census.first_missing {
            writeln!(out, "  missing: {:?}", self.columns(board))?;
        }
        more(census.missing, census.first_missing.len(), out)?;
        for (board, line, first) in &census.first_repeated {
            writeln!(out, "  repeated: {:?} on line {line}, first on line {first}", self.columns(board))?;
        }
        more(census.repeated, census.first_repeated.len(), out)
    }

    pub(super) fn census_json(self, census: &Census, out: &mut impl Write) -> io::Result<()> {
        let repeat = |(board, line, first): &(Board, u64, u64)| json!({"columns": self.columns(board), "line": line, "first_line": first});
        let mut object = json!({
            "valid": census.is_complete(),
            "n": census.size.get(),
            "status": if census.is_complete() { "complete" } else { "incomplete" },
            "solutions": census.solutions,
            "missing": census.missing,
            "repeated": census.repeated,
            "others": census.others,
            "first_missing": census.first_missing.iter().map(|board| self.columns(board)).collect::<Vec<_>>(),
            "first_repeated": census.first_repeated.iter().map(repeat).collect::<Vec<_>>(),
        });
        if let Some(file) = self.file {
            object["file"] = file.into();
        }
        writeln!(out, "{object}")
    }

    fn columns(self, board: &Board) -> Vec<u32> {
        board.columns().iter().map(|column| column + u32::from(self.one_based)).collect()
    }
}

fn more(all: u64, named: usize, out: &mut impl Write) -> io::Result<()> {
    match all - named as u64 {
        0 => Ok(()),
        more => writeln!(out, "  and {} more", grouped(more.into())),
    }
}
