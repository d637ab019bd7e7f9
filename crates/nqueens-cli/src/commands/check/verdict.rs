//! The verdict on one board, in words and in JSON.

use std::io::{self, Write};

use nqueens_board::{Position, Puzzle, Report, Square, Violation};
use nqueens_formats::{algebraic_name, pair_name};

use crate::number::grouped;

/// How many attacks, and how many broken constraints, are named for one board.
const NAMED: usize = 10;

pub(super) struct Verdict<'a> {
    /// The file's name, if there are several.
    file: Option<&'a str>,
    line: u64,
    report: Report,
    puzzle: Option<&'a Puzzle>,
    violations: Vec<Violation>,
    one_based: bool,
}

fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count.into()), if count == 1 { "" } else { "s" })
}

impl<'a> Verdict<'a> {
    pub(super) fn of(
        position: &Position,
        puzzle: Option<&'a Puzzle>,
        file: Option<&'a str>,
        line: u64,
        one_based: bool,
    ) -> Self {
        let violations = puzzle.map(|puzzle| puzzle.violations(position)).unwrap_or_default();
        Self { file, line, report: position.check(), puzzle, violations, one_based }
    }

    pub(super) fn is_valid(&self) -> bool {
        self.report.is_solution() && self.violations.is_empty()
    }

    /// `c8 (0, 2)`, or the pair alone where a name would need two letters.
    fn name(&self, square: Square) -> String {
        let (size, pair) = (self.report.size(), pair_name(square, self.one_based));
        algebraic_name(square, size)
            .filter(|_| size.get() <= 26)
            .map_or(pair.clone(), |name| format!("{name} {pair}"))
    }

    fn describe(&self, violation: &Violation) -> String {
        match *violation {
            Violation::WrongSize(size) => {
                format!(
                    "the board has {size} rows, and the puzzle has {}",
                    self.puzzle.map(Puzzle::size).unwrap_or(size)
                )
            }
            Violation::Missing(square) => format!("the given queen on {} is missing", self.name(square)),
            Violation::Blocked(square) => {
                format!("the queen on {} is on a blocked square", self.name(square))
            }
            Violation::Excluded(square, _) => {
                format!("the queen on {} is on an excluded diagonal", self.name(square))
            }
            _ => "a rule of the puzzle is broken".to_owned(),
        }
    }

    pub(super) fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let (line, report, n) = (self.line, &self.report, self.report.size());
        if let Some(file) = self.file {
            write!(out, "{file}, ")?;
        }
        if self.is_valid() {
            let of = if self.puzzle.is_some() { " of the puzzle" } else { "" };
            return writeln!(out, "line {line}: valid: a solution{of} for n = {n}");
        }
        let (queens, pairs, broken) =
            (report.queens(), report.attacking_pairs(), self.violations.len() as u64);
        let faults = [
            (queens != u64::from(n.get())).then(|| format!("{} instead of {n}", counted(queens, "queen"))),
            (pairs > 0).then(|| counted(pairs, "attacking pair")),
            (broken > 0).then(|| counted(broken, "broken rule") + " of the puzzle"),
        ];
        let faults: Vec<String> = faults.into_iter().flatten().collect();
        writeln!(out, "line {line}: invalid for n = {n}: {}", faults.join(", "))?;
        for &(one, other) in report.conflicts().iter().take(NAMED) {
            let along = match (one.row == other.row, one.column == other.column) {
                (true, _) => "row",
                (_, true) => "column",
                _ => "diagonal",
            };
            writeln!(out, "  {} and {} attack each other along a {along}", self.name(one), self.name(other))?;
        }
        for violation in self.violations.iter().take(NAMED) {
            writeln!(out, "  {}", self.describe(violation))?;
        }
        match pairs.saturating_sub(NAMED as u64) + broken.saturating_sub(NAMED as u64) {
            0 => Ok(()),
            more => writeln!(out, "  and {} more", grouped(more.into())),
        }
    }

    /// Written directly, since a stream may have millions of boards.
    pub(super) fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let report = &self.report;
        let pair =
            |square: Square| [square.row.get(), square.column.get()].map(|at| at + u32::from(self.one_based));
        let conflicts: Vec<_> =
            report.conflicts().iter().take(NAMED).map(|&(one, other)| [pair(one), pair(other)]).collect();
        write!(
            out,
            r#"{{"valid": {}, "n": {}, "queens": {}, "attacking_pairs": {}, "conflicts": {conflicts:?}, "line": {}"#,
            self.is_valid(),
            report.size(),
            report.queens(),
            report.attacking_pairs(),
            self.line,
        )?;
        if let Some(file) = self.file {
            write!(out, r#", "file": {}"#, serde_json::json!(file))?;
        }
        if self.puzzle.is_some() {
            let named: Vec<String> =
                self.violations.iter().take(NAMED).map(|violation| self.describe(violation)).collect();
            write!(
                out,
                r#", "broken_rules": {}, "violations": {}"#,
                self.violations.len(),
                serde_json::json!(named)
            )?;
        }
        writeln!(out, "}}")
    }
}
