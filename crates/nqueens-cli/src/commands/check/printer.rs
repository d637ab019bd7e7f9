//! Prints what the grader reports: verdicts to the output, and the rest to standard error.

use std::io::Write;

use anyhow::ensure;
use clap::ValueEnum;
use nqueens_formats::{Format, Writer};
use nqueens_toolkit::grade::{self, Event, Grade, Gradebook, Grader, Groups, Summary};
use serde::Serialize;

use super::text;
use crate::input::Input;
use crate::options::Global;
use crate::output::Output;
use crate::printer::write_json;
use crate::status::{Status, say};
use crate::wording::{CommandLine, in_words};

/// How many unanswered puzzles of one file are named. The summary counts them all.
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

pub(super) struct Printer<'a> {
    style: Style,
    out: Output,
    one_based: bool,
    has_files: bool,
    /// The file of `--puzzle`.
    puzzles: Option<&'a Input<'a>>,
    global: &'a Global,
    book: Gradebook,
    /// They are printed in place of the verdicts.
    groups: Option<Groups>,
    /// A picture and its verdict in words. It waits for the end of the file, which may hold a second board.
    picture: Option<(Vec<u8>, Vec<u8>)>,
    /// The worst so far.
    pub(super) status: Status,
    /// Whether every answer so far has its verdict in the output.
    is_whole: bool,
    /// Whether the output could not be written.
    pub(super) has_failed: bool,
    has_noted_base: bool,
    unanswered: u64,
}

/// A line of JSON, with the name of its file if there are several.
#[derive(Serialize)]
struct InFile<'a, T> {
    #[serde(flatten)]
    report: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
}

impl<'a> Printer<'a> {
    pub(super) fn new(
        (style, out): (Style, Output),
        grader: &Grader,
        has_files: bool,
        puzzles: Option<&'a Input<'a>>,
        global: &'a Global,
    ) -> Self {
        Self {
            style,
            out,
            one_based: grader.one_based,
            has_files,
            puzzles,
            global,
            book: Gradebook::new(has_files),
            groups: grader.group_by.as_ref().map(|_| Groups::default()),
            picture: None,
            status: Status::Done,
            is_whole: true,
            has_failed: false,
            has_noted_base: false,
            unanswered: 0,
        }
    }

    pub(super) fn event(&mut self, event: Event, input: &Input<'_>) -> anyhow::Result<()> {
        match (event, self.puzzles) {
            (Event::Table(layout), _) => self.book.start_table(layout),
            (Event::Grade(grade), _) => self.grade(&grade, input).inspect_err(|_| self.has_failed = true)?,
            (Event::Assumed(line, assumption), _) => input.assume(line, assumption),
            (Event::AssumedInPuzzle(line, assumption), Some(puzzles)) => puzzles.assume(line, assumption),
            (Event::Unanswered(line, id), Some(puzzles)) if self.unanswered < NAMED => {
                (self.unanswered, self.status) = (self.unanswered + 1, Status::Bad);
                let puzzle = id.map_or("this puzzle".to_owned(), |id| format!("the puzzle {id:?}"));
                say(format_args!(
                    "error: {}: {puzzle} has no answer in {}",
                    puzzles.place(line),
                    input.name()
                ));
            }
            _ => {}
        }
        Ok(())
    }

    fn grade(&mut self, grade: &Grade, input: &Input<'_>) -> anyhow::Result<()> {
        let file = self.has_files.then(|| input.name());
        if self.out.is_terminal() {
            input.end_progress();
        }
        let status = match grade.status {
            grade::Status::Valid => Status::Done,
            grade::Status::Invalid => Status::No,
            grade::Status::Undecided => Status::Undecided,
            _ => Status::Bad,
        };
        self.status = self.status.or_worse(status);
        if let Some(groups) = &mut self.groups {
            groups.add(grade);
            return Ok(());
        }
        // Only a verdict with faults names squares.
        let counts_otherwise =
            grade.board.as_ref().is_some_and(|(found, _)| found.one_based && !self.one_based);
        if counts_otherwise && status == Status::No && !std::mem::replace(&mut self.has_noted_base, true) {
            input.note(
                grade.line,
                "this board counts from 1, and the report counts from 0. Add --one-based to match it.",
            );
        }
        // Outside a table, text that cannot be read is an error like any other.
        let is_error =
            status == Status::Bad && grade.record.is_none() && grade.status != grade::Status::Unpaired;
        if is_error {
            input.end_progress();
            say(format_args!("error: {}: {}", input.place(grade.line), in_words(&grade.reason())));
        }
        match self.style {
            Style::Text | Style::Svg if is_error => self.is_whole = false,
            Style::Text => text::grade(grade, file, &mut self.out)?,
            Style::Json if file.is_none() => write_json(&mut self.out, grade, None)?,
            Style::Json => write_json(&mut self.out, &InFile { report: grade, file }, None)?,
            Style::Csv => self.book.write(&mut self.out, grade, file, &CommandLine)?,
            Style::Svg => {
                ensure!(
                    self.picture.is_none(),
                    "{}: a second board starts here, and a picture holds one",
                    input.place(grade.line)
                );
                let (svg, words) = self.picture.insert(Default::default());
                let writer = Writer::new(Format::Svg).one_based(self.one_based);
                match (&grade.board, &grade.puzzle) {
                    (Some((found, _)), Some(puzzle)) => writer.write_position_on(svg, &found.item, puzzle)?,
                    (Some((found, _)), None) => writer.write_position(svg, &found.item)?,
                    (None, _) => self.is_whole = false,
                }
                text::grade(grade, file, words)?;
            }
        }
        Ok(())
    }

    pub(super) fn end_file(&mut self, summary: &Summary, input: &Input<'_>) -> anyhow::Result<()> {
        let file = self.has_files.then(|| input.name());
        self.unanswered = 0;
        let (svg, mut words) = self.picture.take().unwrap_or_default();
        self.out.write_all(&svg)?;
        if self.style == Style::Csv && self.groups.is_none() {
            self.book.end_text(&mut self.out, summary)?;
        }
        if let Some(census) = &summary.census {
            self.status = self.status.or_worse(if census.is_complete() { Status::Done } else { Status::No });
            match self.style {
                Style::Text => text::census(census, file, self.one_based, &mut self.out)?,
                Style::Json => {
                    write_json(&mut self.out, &InFile { report: census.report(self.one_based), file }, None)?
                }
                Style::Csv | Style::Svg => text::census(census, file, self.one_based, &mut words)?,
            }
        }
        if !words.is_empty() {
            self.global.note(String::from_utf8_lossy(&words).trim_end());
        }
        Ok(())
    }

    /// A file of verdicts is kept only if every answer has one in it.
    pub(super) fn finish(mut self, is_all_read: bool) -> anyhow::Result<()> {
        match (self.groups.as_ref().filter(|_| is_all_read).map(Groups::all), self.style) {
            (None, _) => {}
            (Some(groups), Style::Json) => {
                groups.iter().try_for_each(|group| write_json(&mut self.out, group, None))?
            }
            (Some(groups), Style::Csv) => self.book.write_groups(&mut self.out, groups)?,
            (Some(groups), _) => text::groups(groups, &mut self.out)?,
        }
        if self.is_whole && is_all_read { self.out.finish() } else { Ok(self.out.flush()?) }
    }
}
