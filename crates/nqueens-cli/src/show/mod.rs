//! Seeing a search. A trace and an animation go to standard error, so that the result stays bare, and a tree or a
//! plot to a file of its own.

mod frame;
mod options;
mod player;
mod replay;
mod trace;
mod view;

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::anyhow;
use nqueens_board::{Observer, Size, Step};
use nqueens_formats::{AttackPlot, SearchTree};
use nqueens_toolkit::Algorithm;

use self::frame::Frame;
pub(crate) use self::options::Options;
use self::player::Player;
use self::replay::Replay;
use self::view::{Action, Event, View};
use crate::output::{Destination, Output};
use crate::watch::Watch;

/// How a trace is written.
#[derive(Clone, Copy, Default)]
pub(crate) struct Style {
    pub(crate) json: bool,
    pub(crate) one_based: bool,
}

/// An observer that shows the steps, and leaves the rest to a [`Watch`]. Dropping it restores the terminal.
pub(crate) struct Show<'a> {
    watch: &'a Watch,
    algorithm: Algorithm,
    view: View,
    trace: Option<Style>,
    state: Mutex<State>,
}

struct State {
    board: Replay,
    steps: u64,
    player: Option<Player>,
    tree: Option<(SearchTree, Output)>,
    plot: Option<(AttackPlot, Output)>,
    /// What went wrong, which stops the search.
    failure: Option<anyhow::Error>,
}

impl<'a> Show<'a> {
    /// The options have passed their [`check`](Options::check).
    pub(crate) fn start(
        options: &Options,
        (algorithm, size): (Algorithm, Size),
        style: Style,
        result: &Destination,
        watch: &'a Watch,
    ) -> anyhow::Result<Self> {
        let view = View::of(algorithm);
        let tree = result.picture_beside("--tree", options.tree.as_deref())?;
        let plot = result.picture_beside("--plot", options.plot.as_deref())?;
        let frames_a_step = if view == View::Conflicts { 2 } else { 1 };
        let state = State {
            board: Replay::new(size),
            steps: 0,
            tree: tree.map(|file| SearchTree::new(size).map(|tree| (tree, file))).transpose()?,
            plot: plot.map(|file| (AttackPlot::new(), file)),
            player: options.animate.then(|| Player::start(options.delay, frames_a_step)).transpose()?,
            failure: None,
        };
        Ok(Self { watch, algorithm, view, trace: options.trace.then_some(style), state: Mutex::new(state) })
    }

    /// Writes the pictures. A tree that was cut short would have dead ends that are none, and is left unwritten.
    pub(crate) fn finish(self) -> anyhow::Result<()> {
        let state = self.state.into_inner().unwrap_or_else(PoisonError::into_inner);
        state.failure.map_or(Ok(()), Err)?;
        if let Some((tree, mut file)) = state.tree.filter(|_| !self.watch.should_stop()) {
            tree.write(&mut file)?;
            file.finish()?;
        }
        if let Some((plot, mut file)) = state.plot {
            plot.write(&mut file, &format!("{}, n = {}", self.algorithm, state.board.size))?;
            file.finish()?;
        }
        Ok(())
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn show(
        &self,
        State { board, steps, player, tree, plot, .. }: &mut State,
        step: Step,
    ) -> anyhow::Result<()> {
        let (view, mut player) = (self.view, player.as_mut().filter(|player| !player.skipping));
        if let Some((tree, _)) = tree {
            let limit = SearchTree::MAX_NODES;
            tree.add(step).map_err(|_| {
                anyhow!("this tree has over {limit} nodes, too many to draw. Take a smaller n.")
            })?;
        }
        // Such a step takes two frames: what the search sees, and what it does.
        if let Some(player) = player.as_mut().filter(|_| view == View::Conflicts)
            && let Some(action) = view.action(step, board)
        {
            player.play(Frame::before(Event { view, number: *steps + 1, action, board }), || {
                self.watch.should_stop()
            })?;
        }
        board.apply(step);
        let Some(action) = view.action(step, board) else { return Ok(()) };
        *steps += u64::from(action != Action::Start);
        let event = Event { view, number: *steps, action, board };
        if let Some((plot, _)) = plot.as_mut().filter(|_| board.is_full()) {
            let record = if matches!(step, Step::Place(_)) { AttackPlot::start } else { AttackPlot::step };
            record(plot, board.attacking_pairs);
        }
        if let Some(Style { json, one_based }) = self.trace {
            let line = if json { trace::json(event, one_based) } else { trace::text(event, one_based) };
            crate::deadline::blocking(|| io::stderr().write_all((line + "\n").as_bytes()))?;
        }
        Ok(player.map_or(Ok(()), |player| player.play(Frame::after(event), || self.watch.should_stop()))?)
    }
}

impl Observer for Show<'_> {
    /// A brute force works out its steps only along with its operations.
    fn wants_operations(&self) -> bool {
        self.view == View::Candidates
    }

    fn step(&self, step: Step) {
        let state = &mut *self.state();
        if state.failure.is_none() {
            state.failure = self.show(state, step).err();
        }
    }

    fn should_stop(&self) -> bool {
        self.watch.should_stop() || self.state().failure.is_some()
    }
}
