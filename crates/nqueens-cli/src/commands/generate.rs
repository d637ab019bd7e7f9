//! `nqueens generate`.

mod args;
mod page;

use std::io;

use anyhow::ensure;
use nqueens_board::{Board, Diagonal, Puzzle, Size};
use nqueens_formats::{Format, Writer};
use nqueens_toolkit::{Error, Generated, Solver};

pub(crate) use self::args::Args;
use self::args::By;
use self::page::Page;
use crate::chessboard::{Chessboard, MAX_GRID};
use crate::options::Global;
use crate::output::{Output, is_svg};
use crate::status::{Status, say};
use crate::watch::{self, Watch};

pub(crate) fn run(args: &Args, global: &Global) -> anyhow::Result<Status> {
    let (format, series) = (args.format(), args.series());
    // A format that cannot hold the clues is refused before the work.
    let one_clue = match (args.by, Puzzle::new(Size::new(1))?) {
        (By::Givens, empty) => empty.place([(0, 0)])?,
        (By::Blocks, empty) => empty.block([(0, 0)])?,
        (By::Diagonals, empty) => empty.exclude([Diagonal::Falling(0)])?,
    };
    Writer::new(format).write_puzzle(io::sink(), &one_clue)?;
    match series.check() {
        Err(no @ Error::NoPuzzle(_)) => return Ok(Status::No.because(no)),
        checked => checked?,
    }
    let open = |out: Output, format| Page::new(out, (format, args.one_based), (args.n, args.count));
    let mut page = open(args.destination.open()?, format)?;
    args.destination.note_format(format, global);
    let mut key = None;
    if let Some(path) = &args.answers {
        ensure!(
            !args.destination.is(path) && path != "-",
            "--answers needs a file apart from the puzzles. Name another file."
        );
        let format = if is_svg(path) { Format::Svg } else { Format::Grid };
        key = Some((open(Output::file(path)?, format)?, Writer::new(format).one_based(args.one_based)));
    }
    let seed = args.seed.get(global)?;
    // On a terminal, a series of puzzles shows its own progress.
    let quiet = global.quiet || (args.count > 1 && page.is_terminal());
    let watch = Watch::start("generating", args.timeout.timeout, quiet)?;
    let mut puzzles = Solver::new().seed(seed).observer(&watch).generate(series)?;
    for (number, made) in (1..).zip(&mut puzzles) {
        if number == args.count || made.is_err() {
            watch.clear();
        }
        let made = match made {
            Ok(made) => made,
            Err(error) => return watch::cut_short(error),
        };
        let puzzle = &made.puzzle;
        page.add(
            |sheet| sheet.add_puzzle(puzzle, &format!("Puzzle {number}")),
            |out| print(out, args, seed, &made),
        )?;
        if let Some(((key, writer), board)) = key.as_mut().zip(made.solution.as_ref()) {
            key.add(
                |sheet| sheet.add_board(board, Some(puzzle), &format!("Answer {number}")),
                |out| Ok(writer.write_board_on(out, board, puzzle)?),
            )?;
        }
    }
    watch.clear();
    page.finish()?;
    key.map_or(Ok(()), |(key, _)| key.finish())?;
    match puzzles.ran_out_after() {
        Some(found) if args.distinct => say(format_args!(
            "only {found} of the {} puzzles were made: no more were found that differ up to symmetry",
            args.count
        )),
        Some(found) => {
            global.note(format_args!("only {found} different puzzles were found, so the rest repeat them"))
        }
        None => {}
    }
    Ok(Status::Done)
}

fn print(out: &mut Output, args: &Args, seed: u64, made: &Generated) -> anyhow::Result<()> {
    if args.format.is_none() && !args.json && out.is_terminal() && args.n <= MAX_GRID {
        Chessboard::on(io::stdout(), args.one_based).draw_puzzle(out, &made.puzzle, None)?;
    } else {
        let shifted =
            |board: &Board| board.columns().iter().map(|column| column + u32::from(args.one_based)).collect();
        let columns: Option<Vec<u32>> = made.solution.as_ref().map(shifted);
        let mut writer = Writer::new(args.format())
            .one_based(args.one_based)
            .json_field("solution", columns)
            .json_field("seed", seed);
        if args.describes() {
            let difficulty = made.difficulty().map(|level| level.to_string());
            writer = writer
                .json_field("id", &made.id)
                .json_field("clues", made.clues())
                .json_field("difficulty", difficulty);
        }
        writer.write_puzzle(&mut *out, &made.puzzle)?;
    }
    Ok(())
}
