//! `nqueens check`.

mod verdict;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use clap::ValueEnum;
use nqueens_board::Puzzle;
use nqueens_formats::{Format, Found, Writer};

use self::verdict::Verdict;
use crate::input::{Input, PuzzleFile, STANDARD_INPUT, Source};
use crate::number::grouped;
use crate::options::Global;
use crate::output::{Destination, Output};
use crate::signals;
use crate::status::{Status, is_closed_pipe, say};

const EXAMPLES: &str = "\
Examples:
  nqueens check answer.txt
  nqueens check answers/*.txt
  echo 2 4 1 3 | nqueens check
  nqueens list 10 | nqueens check --json
  nqueens check answer.txt --puzzle puzzle.txt
  nqueens check answer.txt --format svg --output attacks.svg";

/// Say whether each board is a solution, and name the queens that attack each other
///
/// A board may be a list, a grid, a matrix, pairs, algebraic names, FEN or JSON, and a file may hold many.
/// The exit code is 0 if all are solutions, 1 if any is not, and 2 if any cannot be read.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The files to read, or - for standard input [default: -]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    puzzle: PuzzleFile,
    /// How to give the verdict [default: text]
    #[arg(short, long, ignore_case = true)]
    format: Option<Style>,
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
    let usual = if args.destination.is_svg() { Style::Svg } else { Style::Text };
    let style = if args.json { Style::Json } else { args.format.unwrap_or(usual) };
    let mut paths: Vec<&Path> = args.files.iter().map(PathBuf::as_path).collect();
    if paths.is_empty() {
        paths.push(Path::new(STANDARD_INPUT));
    }
    let is_numbers = |path: &&Path| {
        let name = path.to_string_lossy();
        name.chars().all(|c| c.is_ascii_digit() || "[](),; ".contains(c)) && !path.exists()
    };
    ensure!(
        !paths.iter().all(is_numbers),
        "there is no file {}. To check a board that you type, pipe it in: echo 2 4 1 3 | nqueens check",
        paths[0].display()
    );
    ensure!(style != Style::Svg || paths.len() == 1, "a picture holds one board. Give one file.");
    for path in paths.iter().copied().chain(args.puzzle.puzzle.as_deref()) {
        ensure!(
            path == STANDARD_INPUT || !args.destination.is(path),
            "--output would replace {}, which is being checked. Choose another name.",
            path.display()
        );
    }
    let puzzle = args.source.puzzle(&paths, &args.puzzle, args.one_based, global)?;
    let mut out = args.destination.open()?;
    let mut run = Run { args, global, style, puzzle, boards: 0, invalid: 0, noted_base: false, unread: None };
    let written =
        paths.iter().try_for_each(|path| run.file(path, &mut out)).and_then(|()| match run.unread {
            Some(_) => Ok(out.flush()?),
            None => out.finish(),
        });
    let Run { boards, invalid, unread, .. } = run;
    match written {
        // Whoever closed the pipe still learns of a fault that was already seen.
        Err(error) if is_closed_pipe(&error) && (invalid > 0 || unread.is_some()) => {}
        Err(error) => return Err(error),
        Ok(()) if boards > 1 => global.note(format_args!(
            "{} boards{}: {} valid, {} not",
            grouped(boards),
            if unread.is_some() { " read" } else { "" },
            grouped(boards - invalid),
            grouped(invalid)
        )),
        Ok(()) => {}
    }
    unread.map_or(Ok(if invalid == 0 { Status::Done } else { Status::No }), Err)
}

/// The verdicts so far.
struct Run<'a> {
    args: &'a Args,
    global: &'a Global,
    style: Style,
    puzzle: Option<Puzzle>,
    boards: u128,
    invalid: u128,
    noted_base: bool,
    /// The last thing that could not be read. It ends the command, and the earlier ones have been printed.
    unread: Option<anyhow::Error>,
}

impl Run<'_> {
    /// Goes on after input that cannot be read, so that one bad answer does not hide the others.
    fn set_aside(&mut self, error: anyhow::Error) -> anyhow::Result<()> {
        if signals::exit_code().is_some() {
            return Err(error);
        }
        if let Some(earlier) = self.unread.replace(error) {
            say(format_args!("error: {earlier:#}"));
        }
        Ok(())
    }

    fn file(&mut self, path: &Path, out: &mut Output) -> anyhow::Result<()> {
        let (args, global) = (self.args, self.global);
        let input = match Input::open(path, global) {
            Ok(input) => input,
            Err(error) => return self.set_aside(error),
        };
        let file = (args.files.len() > 1).then(|| path.display().to_string());
        let reader = args.source.reader(args.one_based).default_size(self.puzzle.as_ref().map(Puzzle::size));
        let mut positions = input.read(reader.positions(input.text()));
        let mut is_first = true;
        while let Some(found) = positions.next() {
            if std::mem::take(&mut is_first) && out.is_terminal() {
                input.end_progress();
            }
            let Found { item: position, line, one_based, .. } = match found {
                Ok(found) => found,
                Err(error) => {
                    input.end_progress();
                    self.set_aside(error)?;
                    continue;
                }
            };
            let verdict = Verdict::of(&position, self.puzzle.as_ref(), file.as_deref(), line, args.one_based);
            self.boards += 1;
            self.invalid += u128::from(!verdict.is_valid());
            // Only a verdict with faults names squares.
            if one_based && !args.one_based && !verdict.is_valid() && !self.noted_base {
                self.noted_base = true;
                input.note(
                    line,
                    "this board counts from 1, and the report counts from 0. Add --one-based to match it.",
                );
            }
            match self.style {
                Style::Text => verdict.write_text(out)?,
                Style::Json => verdict.write_json(out)?,
                Style::Svg => {
                    if let Some(Found { line, .. }) = positions.next().transpose()? {
                        bail!("{}: a second board starts here, and a picture holds one", input.place(line));
                    }
                    let writer = Writer::new(Format::Svg).one_based(args.one_based);
                    match &self.puzzle {
                        Some(puzzle) => writer.write_position_on(&mut *out, &position, puzzle),
                        None => writer.write_position(&mut *out, &position),
                    }?;
                    let mut text = Vec::new();
                    verdict.write_text(&mut text)?;
                    global.note(String::from_utf8_lossy(&text).trim_end());
                }
            }
        }
        input.end_progress();
        Ok(())
    }
}
