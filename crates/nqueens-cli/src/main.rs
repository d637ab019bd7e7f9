//! The `nqueens` command: parses the arguments, runs a command, and maps the result to an exit code.

#![forbid(unsafe_code)]

mod chessboard;
mod commands;
mod deadline;
mod input;
mod number;
mod options;
mod output;
mod printer;
mod process;
mod puzzle;
mod puzzle_file;
mod session;
mod shape;
mod show;
mod signals;
mod status;
mod watch;
mod wording;

use std::process::ExitCode;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use tracing_subscriber::EnvFilter;
use tracing_subscriber::fmt::format::FmtSpan;

use crate::commands::{check, compare, convert, count, generate, list, manual, merge, slurm, solve};
use crate::options::Global;
use crate::status::Status;

/// Solve, list and count N-Queens boards, from brute force to the fastest exact counter
#[derive(Debug, Parser)]
#[command(name = "nqueens", version, max_term_width = 110, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: Global,
}

const AFTER_HELP: &str = "\
Exit codes:
  0 done, 1 a definite no, 2 bad input or past a limit, 3 undecided, 129, 130 and 143 interrupted

Examples:
  nqueens solve 8
  nqueens list 6
  nqueens count 18";

#[derive(Debug, Subcommand)]
enum Command {
    Solve(solve::Args),
    List(list::ListArgs),
    Count(count::Args),
    Sample(list::SampleArgs),
    Check(check::Args),
    Convert(convert::Args),
    Compare(compare::Args),
    Generate(generate::Args),
    Merge(merge::Args),
    Slurm(slurm::Args),
    Model(manual::ModelArgs),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

fn main() -> ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    process::restart_with_few_heaps();
    let matches = Cli::command().get_matches();
    let Cli { command, global } = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let (_, arguments) = matches.subcommand().expect("a command is required");
    start_logs(global.verbose);
    status::exit_code(run(command, arguments, &global))
}

fn run(command: Command, arguments: &ArgMatches, global: &Global) -> anyhow::Result<Status> {
    let options = options::read(arguments)?;
    signals::install(options.timeout)?;
    output::refuse_overwrites(arguments)?;
    match command {
        Command::Solve(args) => solve::run(&args, options, global),
        Command::List(args) => list::list(&args, options, global),
        Command::Count(args) => count::run(&args, options, global),
        Command::Sample(args) => list::sample(&args, options, global),
        Command::Compare(args) => compare::run(&args, options, global),
        Command::Generate(args) => generate::run(&args, options, global),
        Command::Check(args) => input::unless_interrupted(check::run(&args, global)),
        Command::Convert(args) => input::unless_interrupted(convert::run(&args, global)),
        Command::Merge(args) => merge::run(&args, options, global),
        Command::Slurm(args) => slurm::run(&args, options, global),
        Command::Model(args) => manual::model(&args),
        Command::Completions(args) => manual::completions(&args, Cli::command()),
        Command::Man(args) => manual::man(&args, Cli::command()),
    }
}

fn start_logs(verbose: u8) {
    let filter = match verbose {
        0 if std::env::var_os(EnvFilter::DEFAULT_ENV).is_none() => return,
        0 => EnvFilter::from_default_env(),
        1 => EnvFilter::new("info"),
        2 => EnvFilter::new("debug"),
        _ => EnvFilter::new("trace"),
    };
    let logs = tracing_subscriber::fmt().with_env_filter(filter).with_span_events(FmtSpan::CLOSE);
    logs.with_writer(std::io::stderr).log_internal_errors(false).init();
}
