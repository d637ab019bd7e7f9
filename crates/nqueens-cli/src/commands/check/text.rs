//! Verdicts in words.

use std::io::{self, Write};

use nqueens_board::Board;
use nqueens_toolkit::grade::{Census, Grade, Group, Status};

use crate::number::grouped;
use crate::wording::in_words;

/// `file` is the file's name, if there are several.
pub(super) fn grade(grade: &Grade, file: Option<&str>, out: &mut impl Write) -> io::Result<()> {
    if let Some(file) = file {
        write!(out, "{file}, ")?;
    }
    write!(out, "line {}", grade.line)?;
    if let Some(label) = grade.label() {
        write!(out, " ({label})")?;
    }
    let reason = in_words(&grade.reason());
    let Some((_, verdict)) = grade.board.as_ref().filter(|_| grade.status == Status::Invalid) else {
        return writeln!(out, ": {}: {reason}", grade.status.name());
    };
    writeln!(out, ": invalid for n = {}: {reason}", verdict.report.size())?;
    let mut named = grade.attacks();
    named.append(&mut grade.broken_rules());
    named.iter().try_for_each(|fault| writeln!(out, "  {fault}"))?;
    more(verdict.report.attacking_pairs() + verdict.violations.len() as u64, named.len(), out)
}

pub(super) fn census(
    census: &Census,
    file: Option<&str>,
    one_based: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    if let Some(file) = file {
        write!(out, "{file}: ")?;
    }
    let columns = |board: &Board| {
        board.columns().iter().map(|column| column + u32::from(one_based)).collect::<Vec<_>>()
    };
    let [all, missing, repeated, others] =
        [census.solutions, census.missing, census.repeated, census.others].map(|count| grouped(count.into()));
    if census.is_complete() {
        return writeln!(out, "complete: each of the {all} solutions for n = {}, once", census.size);
    }
    writeln!(
        out,
        "incomplete: of the {all} solutions for n = {}, {missing} missing and {repeated} repeated; other boards: {others}",
        census.size
    )?;
    for board in &census.first_missing {
        writeln!(out, "  missing: {:?}", columns(board))?;
    }
    more(census.missing, census.first_missing.len(), out)?;
    for (board, line, first) in &census.first_repeated {
        writeln!(out, "  repeated: {:?} on line {line}, first on line {first}", columns(board))?;
    }
    more(census.repeated, census.first_repeated.len(), out)
}

pub(super) fn groups(groups: &[Group], out: &mut impl Write) -> io::Result<()> {
    groups.iter().try_for_each(|group| {
        let name = group
            .group
            .as_ref()
            .map_or("(none)".to_owned(), |name| name.text().trim().replace(char::is_control, " "));
        let (low, high) = group.interval();
        let [accuracy, low, high] =
            [group.accuracy(), low, high].map(|share| format!("{:.1}%", 100.0 * share));
        let [valid, records] = [group.counts.valid, group.records].map(|count| grouped(count.into()));
        writeln!(out, "{name}: {valid} of {records} valid, {accuracy} (95% interval: {low} to {high})")
    })
}

fn more(all: u64, named: usize, out: &mut impl Write) -> io::Result<()> {
    match all - named as u64 {
        0 => Ok(()),
        more => writeln!(out, "  and {} more", grouped(more.into())),
    }
}
