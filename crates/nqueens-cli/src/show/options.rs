//! The options that ask to see a search.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};
use nqueens_board::Size;
use nqueens_formats::SearchTree;
use nqueens_toolkit::Algorithm;

use super::{frame, player};
use crate::chessboard::MAX_GRID;
use crate::number;

#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Watching the search")]
pub(crate) struct ShowArgs {
    /// Print each step on standard error; with --json, one object a line
    #[arg(long)]
    pub(crate) trace: bool,
    /// Play the steps on the terminal. Space pauses, and the arrow keys step and change the speed
    #[arg(long, conflicts_with = "trace")]
    pub(super) animate: bool,
    /// How long --animate shows each step
    #[arg(long, value_name = "SECONDS", requires = "animate", default_value = "0.6",
          value_parser = number::seconds, allow_negative_numbers = true)]
    pub(super) delay: Duration,
    /// Also draw the tree of a backtracking search, up to its first solution
    #[arg(long, value_name = "FILE.svg")]
    pub(super) tree: Option<PathBuf>,
    /// Also plot the attacking pairs against the steps of a local search
    #[arg(long, value_name = "FILE.svg", conflicts_with = "tree")]
    pub(super) plot: Option<PathBuf>,
}

impl ShowArgs {
    pub(crate) fn only_tree(tree: Option<PathBuf>) -> Self {
        Self { tree, ..Self::default() }
    }

    pub(crate) fn are_given(&self) -> bool {
        self.trace || self.animate || self.tree.is_some() || self.plot.is_some()
    }

    /// The algorithm that is shown unless one is named, if anything is to be shown.
    pub(crate) fn default_algorithm(&self, has_puzzle: bool) -> Option<Algorithm> {
        let backtracks = self.tree.is_some() || has_puzzle && self.plot.is_none();
        self.are_given().then_some(if backtracks { Algorithm::Backtrack } else { Algorithm::MinConflicts })
    }

    /// Refuses what the algorithm or the terminal cannot show.
    pub(super) fn check(&self, algorithm: Algorithm, size: Size) -> anyhow::Result<()> {
        let need = |wanted: bool, what: &str, has: fn(Algorithm) -> bool| {
            ensure!(
                !wanted || has(algorithm),
                "{algorithm} has no {what}. These have: {}.",
                Algorithm::names(has).join(", ")
            );
            Ok(())
        };
        need(self.tree.is_some(), "tree to draw", Algorithm::grows_a_tree)?;
        need(self.plot.is_some(), "attacks to plot", Algorithm::repairs_a_board)?;
        need(self.are_given(), "steps to show", Algorithm::shows_steps)?;
        let limit = SearchTree::MAX_SIZE;
        ensure!(self.tree.is_none() || size <= limit, "--tree takes n up to {limit}, and n is {size}.");
        if self.animate {
            ensure!(size <= MAX_GRID, "--animate takes n up to {MAX_GRID}, and n is {size}. Use --trace.");
            let (width, height) = player::room()
                .context("--animate needs a terminal on standard error. Use --trace for a file or a pipe")?;
            let (columns, lines) = frame::room_needed(size);
            ensure!(
                columns <= width && lines <= height,
                "--animate needs {columns} columns and {lines} lines for n = {size}, and the terminal has \
                 {width} and {height}. Enlarge it, or use --trace."
            );
        }
        Ok(())
    }
}
