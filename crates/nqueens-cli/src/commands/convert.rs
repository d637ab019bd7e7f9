//! `nqueens convert`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use nqueens_board::{Position, Puzzle};
use nqueens_formats::{Entry, Format, WriteError, Writer};

use crate::chessboard::MAX_GRID;
use crate::input::{Input, STANDARD_INPUT, Source};
use crate::options::{self, Global, Timeout};
use crate::output::{Destination, Output};
use crate::puzzle_file::{PuzzleFile, PuzzleSet};
use crate::shape::Shape;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  echo b4 d3 a2 c1 | nqueens convert --format list
  nqueens convert board.csv --format svg --output board.svg
  nqueens convert puzzle.param --format dimacs --output puzzle.cnf
  nqueens convert --puzzle stars.txt --format grid
  nqueens convert answer.txt --puzzle puzzle.txt --format svg";

/// Rewrite boards or puzzles in another format
///
/// FILE may hold either. With --puzzle alone, that file is read as puzzles, so * is a block and not a queen.
/// With both, each board of FILE is shown on the puzzle.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The file to read, or - for standard input [default: -]
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    puzzle: PuzzleFile,
    /// What to write [default: grid up to n = 40, then list for a board and json for the rest]
    #[arg(short, long, ignore_case = true, value_parser = options::format(|_| true))]
    format: Option<Format>,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Count rows and columns from 1, also in input that does not show how it counts
    #[arg(long)]
    one_based: bool,
    #[command(flatten)]
    destination: Destination,
    // There is no search to hand it to, so `deadline` keeps it.
    #[command(flatten)]
    _timeout: Timeout,
}

pub(crate) fn run(args: &Args, global: &Global) -> anyhow::Result<Status> {
    let asked = args.json.then_some(Format::Json).or(args.format).map(Shape::from);
    let asked = args.destination.shape(asked, |shape| shape != Shape::Csv, global)?;
    let asked = asked.map(|shape| if let Shape::Board(format) = shape { format } else { Format::Json });
    let wants_puzzles = asked.is_some_and(Format::is_for_puzzles_only);
    let path = args.file.as_deref().unwrap_or(Path::new(STANDARD_INPUT));
    let (input, under) = match (&args.file, &args.puzzle.puzzle) {
        (None, Some(path)) => (Input::open(path, global)?.of_puzzle(), None),
        (Some(_), Some(_)) => {
            ensure!(
                !wants_puzzles,
                "this format holds a puzzle and no board. Give FILE or --puzzle, not both."
            );
            args.puzzle.refuse_shared_input(&[path])?;
            let PuzzleSet::One(puzzle) = PuzzleSet::open(&args.puzzle, None, args.one_based, global)? else {
                bail!("--puzzle has a second puzzle, and boards are shown on one. Give each a file.");
            };
            (Input::open(path, global)?, Some(puzzle))
        }
        (_, None) => (Input::open(path, global)?, None),
    };
    let mut out = args.destination.open()?;
    let reader = args.source.reader(args.one_based).default_size(under.as_ref().map(Puzzle::size));
    let text = input.text();
    let mut entries: Box<dyn Iterator<Item = anyhow::Result<(u64, Entry)>>> = if under.is_some() {
        Box::new(
            input
                .read(reader.positions(text))
                .map(|found| found.map(|found| (found.line, Entry::Position(found.item)))),
        )
    } else if wants_puzzles || args.puzzle.puzzle.is_some() {
        Box::new(
            input
                .read(reader.puzzles(text))
                .map(|found| found.map(|found| (found.line, Entry::Puzzle(found.item)))),
        )
    } else {
        Box::new(input.read(reader.entries(text)).map(|found| found.map(|found| (found.line, found.item))))
    };

    let mut separator = "";
    while let Some((line, entry)) = entries.next().transpose()? {
        let entry = match entry {
            Entry::Puzzle(puzzle) => Entry::Puzzle(args.puzzle.trim(puzzle)?),
            Entry::Position(_) if under.is_none() && args.puzzle.diagonals.is_some() => {
                bail!("{}: --diagonals needs a puzzle, and this is a board", input.place(line))
            }
            board => board,
        };
        let format = asked.unwrap_or_else(|| default_format(&entry));
        if format.separator().is_none()
            && let Some((line, _)) = entries.next().transpose()?
        {
            bail!("{}: a second board or puzzle starts here, and {format} holds one", input.place(line));
        }
        if out.is_terminal() {
            input.end_progress();
        }
        out.write_all(separator.as_bytes())?;
        separator = format.separator().unwrap_or_default();
        match write(&mut out, &Writer::new(format).one_based(args.one_based), &entry, under.as_ref()) {
            Err(error) if !matches!(error.downcast_ref(), Some(WriteError::Io(_))) => {
                return Err(error).context(input.place(line));
            }
            written => written?,
        }
    }
    input.end_progress();
    out.finish()?;
    Ok(Status::Done)
}

fn default_format(entry: &Entry) -> Format {
    match entry {
        Entry::Position(position) if position.size() <= MAX_GRID => Format::Grid,
        Entry::Puzzle(puzzle) if puzzle.size() <= MAX_GRID => Format::Grid,
        Entry::Position(position) if position.as_board().is_some() => Format::List,
        _ => Format::Json,
    }
}

fn write(out: &mut Output, writer: &Writer, entry: &Entry, under: Option<&Puzzle>) -> anyhow::Result<()> {
    Ok(match (entry, under) {
        (Entry::Position(position), Some(puzzle)) => {
            let (rows, n) = (position.size(), puzzle.size());
            ensure!(rows == n, "this board has {rows} rows, and the puzzle has {n}");
            writer.write_position_on(out, position, puzzle)
        }
        (Entry::Position(position), None) => writer.write_position(out, position),
        (Entry::Puzzle(puzzle), _) => match writer.write_puzzle(&mut *out, puzzle) {
            // A solved puzzle, as `solve` prints it, is also a board.
            Err(unfit @ WriteError::Unfit { .. }) if writer.format() != Format::Grid => {
                let queens = Position::new(puzzle.size(), puzzle.placed().iter().copied())?;
                queens.as_board().map_or(Err(unfit), |board| writer.write_board(out, board))
            }
            written => written,
        },
        _ => bail!("this is neither a board nor a puzzle"),
    }?)
}
