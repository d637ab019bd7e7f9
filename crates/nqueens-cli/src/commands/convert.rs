//! `nqueens convert`.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use nqueens_board::{Position, Puzzle};
use nqueens_formats::{Entry, Format, Items, WriteError, Writer};
use nqueens_toolkit::grade::Text;

use crate::chessboard::MAX_GRID;
use crate::input::{Input, STANDARD_INPUT, Source};
use crate::options::{self, Global, Timeout};
use crate::output::{Destination, Output};
use crate::puzzle_file::{self, PuzzleFile};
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
    let grader = args.source.grader(&args.puzzle);
    let (mut reader, mut under) = (grader.reader()?, None);
    let input = match (&args.file, &args.puzzle.puzzle) {
        (None, Some(path)) => Input::open(path, global)?,
        (Some(_), Some(_)) => {
            ensure!(
                !wants_puzzles,
                "this format holds a puzzle and no board. Give FILE or --puzzle, not both."
            );
            let file = args.puzzle.open_beside(&[path], global)?;
            let puzzles = puzzle_file::read(file.as_ref(), &grader)?;
            let puzzle = puzzles
                .only()
                .context("--puzzle has a second puzzle, and boards are shown on one. Give each a file.")?;
            (reader, under) = (puzzles.reader_of_answers(&grader)?, Some(puzzle.clone()));
            Input::open(path, global)?
        }
        (_, None) => Input::open(path, global)?,
    };
    let mut out = args.destination.open()?;
    let text = Text::open(&input)?;
    let writer = Writer::new(Format::Json).one_based(grader.one_based);
    let mut entries = if under.is_some() {
        with_writers(reader.positions(text), Entry::Position, &input, writer)
    } else if wants_puzzles || args.puzzle.puzzle.is_some() {
        with_writers(reader.puzzles(text), Entry::Puzzle, &input, writer)
    } else {
        with_writers(reader.entries(text), |entry| entry, &input, writer)
    };

    let mut separator = "";
    while let Some((line, entry, json)) = entries.next().transpose()? {
        let size = match &entry {
            Entry::Position(position) => position.size(),
            Entry::Puzzle(puzzle) => puzzle.size(),
        };
        if let Some(wanted) = grader.size.filter(|&wanted| wanted != size) {
            bail!("{}: this board has {size} rows, and --size is {wanted}", input.place(line));
        }
        let entry = match entry {
            Entry::Puzzle(puzzle) => Entry::Puzzle(args.puzzle.trim(puzzle)?),
            Entry::Position(_) if under.is_none() && args.puzzle.diagonals.is_some() => {
                bail!("{}: --diagonals needs a puzzle, and this is a board", input.place(line))
            }
            board => board,
        };
        let format = asked.unwrap_or_else(|| default_format(&entry));
        if format.separator().is_none()
            && let Some((line, ..)) = entries.next().transpose()?
        {
            bail!("{}: a second board or puzzle starts here, and {format} holds one", input.place(line));
        }
        if out.is_terminal() {
            input.end_progress();
        }
        out.write_all(separator.as_bytes())?;
        separator = format.separator().unwrap_or_default();
        let writer =
            if format == Format::Json { json } else { Writer::new(format).one_based(grader.one_based) };
        match write(&mut out, &writer, &entry, under.as_ref()) {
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

/// Each item with its line, and with a writer of JSON that keeps what its record says of it.
fn with_writers<'a, T: 'a>(
    mut items: Items<impl Read + 'a, T>,
    entry: fn(T) -> Entry,
    input: &'a Input<'_>,
    json: Writer,
) -> Box<dyn Iterator<Item = anyhow::Result<(u64, Entry, Writer)>> + 'a> {
    Box::new(std::iter::from_fn(move || {
        let found = input.noted(items.next()?);
        let writer = items.record().map_or(json.clone(), |record| json.clone().about(record, items.id()));
        Some(found.map(|found| (found.line, entry(found.item), writer)))
    }))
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
    }?)
}
