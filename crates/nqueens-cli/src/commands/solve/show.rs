//! `--trace` and `--animate`. Both write to standard error, so that the result stays bare.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anstream::AutoStream;
use anyhow::{Context, ensure};
use nqueens_board::{Observer, Row, Size, Square, Step};
use terminal_size::{Height, Width, terminal_size_of};

use super::replay::{Replay, describe, row_in_play};
use crate::chessboard::{Chessboard, MAX_GRID};
use crate::{number, signals};

/// Switch to a second screen and hide the cursor, and back.
const ENTER: &str = "\x1b[?1049h\x1b[?25l";
const LEAVE: &str = "\x1b[0m\x1b[?25h\x1b[?1049l";
const HOME: &str = "\x1b[H";
const CLEAR_TO_END_OF_LINE: &str = "\x1b[K";
const CLEAR_BELOW: &str = "\x1b[J";

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Watching backtrack or min-conflicts")]
pub(super) struct Options {
    /// Print each step on standard error
    #[arg(long)]
    trace: bool,
    /// Play the steps on the terminal, with the conflicts on each square of the row in play
    #[arg(long, conflicts_with = "trace")]
    animate: bool,
    /// How long --animate shows each step
    #[arg(long, value_name = "SECONDS", requires = "animate", default_value = "0.6",
          value_parser = number::seconds, allow_negative_numbers = true)]
    delay: Duration,
}

impl Options {
    pub(super) fn are_given(&self) -> bool {
        self.trace || self.animate
    }

    /// Refuses an animation that the terminal cannot show.
    pub(super) fn check(&self, size: Size) -> anyhow::Result<()> {
        if self.animate {
            ensure!(size <= MAX_GRID, "--animate takes n up to {MAX_GRID}, and n is {size}. Use --trace.");
            let (Width(width), Height(height)) = terminal_size_of(io::stderr())
                .context("--animate needs a terminal on standard error. Use --trace for a file or a pipe")?;
            let (columns, lines) = (3 * size.get() + 4, size.get() + 5);
            ensure!(
                columns <= width.into() && lines <= height.into(),
                "--animate needs {columns} columns and {lines} lines for n = {size}, and the terminal has \
                 {width} and {height}. Enlarge it, or use --trace."
            );
        }
        Ok(())
    }

    /// An observer that shows the steps, and leaves the rest to `inner`.
    pub(super) fn start<O: Observer>(&self, size: Size, one_based: bool, inner: O) -> Show<O> {
        // An `AutoStream` switches a Windows console to escape codes, which an animation needs even without color.
        let failure =
            self.animate.then(|| write!(AutoStream::always(io::stderr()), "{ENTER}").err()).flatten();
        let state = Mutex::new(State { replay: Replay::new(size), steps: 0, failure });
        Show { inner, one_based, delay: self.animate.then_some(self.delay), state }
    }
}

/// Dropping it restores the terminal.
pub(super) struct Show<O> {
    inner: O,
    one_based: bool,
    /// `None` for a trace.
    delay: Option<Duration>,
    state: Mutex<State>,
}

struct State {
    replay: Replay,
    steps: u64,
    /// A write that failed, which stops the search.
    failure: Option<io::Error>,
}

impl<O: Observer> Show<O> {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn finish(self) -> io::Result<()> {
        self.state().failure.take().map_or(Ok(()), Err)
    }

    fn trace(&self, State { replay, steps, .. }: &mut State, step: Step) -> io::Result<()> {
        let action = describe(step, self.one_based);
        let mut line = format!("{steps:>5}  {action}");
        // A longer row would not fit a line.
        if replay.size <= MAX_GRID {
            replay.apply(step);
            if let Some(row) = row_in_play(step) {
                let conflicts =
                    replay.size.columns().map(|column| replay.conflicts(Square::new(row, column)));
                let conflicts: Vec<String> = conflicts.map(|count| count.to_string()).collect();
                let (conflicts, pairs) = (conflicts.join(" "), replay.attacking_pairs());
                let width = if replay.size.get() < 10 { 28 } else { 32 };
                line = format!("{line:width$}  conflicts in the row: {conflicts}   attacking pairs: {pairs}");
            }
        }
        crate::deadline::blocking(|| io::stderr().write_all((line + "\n").as_bytes()))
    }

    /// Two pictures: what the search sees, and what it does.
    fn animate(&self, state: &mut State, step: Step, delay: Duration) -> io::Result<()> {
        let number = |row: Row| row.get() + u32::from(self.one_based);
        let (row, caption) = match step {
            Step::Place(square) => (Some(square.row), format!("row {} needs a queen", number(square.row))),
            Step::Move(from, _) => {
                (Some(from.row), format!("the queen of row {} may move", number(from.row)))
            }
            Step::Remove(square) => {
                let below = Row::new(square.row.get() + 1);
                (Some(below), format!("row {} has no safe square left to try", number(below)))
            }
            _ => (None, "stalled".to_owned()),
        };
        self.picture(state, row, true, &caption)?;
        self.pause(delay / 2);
        state.replay.apply(step);
        self.picture(state, row_in_play(step), false, &describe(step, self.one_based))?;
        self.pause(delay / 2);
        Ok(())
    }

    /// The row in play shows the conflicts on each square: under its queen too, if she is `lifted`.
    fn picture(&self, state: &State, in_play: Option<Row>, lifted: bool, caption: &str) -> io::Result<()> {
        let State { replay, steps, .. } = state;
        let mut frame = Vec::from(HOME);
        Chessboard::on(io::stderr(), self.one_based).draw(&mut frame, replay.size, |square| {
            let (playing, conflicts) = (Some(square.row) == in_play, replay.conflicts(square));
            if replay.column(square.row) == Some(square.column) && !(playing && lifted) {
                return Some(if conflicts == 0 { '♛' } else { '♕' });
            }
            playing.then(|| char::from_digit(conflicts as u32, 10).unwrap_or('+'))
        })?;
        let pairs = replay.attacking_pairs();
        writeln!(frame, "\nstep {steps}: {caption}{CLEAR_TO_END_OF_LINE}")?;
        writeln!(frame, "attacking pairs: {pairs}{CLEAR_TO_END_OF_LINE}")?;
        write!(frame, "♛ safe   ♕ attacked   digits: conflicts   Ctrl-C stops{CLEAR_BELOW}")?;
        io::stderr().write_all(&frame)
    }

    fn pause(&self, time: Duration) {
        let started = Instant::now();
        while let Some(left) = time.checked_sub(started.elapsed())
            && !self.inner.should_stop()
        {
            std::thread::sleep(left.min(signals::TICK));
        }
    }
}

impl<O> Drop for Show<O> {
    fn drop(&mut self) {
        if self.delay.is_some() {
            let _ = write!(io::stderr(), "{LEAVE}");
        }
    }
}

impl<O: Observer> Observer for Show<O> {
    fn wants_operations(&self) -> bool {
        false
    }

    fn step(&self, step: Step) {
        let state = &mut *self.state();
        if state.failure.is_none() {
            state.steps += 1;
            let shown = match self.delay {
                Some(delay) => self.animate(state, step, delay),
                None => self.trace(state, step),
            };
            state.failure = shown.err();
        }
    }

    fn should_stop(&self) -> bool {
        self.inner.should_stop() || self.state().failure.is_some()
    }
}
