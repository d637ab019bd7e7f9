//! The files that come with the command: `nqueens model`, `nqueens completions` and `nqueens man`.

use std::io::Write;

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};
use nqueens_formats::Format;

use crate::output::Destination;
use crate::status::Status;

/// Print queens.mzn, the MiniZinc model that --format dzn is data for
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  nqueens model --output queens.mzn
  nqueens generate 8 --format dzn --output puzzle.dzn
  minizinc queens.mzn puzzle.dzn")]
pub(crate) struct ModelArgs {
    #[command(flatten)]
    destination: Destination,
}

/// Print shell completions
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  nqueens completions bash > ~/.local/share/bash-completion/completions/nqueens
  nqueens completions fish > ~/.config/fish/completions/nqueens.fish")]
pub(crate) struct CompletionsArgs {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
    #[command(flatten)]
    destination: Destination,
}

/// Print the manual page
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  nqueens man | man -l -
  nqueens man --output ~/.local/share/man/man1/nqueens.1")]
pub(crate) struct ManArgs {
    #[command(flatten)]
    destination: Destination,
}

pub(crate) fn model(args: &ModelArgs) -> anyhow::Result<Status> {
    let mut out = args.destination.open()?;
    out.write_all(Format::MINIZINC_MODEL.as_bytes())?;
    out.finish().map(|()| Status::Done)
}

pub(crate) fn completions(args: &CompletionsArgs, mut root: Command) -> anyhow::Result<Status> {
    // The generator panics when a write fails, so it gets a buffer.
    let mut script: Vec<u8> = Vec::new();
    clap_complete::generate(args.shell, &mut root, "nqueens", &mut script);
    let mut out = args.destination.open()?;
    out.write_all(&script)?;
    out.finish().map(|()| Status::Done)
}

/// One page, with a section for each command.
pub(crate) fn man(args: &ManArgs, root: Command) -> anyhow::Result<Status> {
    let mut out = args.destination.open()?;
    let mut root = root.disable_help_subcommand(true).term_width(72);
    root.build();
    let page = Man::new(root.clone());
    page.render_title(&mut out)?;
    page.render_name_section(&mut out)?;
    page.render_synopsis_section(&mut out)?;
    let mut sections = Roff::new();
    let mut section = |title: &str, command: &mut Command| {
        sections.control("SH", [title]).control("nf", []);
        for line in command.render_long_help().to_string().lines() {
            sections.text([roman(line)]);
        }
        sections.control("fi", []);
    };
    section("DESCRIPTION", &mut root);
    for command in root.get_subcommands_mut() {
        section(&command.get_name().to_uppercase(), command);
    }
    sections.to_writer(&mut out)?;
    out.finish().map(|()| Status::Done)
}
