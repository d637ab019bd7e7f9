//! Seeing a search. A trace and an animation go to standard error, so that the result stays bare, and a tree or a
//! plot to a file of its own.

mod frame;
mod options;
mod player;
mod trace;

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::anyhow;
use nqueens_formats::{AttackPlot, SearchTree};
use nqueens_toolkit::steps::{Action, Moment, Replay, View};
use nqueens_toolkit::{Algorithm, Observer, Problem, Solver, Step, Task};

use self::frame::Frame;
pub(crate) use self::options::ShowArgs;
use self::player::Player;
use crate::output::Output;
use crate::printer::write_json;
use crate::session::Session;
use crate::watch::Watch;

/// How a trace is written.
#[derive(Clone, Copy)]
struct TraceStyle {
    json: bool,
    one_based: bool,
}

/// An observer that shows the steps, and leaves the rest to a [`Watch`]. Dropping it restores the terminal.
pub(crate) struct Show<'a> {
    watch: &'a Watch,
    algorithm: Algorithm,
    view: View,
    trace: Option<TraceStyle>,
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
    /// `None` if nothing is to be shown. What the algorithm or the terminal cannot show is refused.
    pub(crate) fn start(
        options: &ShowArgs,
        (task, problem): (Task, Problem<'_>),
        session: &'a Session,
        json: bool,
    ) -> anyhow::Result<Option<Self>> {
        let Session { request, watch, .. } = session;
        if !options.are_given() {
            return Ok(None);
        }
        let algorithm = Solver::from(request.options.clone()).algorithm_for(task, problem)?;
        let size = problem.size();
        options.check(algorithm, size)?;
        // The steps are their own progress.
        watch.clear_if(task == Task::Solve);
        let view = View::of(algorithm);
        let tree = Output::picture("--tree", options.tree.as_deref())?;
        let plot = Output::picture("--plot", options.plot.as_deref())?;
        let root = || problem.puzzle().map_or_else(|| SearchTree::new(size), SearchTree::of_puzzle);
        let frames_a_step = if view == View::Conflicts { 2 } else { 1 };
        let state = State {
            board: Replay::of(problem),
            steps: 0,
            tree: tree.map(|file| root().map(|tree| (tree, file))).transpose()?,
            plot: plot.map(|file| (AttackPlot::new(), file)),
            player: options.animate.then(|| Player::start(options.delay, frames_a_step)).transpose()?,
            failure: None,
        };
        let trace = options.trace.then_some(TraceStyle { json, one_based: request.options.one_based });
        Ok(Some(Self { watch, algorithm, view, trace, state: Mutex::new(state) }))
    }

    /// The pictures, written and yet to be finished. A tree that was cut short would have dead ends that are none,
    /// and is left out.
    pub(crate) fn finish(self, is_cut_short: bool) -> anyhow::Result<Vec<Output>> {
        let (state, mut files) =
            (self.state.into_inner().unwrap_or_else(PoisonError::into_inner), Vec::new());
        state.failure.map_or(Ok(()), Err)?;
        if let Some((tree, mut file)) = state.tree.filter(|_| !is_cut_short) {
            tree.write(&mut file)?;
            files.push(file);
        }
        if let Some((plot, mut file)) = state.plot {
            plot.write(&mut file, &format!("{}, n = {}", self.algorithm, state.board.size()))?;
            files.push(file);
        }
        Ok(files)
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
            player.play(Frame::before(Moment { view, number: *steps + 1, action, board }), || {
                self.watch.should_stop()
            })?;
        }
        board.apply(step);
        let Some(action) = view.action(step, board) else { return Ok(()) };
        *steps += u64::from(action != Action::Start);
        let moment = Moment { view, number: *steps, action, board };
        if let Some((plot, _)) = plot.as_mut().filter(|_| board.is_full()) {
            let record = if matches!(step, Step::Place(_)) { AttackPlot::start } else { AttackPlot::step };
            record(plot, board.attacking_pairs());
        }
        if let Some(TraceStyle { json, one_based }) = self.trace {
            let mut line: Vec<u8> = Vec::new();
            match json {
                true => write_json(&mut line, &moment.report(one_based), None)?,
                false => writeln!(line, "{}", trace::text(moment, one_based))?,
            }
            crate::deadline::blocking(|| io::stderr().write_all(&line))?;
        }
        Ok(player.map_or(Ok(()), |player| player.play(Frame::after(moment), || self.watch.should_stop()))?)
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
