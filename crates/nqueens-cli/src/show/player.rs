//! Plays frames on the terminal, and reads the keys that steer it.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use anstream::AutoStream;
use crossterm::event::{self, KeyCode, KeyModifiers};
use crossterm::terminal;
use terminal_size::terminal_size_of;

use super::frame::Frame;
use crate::chessboard::has_color;
use crate::number::duration;
use crate::signals::TICK;

/// Switch to a second screen and hide the cursor, and back.
const ENTER: &str = "\x1b[?1049h\x1b[?25l";
const LEAVE: &str = "\x1b[0m\x1b[?25h\x1b[?1049l";
const HOME: &str = "\x1b[H";
const CLEAR_TO_END_OF_LINE: &str = "\x1b[K";
const CLEAR_BELOW: &str = "\x1b[J";

/// How many frames the left arrow can go back.
const REMEMBERED: usize = 500;
const DELAYS: (Duration, Duration) = (Duration::from_millis(1), Duration::from_secs(60));

/// The columns and lines of standard error, if it is a terminal.
pub(super) fn room() -> Option<(usize, usize)> {
    terminal_size_of(io::stderr()).map(|(width, height)| (width.0.into(), height.0.into()))
}

/// Dropping it restores the terminal.
pub(super) struct Player {
    frames: VecDeque<Frame>,
    /// The time of a step, which its frames share.
    delay: Duration,
    frames_a_step: u32,
    paused: bool,
    /// The viewer has asked for the end, and no more is drawn.
    pub(super) skipping: bool,
    has_keys: bool,
}

impl Player {
    pub(super) fn start(delay: Duration, frames_a_step: u32) -> io::Result<Self> {
        // An `AutoStream` switches a Windows console to escape codes, which an animation needs even without color.
        write!(AutoStream::always(io::stderr()), "{ENTER}")?;
        let has_keys = terminal::enable_raw_mode().is_ok();
        Ok(Self { frames: VecDeque::new(), delay, frames_a_step, paused: false, skipping: false, has_keys })
    }

    /// Shows a new frame, and returns when the viewer is past it.
    pub(super) fn play(&mut self, frame: Frame, should_stop: impl Fn() -> bool) -> io::Result<()> {
        if self.frames.len() == REMEMBERED {
            self.frames.pop_front();
        }
        self.frames.push_back(frame);
        let mut shown = self.frames.len() - 1;
        while shown < self.frames.len() && !self.skipping && !should_stop() {
            self.draw(&self.frames[shown])?;
            match self.wait(&should_stop)? {
                None => shown += 1,
                Some(KeyCode::Right) => (shown, self.paused) = (shown + 1, true),
                Some(KeyCode::Left) => (shown, self.paused) = (shown.saturating_sub(1), true),
                Some(KeyCode::Char(' ')) => self.paused ^= true,
                Some(KeyCode::Up) => self.delay = self.delay.min(DELAYS.0.max(self.delay / 2)),
                Some(KeyCode::Down) => self.delay = self.delay.saturating_mul(2).clamp(DELAYS.0, DELAYS.1),
                Some(KeyCode::Char('q') | KeyCode::Esc) => self.skipping = true,
                Some(_) => {}
            }
        }
        Ok(())
    }

    /// The key that comes before the frame's time is up. Any other event, such as a new size, is `Null`.
    fn wait(&self, should_stop: impl Fn() -> bool) -> io::Result<Option<KeyCode>> {
        let started = Instant::now();
        loop {
            let left = if self.paused {
                TICK
            } else {
                (self.delay / self.frames_a_step).saturating_sub(started.elapsed())
            };
            if !self.has_keys {
                std::thread::sleep(left.min(TICK));
            } else if event::poll(left.min(TICK))? {
                let key = event::read()?.as_key_press_event();
                // In raw mode the terminal leaves Ctrl-C to the program.
                if key.is_some_and(|key| {
                    key.code == KeyCode::Char('c') && key.modifiers == KeyModifiers::CONTROL
                }) {
                    signal_hook::low_level::raise(signal_hook::consts::SIGINT)?;
                }
                return Ok(Some(key.map_or(KeyCode::Null, |key| key.code)));
            }
            if left.is_zero() || should_stop() {
                return Ok(None);
            }
        }
    }

    fn draw(&self, frame: &Frame) -> io::Result<()> {
        let (space, speed) =
            (if self.paused { "plays" } else { "pauses" }, duration(self.delay.as_secs_f64()));
        let keys = format!("space {space}   ← → step   ↑ ↓ speed ({speed})   q skips to the end");
        let footer = if self.has_keys { &keys } else { "Ctrl-C stops" };
        let lines = frame.lines(room().unwrap_or((80, 24)), has_color(io::stderr()), footer);
        let picture = format!("{HOME}{}{CLEAR_BELOW}", lines.join(&format!("{CLEAR_TO_END_OF_LINE}\r\n")));
        io::stderr().write_all(picture.as_bytes())
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        let _ = terminal::disable_raw_mode();
        let _ = write!(io::stderr(), "{LEAVE}");
    }
}
