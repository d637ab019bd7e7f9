//! `nqueens generate`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;
use clap::ValueEnum;
use nqueens_formats::{Format, Writer};
use nqueens_toolkit::{
    AnyReport, BoardReport, Clues, Diagonal, Difficulty, Options, Puzzle, Question, Series, Size,
};

use crate::number;
use crate::options::{self, Global};
use crate::output::{Destination, Output};
use crate::printer::Printer;
use crate::puzzle::NamedProblem;
use crate::session::Session;
use crate::shape::Shape;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  nqueens generate 8
  nqueens generate 12 --by blocks --seed 1 --output puzzle.svg
  nqueens generate 10 --count 20 --json
  nqueens generate 10 --count 200 --format prompt -o puzzles.jsonl
  nqueens generate 8 --difficulty medium --distinct --count 12 -o sheet.svg --answers key.svg
  nqueens generate 15 --by diagonals --random 12 --count 1000 --json";

/// Make puzzles that have exactly one solution, or random ones
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, args = [options::one_based(), options::seed(), options::timeout()])]
pub(crate) struct Args {
    /// The number of queens, up to 200
    #[arg(value_parser = number::size, allow_negative_numbers = true)]
    n: Size,
    /// What the clues are
    #[arg(long, value_name = "KIND", default_value = "givens", ignore_case = true)]
    by: By,
    /// How many different puzzles to make
    #[arg(long, value_name = "K", default_value = "1", value_parser = number::positive, allow_negative_numbers = true)]
    count: u64,
    /// The reasoning that a person needs, for n up to 50
    #[arg(long, value_name = "LEVEL", ignore_case = true)]
    difficulty: Option<Level>,
    /// Repeat no puzzle, not even turned or flipped
    #[arg(long)]
    distinct: bool,
    /// Draw this many clues at random, with no promise of a solution
    #[arg(long, value_name = "CLUES", value_parser = number::whole, allow_negative_numbers = true)]
    random: Option<u64>,
    /// How to print each puzzle [default: grid]. Several in svg make one sheet. prompt is json with a prompt for a language model
    #[arg(short, long, ignore_case = true, value_parser = Shape::parser(Shape::is_for_puzzles))]
    format: Option<Shape>,
    /// The same as --format json: one object a line, with the solution
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Write the solutions to FILE: in the format that its ending names, or else as grids
    #[arg(long, value_name = "FILE", conflicts_with = "random")]
    answers: Option<PathBuf>,
    #[command(flatten)]
    destination: Destination,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum By {
    /// Placed queens
    Givens,
    /// Blocked squares
    Blocks,
    /// Excluded diagonals, with --random
    Diagonals,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Level {
    /// Forced squares alone: a row or a column has one square left
    Easy,
    /// Crossing out squares that attack all that is left of a row or a column
    Medium,
    /// Looking ahead: trying a queen, and meeting a dead end
    Hard,
}

pub(crate) fn run(args: &Args, options: Options, global: &Global) -> anyhow::Result<Status> {
    let has_prompt = args.format == Some(Shape::Prompt);
    let (series, one_based) = (args.series().prompt(has_prompt), options.one_based);
    let printer = |out: Output, shape: Option<Shape>, caption| {
        let printer = Printer::of_boards(out, (shape, Format::Grid), args.n, one_based)?;
        if args.count > 1 { printer.for_several(args.n, args.count, caption) } else { Ok(printer) }
    };
    series.check()?;
    let asked = (args.json || has_prompt).then_some(Shape::Json).or(args.format);
    let shape = args.destination.shape(asked, Shape::is_for_puzzles, global)?;
    args.refuse_unfit(shape)?;
    let mut puzzles = printer(args.destination.open()?, shape, "Puzzle ")?;
    let key = args.answers.as_deref().map(|path| {
        ensure!(path != "-", "--answers needs a file apart from the puzzles. Name one.");
        printer(Output::file(path)?, Shape::of_file(path, Shape::is_for_boards, global)?, "Answer ")
    });
    let mut key = key.transpose()?;

    let (session, mut left) = (Session::start(Question::Generate(series), options, global)?, args.count);
    session.watch.clear_if(args.count > 1 && puzzles.out.is_terminal());
    session.each(None, None, |report| {
        left -= 1;
        session.watch.clear_if(left == 0);
        puzzles.print(&report, None)?;
        puzzles.out.flush()?;
        let (Some(key), AnyReport::Puzzle(new)) = (&mut key, report) else { return Ok(()) };
        let problem = NamedProblem::of(new.made.puzzle, Some(new.made.id.into()));
        let answer = new.made.solution.map(|board| AnyReport::Board(BoardReport::new(board, one_based)));
        answer.map_or(Ok(()), |answer| key.print(&answer, Some(&problem)))
    })?;
    drop(session);
    let files = key.into_iter().chain([puzzles]).map(Printer::into_output);
    Output::finish_all(files.collect::<Result<_, _>>()?).map(|()| Status::Done)
}

impl Args {
    fn series(&self) -> Series {
        let clues = match self.by {
            By::Givens => Clues::Givens,
            By::Blocks => Clues::Blocks,
            By::Diagonals => Clues::Diagonals,
        };
        let difficulty = self.difficulty.map(|level| match level {
            Level::Easy => Difficulty::Easy,
            Level::Medium => Difficulty::Medium,
            Level::Hard => Difficulty::Hard,
        });
        let random = self.random.map(|clues| usize::try_from(clues).unwrap_or(usize::MAX));
        let series = Series::new(self.n).clues(clues).count(self.count);
        series.random(random).difficulty(difficulty).distinct(self.distinct)
    }

    /// Refuses, before the work, a format that cannot hold the clues.
    fn refuse_unfit(&self, shape: Option<Shape>) -> anyhow::Result<()> {
        let Some(Shape::Board(format)) = shape else { return Ok(()) };
        let one_clue = match (self.by, Puzzle::new(Size::new(1))?) {
            (By::Givens, empty) => empty.place([(0, 0)])?,
            (By::Blocks, empty) => empty.block([(0, 0)])?,
            (By::Diagonals, empty) => empty.exclude([Diagonal::Falling(0)])?,
        };
        Ok(Writer::new(format).write_puzzle(io::sink(), &one_clue)?)
    }
}
