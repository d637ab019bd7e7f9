//! Prints what the grader reports: verdicts to the output, and the rest to standard error.

use std::fmt;

use anyhow::ensure;
use clap::ValueEnum;
use nqueens_formats::{Format, Record, Writer};
use nqueens_toolkit::grade::{self, Event, Grade, Summary};

use super::sheet::{Row, Sheet};
use super::verdict::Pen;
use crate::input::Input;
use crate::options::Global;
use crate::output::Output;
use crate::puzzle_file::PuzzleSet;
use crate::status::{Status, say};

/// How many skipped lines and unanswered puzzles of one file are named. The summary counts them all.
const NAMED: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Style {
    /// A line for each board, and one for each fault
    Text,
    /// One object a line
    Json,
    /// The table again, with a verdict and its reason added to each record
    Csv,
    /// A picture of one board, with the lines of attack
    Svg,
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_possible_value().map_or(Ok(()), |value| f.write_str(value.get_name()))
    }
}

pub(super) struct Printer<'a> {
    style: Style,
    out: Output,
    is_terminal: bool,
    puzzles: &'a PuzzleSet<'a>,
    global: &'a Global,
    sheet: Option<Sheet>,
    /// A picture and its verdict in words. It waits for the end of the file, which may hold a second board.
    picture: Option<(Vec<u8>, Vec<u8>)>,
    status: Status,
    is_whole: bool,
    has_failed: bool,
    has_noted_base: bool,
    has_noted_bytes: bool,
    skipped: u64,
    unanswered: u64,
}

impl<'a> Printer<'a> {
    pub(super) fn new(style: Style, out: Output, puzzles: &'a PuzzleSet<'a>, global: &'a Global) -> Self {
        let (sheet, picture, status) = (None, None, Status::Done);
        Self {
            style,
            is_terminal: out.is_terminal(),
            out,
            puzzles,
            global,
            sheet,
            picture,
            status,
            is_whole: true,
            has_failed: false,
            has_noted_base: false,
            has_noted_bytes: false,
            skipped: 0,
            unanswered: 0,
        }
    }

    /// The worst so far.
    pub(super) fn status(&self) -> Status {
        self.status
    }

    /// Whether every answer so far has its verdict in the output.
    pub(super) fn is_whole(&self) -> bool {
        self.is_whole
    }

    /// Whether the output could not be written.
    pub(super) fn has_failed(&self) -> bool {
        self.has_failed
    }

    pub(super) fn into_output(self) -> Output {
        self.out
    }

    pub(super) fn event(&mut self, event: &Event<'_>, input: &Input<'_>, pen: Pen<'_>) -> anyhow::Result<()> {
        match *event {
            Event::Grade(grade) => self.grade(grade, input, pen).inspect_err(|_| self.has_failed = true)?,
            Event::Unreadable(error) => {
                input.end_progress();
                say(format_args!("error: {}", input.explain(error)));
                self.status = Status::Bad;
                match self.style {
                    Style::Csv => self.row(
                        &Row {
                            record: None,
                            line: error.line(),
                            verdict: "unreadable",
                            reason: error.cause().to_owned(),
                        },
                        pen,
                    )?,
                    _ => self.is_whole = false,
                }
            }
            Event::Assumed(line, assumption) => input.assume(line, assumption),
            Event::AssumedInPuzzle(line, assumption) => {
                self.puzzles.input().into_iter().for_each(|puzzles| puzzles.assume(line, assumption))
            }
            Event::Skipped(line) if self.skipped < NAMED => {
                self.skipped += 1;
                input.note_skipped(line);
            }
            Event::Unanswered(line, id) if self.unanswered < NAMED => {
                (self.unanswered, self.status) = (self.unanswered + 1, Status::Bad);
                let place = self.puzzles.input().map_or_else(String::new, |puzzles| puzzles.place(line));
                let puzzle = id.map_or("this puzzle".to_owned(), |id| format!("the puzzle {id:?}"));
                say(format_args!("error: {place}: {puzzle} has no answer in {}", input.name()));
            }
            _ => {}
        }
        Ok(())
    }

    fn grade(&mut self, grade: &Grade<'_>, input: &Input<'_>, pen: Pen<'_>) -> anyhow::Result<()> {
        if self.is_terminal {
            input.end_progress();
        }
        self.status = self.status.or_worse(match grade.status {
            grade::Status::Valid => Status::Done,
            grade::Status::Invalid => Status::No,
            _ => Status::Bad,
        });
        // Only a verdict with faults names squares.
        let counts_otherwise =
            grade.board.as_ref().is_some_and(|(found, _)| found.one_based && !pen.one_based);
        if counts_otherwise
            && grade.status == grade::Status::Invalid
            && !std::mem::replace(&mut self.has_noted_base, true)
        {
            input.note(
                grade.line,
                "this board counts from 1, and the report counts from 0. Add --one-based to match it.",
            );
        }
        let is_garbled =
            |record: &Record| record.fields().iter().any(|field| field.text().contains('\u{FFFD}'));
        if self.style == Style::Csv && !self.has_noted_bytes && grade.record.is_some_and(is_garbled) {
            self.has_noted_bytes = true;
            input.note(
                grade.line,
                "letters that are not UTF-8 are written as \u{FFFD}. To keep them, save the file as UTF-8.",
            );
        }
        match self.style {
            Style::Text => pen.text(grade, &mut self.out)?,
            Style::Json => pen.json(grade, &mut self.out)?,
            Style::Csv => self.row(&Row::of(grade, pen.one_based), pen)?,
            Style::Svg => {
                ensure!(
                    self.picture.is_none(),
                    "{}: a second board starts here, and a picture holds one",
                    input.place(grade.line)
                );
                let (svg, words) = self.picture.insert(Default::default());
                let writer = Writer::new(Format::Svg).one_based(pen.one_based);
                match (&grade.board, self.puzzles.one()) {
                    (Some((found, _)), Some(puzzle)) => writer.write_position_on(svg, &found.item, puzzle)?,
                    (Some((found, _)), None) => writer.write_position(svg, &found.item)?,
                    (None, _) => self.is_whole = false,
                }
                pen.text(grade, words)?;
            }
        }
        Ok(())
    }

    fn row(&mut self, row: &Row<'_>, pen: Pen<'_>) -> std::io::Result<()> {
        let sheet = self.sheet.take().map_or_else(|| Sheet::start(row, pen, &mut self.out), Ok)?;
        self.sheet.insert(sheet).write(row, pen, &mut self.out)
    }

    pub(super) fn end_file(&mut self, summary: &Summary, pen: Pen<'_>) -> anyhow::Result<()> {
        (self.skipped, self.unanswered) = (0, 0);
        let (svg, mut words) = self.picture.take().unwrap_or_default();
        std::io::Write::write_all(&mut self.out, &svg)?;
        if let Some(census) = &summary.census {
            self.status = self.status.or_worse(if census.is_complete() { Status::Done } else { Status::No });
            match self.style {
                Style::Text => pen.census_text(census, &mut self.out)?,
                Style::Json => pen.census_json(census, &mut self.out)?,
                Style::Csv | Style::Svg => pen.census_text(census, &mut words)?,
            }
        }
        if !words.is_empty() {
            self.global.note(String::from_utf8_lossy(&words).trim_end());
        }
        Ok(())
    }
}
