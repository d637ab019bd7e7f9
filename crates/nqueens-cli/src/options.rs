//! Options that several commands share. Those of a request are declared here by the toolkit's names, and [`read`]
//! gathers them, so a command has no field for them.

use std::ffi::OsString;
use std::fmt::Display;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, value_parser};
use nqueens_formats::Format;
use nqueens_toolkit::{Algorithm, Options, Setting, Task, ValueKind};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::number;
use crate::status::say;

pub(crate) const MAX_THREADS: u64 = 4096;

#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "Messages")]
pub(crate) struct Global {
    /// Show no progress and no notes
    #[arg(short, long, global = true)]
    pub(crate) quiet: bool,
    /// Log each phase; twice for detail. RUST_LOG works too
    #[arg(short, long, global = true, action = ArgAction::Count)]
    pub(crate) verbose: u8,
}

impl Global {
    /// A remark on standard error, unless `-q`.
    pub(crate) fn note(&self, message: impl Display) {
        if !self.quiet {
            say(message);
        }
    }
}

/// The options of a request that a command was given.
pub(crate) fn read(matches: &ArgMatches) -> anyhow::Result<Options> {
    let mut options = Options::default();
    for name in matches.ids().map(clap::Id::as_str).filter(|name| Options::NAMES.contains(name)) {
        let is_given = matches.value_source(name) == Some(ValueSource::CommandLine);
        for value in matches.get_raw(name).filter(|_| is_given).into_iter().flatten() {
            options.set(name, value)?;
        }
    }
    Ok(options)
}

/// The flag of an option, whose value the toolkit checks.
fn flag(name: &'static str, kind: ValueKind, placeholder: &'static str) -> Arg {
    let arg = Arg::new(name).long(name.replace('_', "-")).help_heading(None);
    let check = move |text: &str| match Options::default().set(name, text) {
        Ok(()) => Ok(OsString::from(text)),
        Err(refusal) => Err(format!("it {}", refusal.message.text)),
    };
    match kind {
        ValueKind::Switch => arg.action(ArgAction::SetTrue),
        ValueKind::Text => arg.value_name(placeholder).value_parser(check).allow_negative_numbers(true),
        ValueKind::File => arg.value_name(placeholder).value_parser(value_parser!(PathBuf)),
    }
}

/// A flag for each setting that is `offered`. Its help ends with the algorithms that take it, of those
/// that the command `runs`.
pub(crate) fn settings(offered: impl Fn(Setting) -> bool, runs: impl Fn(Algorithm) -> bool) -> Vec<Arg> {
    let declare = |&setting: &Setting| {
        let takers = Algorithm::names(|algorithm| runs(algorithm) && algorithm.takes(setting)).join(", ");
        let help = format!("{} [for: {takers}]", setting.help());
        flag(setting.name(), setting.kind(), setting.placeholder())
            .help(help)
            .help_heading("Options of algorithms")
    };
    Setting::ALL.iter().filter(|&&setting| offered(setting)).map(declare).collect()
}

/// The flags of these settings, for a command that has no choice of algorithm.
pub(crate) fn plain_settings(offered: &[Setting]) -> Vec<Arg> {
    offered.iter().map(|it| flag(it.name(), it.kind(), it.placeholder()).help(it.help())).collect()
}

/// `--algorithm`, `--force`, and the settings of the algorithms that can do a task.
pub(crate) fn for_task(task: Task, default: &str) -> Vec<Arg> {
    let algorithm = Arg::new("algorithm").short('a').long("algorithm").value_name("NAME").ignore_case(true);
    let algorithm =
        algorithm.value_parser(algorithms(move |algorithm| algorithm.can(task))).help_heading(None);
    let force = flag("force", ValueKind::Switch, "").help("Run a brute force of more than 10^11 candidates");
    let own = [algorithm.help(format!("How to {task} [default: {default}]")), force];
    own.into_iter().chain(settings(|setting| setting.serves(task), |algorithm| algorithm.can(task))).collect()
}

/// The help shows those that are `offered`. The others are read too, so that the toolkit can say what they cannot do.
pub(crate) fn algorithms(offered: impl Fn(Algorithm) -> bool) -> impl TypedValueParser<Value = Algorithm> {
    let value = |&one: &Algorithm| PossibleValue::new(one.name()).help(one.summary()).hide(!offered(one));
    PossibleValuesParser::new(Algorithm::ALL.iter().map(value)).try_map(|name| name.parse::<Algorithm>())
}

pub(crate) fn seed() -> Arg {
    flag("seed", ValueKind::Text, "SEED")
        .help("The seed of the random choices [default: drawn, and named in a note]")
}

pub(crate) fn timeout() -> Arg {
    flag("timeout", ValueKind::Text, "SECONDS").help("Give up after this long, with exit code 3")
}

pub(crate) fn one_based() -> Arg {
    flag("one_based", ValueKind::Switch, "").help("Count rows and columns from 1")
}

#[derive(Debug, clap::Args)]
pub(crate) struct Timeout {
    /// Give up after this long, with exit code 3
    #[arg(long, value_name = "SECONDS", value_parser = number::seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,
}

#[derive(Debug, clap::Args)]
pub(crate) struct Threads {
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "T", value_parser = number::positive, allow_negative_numbers = true)]
    pub(crate) threads: Option<u64>,
}

impl Threads {
    pub(crate) fn pool(&self) -> anyhow::Result<ThreadPool> {
        self.pool_of_at_most(u64::MAX)
    }

    pub(crate) fn pool_of_at_most(&self, useful: u64) -> anyhow::Result<ThreadPool> {
        let threads = self.threads.unwrap_or_else(|| if cores() > useful { useful } else { 0 }).min(useful);
        ensure!(
            threads <= MAX_THREADS,
            "--threads takes at most {MAX_THREADS}. Leave it out to use all cores."
        );
        let pool = ThreadPoolBuilder::new().num_threads(threads as usize).build();
        let pool = pool.context("cannot start the threads. Ask for fewer with --threads")?;
        // A thread's stack and its first allocation take address space, which must be gone before memory is measured.
        pool.broadcast(|_| drop(std::hint::black_box(Box::new(0u8))));
        Ok(pool)
    }
}

pub(crate) fn cores() -> u64 {
    std::thread::available_parallelism().map_or(1, |cores| cores.get() as u64)
}

/// Reads `--format`, offering the formats that `offered` accepts.
pub(crate) fn format(offered: fn(Format) -> bool) -> impl TypedValueParser<Value = Format> {
    let names = Format::ALL.iter().filter(|&&format| offered(format)).map(|format| format.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Format>())
}
