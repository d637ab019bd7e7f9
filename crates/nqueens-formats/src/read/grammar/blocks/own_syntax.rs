//! The lines that programs write in a syntax of their own: comments, models, XML and parameters.

use super::{Blocks, doubtful_givens};
use crate::Format;
use crate::read::draft::{Draft, Queens};
use crate::read::grammar::parameters::parameter;
use crate::read::grammar::piece::{Piece, PieceKind};
use crate::read::grammar::run::Run;
use crate::read::grammar::{line, marks, solvers};
use crate::read::known::Wanted;

impl Blocks {
    pub(super) fn is_comment(&mut self, line: &str) -> bool {
        self.is_dimacs |=
            self.lines == 0 && (line == "c" || line.starts_with("c ")) || line.starts_with("s SAT");
        if let Some(count) = line.strip_prefix("# Rows ").and_then(|count| count.parse::<u32>().ok()) {
            self.constraints_ahead = count.saturating_add(1);
        }
        if self.constraints_ahead > 0 {
            self.constraints_ahead -= 1;
            return true;
        }
        match line.as_bytes() {
            _ if line.starts_with("% Data for queens.mzn") || line.starts_with("c N-Queens, n") => false,
            [b'c'] | [b'c' | b'd', b' ', ..] => self.is_dimacs,
            // The statistics of z3, and the tables and cut lists of CP-SAT's log.
            [b'(', b':', b'a'..=b'z', ..] | [b':', b'a'..=b'z', ..] => line.split_whitespace().count() == 2,
            [b'\'', ..] if line.contains("':   ") && !line.contains(['[', ',']) => true,
            [b'[', b'A'..=b'Z', ..] if line.ends_with(",...") => true,
            _ if self.known.is_reply
                || line.starts_with("#const")
                || line::has_failed_cell(line)
                || line::sheet_number(line).is_some() =>
            {
                false
            }
            [b'%' | b'$', ..] | [b'/', b'/', ..] => !line.ends_with('$'),
            [b'#', ..] => {
                line.contains(|c: char| c.is_alphabetic() && !marks::is_mark(c)) || line.contains('[')
            }
            _ => false,
        }
    }

    pub(super) fn end_parameters(&mut self) {
        if let Some(&(_, _, line)) = self.parameters.first() {
            let size = self
                .stated
                .filter(|stated| !stated.is_title)
                .map(|stated| ("n".to_owned(), stated.n.to_string(), stated.line));
            let all = size.into_iter().chain(self.parameters.drain(..)).collect();
            let line = self.stated.map_or(line, |stated| stated.line.min(line));
            self.pieces.push(if self.has_plain_squares {
                doubtful_givens(line)
            } else {
                Piece::new(line, PieceKind::Parameters(all))
            });
        }
    }

    /// Takes a line of a format that has its own syntax, if this is one.
    pub(super) fn take_special(&mut self, number: u64, text: &str) -> bool {
        let trimmed = text.trim();
        let bare = trimmed.strip_prefix("v ").unwrap_or(trimmed);
        if ["<svg", "p cnf ", "% Data for queens.mzn", "c N-Queens, n"]
            .iter()
            .any(|start| trimmed.starts_with(start))
        {
            self.add(Piece::fault(number, "this format is written but not read"));
            self.constraints_ahead = u32::MAX;
            return true;
        }
        if bare.starts_with("<instantiation") {
            self.flush();
            self.run = Run::Xml(number, String::new());
        }
        if let Run::Xml(_, all) = &mut self.run {
            all.extend([bare, " "]);
            if bare.contains("</instantiation>") {
                self.flush();
            }
            return true;
        }
        let is_model = bare.len() < trimmed.len() || bare.starts_with("-1 ") || bare.starts_with("1 -2 ");
        let mut first = Vec::new();
        let values = if let Run::Model(_, values) = &mut self.run {
            Some(values)
        } else {
            is_model.then_some(&mut first)
        };
        if let Some(has_ended) = values.and_then(|values| solvers::literals(bare, values)) {
            if !first.is_empty() {
                self.flush();
                self.run = Run::Model(number, first);
            }
            if has_ended && let Run::Model(line, values) = std::mem::take(&mut self.run) {
                self.add(Piece::of(line, Ok(Draft::new(line, Format::Grid, Queens::Model(values)))));
            }
            return true;
        }
        if let Some((_, value, _)) = self.parameters.last_mut().filter(|last| last.1.is_empty()) {
            value.push_str(trimmed.trim_end_matches(';'));
            return true;
        }
        if let Some((name, value)) = parameter(trimmed, self.known.wanted == Wanted::Puzzles) {
            self.flush();
            if self.parameters.iter().any(|known| known.0 == name) {
                self.end_parameters();
            }
            self.parameters.push((name.to_owned(), value.to_owned(), number));
            return true;
        }
        let mut words = trimmed.split(' ');
        if let (Some("Column" | "Columns"), Some(Ok(first)), None | Some("through" | "and")) =
            (words.next(), words.next().map(str::parse::<u32>), words.next())
            && words.nth(1).is_none()
        {
            self.next_column = Some(first);
            return true;
        }
        false
    }
}
