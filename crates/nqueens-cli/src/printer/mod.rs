//! Presenting reports, in any shape.

mod record;
mod tables;
mod text;

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::ensure;
use nqueens_formats::{Format, Sheet, Writer};
use nqueens_toolkit::{AnyReport, Board, ErrorKind, Puzzle, Size};

pub(crate) use self::record::write_json;
use crate::chessboard::{Chessboard, MAX_GRID};
use crate::output::Output;
use crate::puzzle::NamedProblem;
use crate::shape::Shape;
use crate::status::{self, Status};

/// Slow boards must not wait longer than this for a buffer to fill.
const PATIENCE: Duration = Duration::from_millis(20);

pub(crate) struct Printer {
    pub(crate) out: Output,
    shape: Shape,
    one_based: bool,
    /// What a terminal gets in place of a grid that was not asked for.
    chessboard: Option<Chessboard>,
    /// Several pictures are gathered on a sheet, each under this word and its number.
    sheet: Option<(Sheet, &'static str)>,
    printed: u64,
    flushed: Instant,
}

impl Printer {
    pub(crate) fn new(out: Output, shape: Shape, one_based: bool) -> Self {
        Self { out, shape, one_based, chessboard: None, sheet: None, printed: 0, flushed: Instant::now() }
    }

    /// For boards or puzzles of one size. Unless a shape is `asked` for, they get the `usual` format.
    pub(crate) fn of_boards(
        out: Output,
        (asked, usual): (Option<Shape>, Format),
        size: Size,
        one_based: bool,
    ) -> anyhow::Result<Self> {
        let shape = asked.unwrap_or(usual.into());
        shape.check_size(size)?;
        let is_drawn = asked.is_none() && usual == Format::Grid && size <= MAX_GRID && out.is_terminal();
        let chessboard = is_drawn.then(|| Chessboard::on(io::stdout(), one_based));
        Ok(Self { chessboard, ..Self::new(out, shape, one_based) })
    }

    /// Makes ready for several, at least `count`.
    pub(crate) fn for_several(
        mut self,
        size: Size,
        count: u64,
        caption: &'static str,
    ) -> anyhow::Result<Self> {
        if self.shape == Shape::Board(Format::Svg) {
            Sheet::check(size, count)?;
            self.sheet = Some((Sheet::new().one_based(self.one_based), caption));
        }
        ensure!(
            self.sheet.is_some() || self.shape.separator().is_some(),
            "a {} file holds one puzzle. Make each by itself, with different seeds.",
            self.shape
        );
        Ok(self)
    }

    pub(crate) fn shape(&self) -> Shape {
        self.shape
    }

    /// Prints one report of a series. One without an answer gets a word in its place.
    pub(crate) fn print(&mut self, report: &AnyReport, problem: Option<&NamedProblem>) -> anyhow::Result<()> {
        self.separate()?;
        let puzzle = problem.and_then(|problem| problem.puzzle.as_ref());
        match (self.shape, report) {
            (Shape::Json, _) => write_json(&mut self.out, report, problem.and_then(|it| it.id.as_ref()))?,
            (Shape::Csv, _) => record::write_csv(&mut self.out, report, self.printed == 1, self.one_based)?,
            (Shape::Board(format), AnyReport::Board(found)) => {
                self.draw(format, Some(&found.columns), puzzle)?
            }
            (Shape::Board(format), AnyReport::Puzzle(new)) => {
                self.draw(format, None, Some(&new.made.puzzle))?
            }
            (Shape::Board(format), AnyReport::Solve(solved)) if solved.columns.is_some() => {
                self.draw(format, solved.columns.as_deref(), puzzle)?;
            }
            (shape, AnyReport::Explanation(explained)) => {
                self.out.write_all(text::steps(&explained.steps).as_bytes())?;
                match (shape, explained.columns.as_deref()) {
                    (Shape::Board(format), Some(board)) => self.draw(format, Some(board), puzzle)?,
                    _ => writeln!(self.out, "{}", text::of(report))?,
                }
            }
            // An empty line parts two tables.
            (_, AnyReport::BySquare(_)) if self.printed > 1 => writeln!(self.out, "\n{}", text::of(report))?,
            _ => writeln!(self.out, "{}", text::of(report))?,
        }
        if self.out.is_terminal() || self.flushed.elapsed() >= PATIENCE {
            self.out.flush()?;
            self.flushed = Instant::now();
        }
        Ok(())
    }

    /// Starts the next result.
    pub(crate) fn separate(&mut self) -> io::Result<()> {
        self.printed += 1;
        self.out.write_all(self.shape.separator().filter(|_| self.printed > 1).unwrap_or_default().as_bytes())
    }

    fn draw(&mut self, format: Format, board: Option<&Board>, puzzle: Option<&Puzzle>) -> anyhow::Result<()> {
        let (out, writer) = (&mut self.out, Writer::new(format).one_based(self.one_based));
        let sheet = self.sheet.as_mut().map(|(sheet, caption)| (sheet, format!("{caption}{}", self.printed)));
        match (sheet, self.chessboard, board, puzzle) {
            (Some((sheet, caption)), _, Some(board), _) => sheet.add_board(board, puzzle, &caption)?,
            (Some((sheet, caption)), _, None, Some(puzzle)) => sheet.add_puzzle(puzzle, &caption)?,
            (_, Some(chessboard), _, Some(puzzle)) => chessboard.draw_puzzle(out, puzzle, board)?,
            (_, Some(chessboard), Some(board), None) => chessboard.draw_board(out, board)?,
            (_, _, Some(board), Some(puzzle)) => writer.write_board_on(out, board, puzzle)?,
            (_, _, Some(board), None) => writer.write_board(out, board)?,
            (_, _, None, Some(puzzle)) => writer.write_puzzle(out, puzzle)?,
            (_, _, None, None) => {}
        }
        Ok(())
    }

    /// The output, with all in it, and yet to be finished.
    pub(crate) fn into_output(mut self) -> anyhow::Result<Output> {
        if let Some((sheet, _)) = &self.sheet {
            sheet.write(&mut self.out)?;
        }
        Ok(self.out)
    }

    /// Prints a lone report, says why if it has no answer, and finishes the files `beside` it along with its own.
    pub(crate) fn finish_with(
        self,
        report: &AnyReport,
        problem: Option<&NamedProblem>,
        beside: Vec<Output>,
    ) -> anyhow::Result<Status> {
        // The reason may hold the way to resume, so it comes before a write that could fail.
        report.reason().map(status::tell);
        self.finish_silently(report, problem, beside).map(|()| Status::of_report(report))
    }

    /// The same without the reason. Only a record or an explanation has a way to say that there is no answer.
    pub(crate) fn finish_silently(
        mut self,
        report: &AnyReport,
        problem: Option<&NamedProblem>,
        mut beside: Vec<Output>,
    ) -> anyhow::Result<()> {
        let is_wrong = report.reason().is_some_and(|reason| reason.kind == ErrorKind::Wrong);
        let is_row = self.shape == Shape::Csv && !matches!(report, AnyReport::BySquare(_));
        let has_steps = matches!(report, AnyReport::Explanation(_)) && !is_wrong;
        if report.reason().is_none() || has_steps || self.shape == Shape::Json || is_row && !is_wrong {
            self.print(report, problem)?;
            beside.push(self.into_output()?);
        }
        Output::finish_all(beside)
    }
}
