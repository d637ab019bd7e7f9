//! `nqueens check`.

use std::io::{self, Write};

use anyhow::bail;
use clap::ValueEnum;
use nqueens_board::{Position, Puzzle, Report, Square, Violation};
use nqueens_formats::{Format, Writer, algebraic_name, pair_name};

use crate::input::{Input, PuzzleFile, Source};
use crate::number::grouped;
use crate::options::Global;
use crate::output::Destination;
use crate::status::Status;

/// How many attacks, and how many broken constraints, are named for one board.
const NAMED: usize = 10;

const EXAMPLES: &str = "\
Examples:
  nqueens check answer.txt
  echo 2 4 1 3 | nqueens check
  nqueens list 10 | nqueens check --json
  nqueens check answer.txt --puzzle puzzle.txt
  nqueens check answer.txt --format svg --output attacks.svg";

/// Say whether each board is a solution, and name the queens that attack each other
///
/// A board may be a list, a grid, a matrix, pairs, algebraic names, FEN or JSON, and a file may hold many.
/// The exit code is 0 if all are solutions, 1 if any is not, and 2 if the file cannot be read.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    puzzle: PuzzleFile,
    /// How to give the verdict
    #[arg(short, long, ignore_case = true, default_value = "text")]
    format: Style,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Count rows and columns from 1, also in input that does not show how it counts
    #[arg(long)]
    one_based: bool,
    #[command(flatten)]
    destination: Destination,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Style {
    /// A line for each board, and one for each fault
    Text,
    /// One object a line
    Json,
    /// A picture of one board, with the lines of attack
    Svg,
}

pub(crate) fn run(args: &Args, global: &Global) -> anyhow::Result<Status> {
    let style = if args.json { Style::Json } else { args.format };
    let puzzle = args.source.puzzle(&args.puzzle, args.one_based, global)?;
    let input = Input::open(args.source.path(), global)?;
    let mut out = args.destination.open()?;
    let reader = args.source.reader(args.one_based).default_size(puzzle.as_ref().map(Puzzle::size));
    let mut positions = reader.positions(input.text()).map(|found| input.take(found));

    let (mut boards, mut invalid) = (0, 0);
    while let Some((line, position)) = positions.next().transpose()? {
        let verdict = Verdict::of(&position, puzzle.as_ref(), line, args.one_based);
        if boards == 0 && out.is_terminal() {
            input.end_progress();
        }
        match style {
            Style::Text => verdict.write_text(&mut out)?,
            Style::Json => verdict.write_json(&mut out)?,
            Style::Svg => {
                if let Some((line, _)) = positions.next().transpose()? {
                    bail!("{}: a second board starts here, and a picture holds one", input.place(line));
                }
                let writer = Writer::new(Format::Svg).one_based(args.one_based);
                match &puzzle {
                    Some(puzzle) => writer.write_position_on(&mut out, &position, puzzle),
                    None => writer.write_position(&mut out, &position),
                }?;
                let mut text = Vec::new();
                verdict.write_text(&mut text)?;
                global.note(String::from_utf8_lossy(&text).trim_end());
            }
        }
        boards += 1;
        invalid += u128::from(!verdict.is_valid());
    }
    input.end_progress();
    out.finish()?;
    if boards > 1 {
        global.note(format_args!(
            "{} boards: {} valid, {} not",
            grouped(boards),
            grouped(boards - invalid),
            grouped(invalid)
        ));
    }
    Ok(if invalid == 0 { Status::Done } else { Status::No })
}

struct Verdict<'a> {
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
    fn of(position: &Position, puzzle: Option<&'a Puzzle>, line: u64, one_based: bool) -> Self {
        let violations = puzzle.map(|puzzle| puzzle.violations(position)).unwrap_or_default();
        Self { line, report: position.check(), puzzle, violations, one_based }
    }

    fn is_valid(&self) -> bool {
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

    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let (line, report, n) = (self.line, &self.report, self.report.size());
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
    fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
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
