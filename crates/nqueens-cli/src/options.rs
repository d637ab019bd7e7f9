//! Options that several commands share.

use std::fmt::Display;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::ArgAction;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use nqueens_formats::Format;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::number;
use crate::status::say;
use crate::watch::Watch;

pub(crate) const MAX_THREADS: u64 = 4096;

#[derive(Debug, clap::Args)]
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

#[derive(Debug, clap::Args)]
pub(crate) struct Timeout {
    /// Give up after this long, with exit code 3
    #[arg(long, value_name = "SECONDS", value_parser = number::seconds, allow_negative_numbers = true)]
    pub(crate) timeout: Option<Duration>,
}

impl Timeout {
    pub(crate) fn watch(&self, doing: &'static str, global: &Global) -> anyhow::Result<Watch> {
        Watch::start(doing, self.timeout, global.quiet)
    }
}

#[derive(Debug, clap::Args)]
pub(crate) struct Threads {
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "T", value_parser = number::positive, allow_negative_numbers = true)]
    pub(crate) threads: Option<u64>,
}

impl Threads {
    pub(crate) fn pool(&self) -> anyhow::Result<ThreadPool> {
        let threads = self.threads.unwrap_or(0);
        ensure!(
            threads <= MAX_THREADS,
            "--threads takes at most {MAX_THREADS}. Leave it out to use all cores."
        );
        let pool = ThreadPoolBuilder::new().num_threads(threads as usize).build();
        pool.context("cannot start the threads. Ask for fewer with --threads")
    }
}

#[derive(Debug, clap::Args)]
pub(crate) struct Seed {
    /// The seed of the random choices [default: drawn, and named on standard error]
    #[arg(long, value_parser = number::whole, allow_negative_numbers = true)]
    pub(crate) seed: Option<u64>,
    #[arg(skip)]
    drawn: Mutex<Option<u64>>,
}

impl Seed {
    /// A seed is drawn once. It has 32 bits, so that it is easy to type and exact in any JSON reader.
    pub(crate) fn get(&self, global: &Global) -> anyhow::Result<u64> {
        let mut drawn = self.drawn.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(seed) = self.seed.or(*drawn) {
            return Ok(seed);
        }
        let seed =
            getrandom::u32().map_err(|error| anyhow::anyhow!("cannot draw a seed: {error}. Pass --seed."))?;
        global.note(format_args!("seed {seed} (repeat this run with --seed {seed})"));
        Ok(*drawn.insert(seed.into()))
    }
}

#[derive(Debug, clap::Args)]
pub(crate) struct Force {
    /// Run a brute force of more than 10^11 candidates
    #[arg(long)]
    pub(crate) force: bool,
}

/// Reads `--format`, offering the formats that `offered` accepts.
pub(crate) fn format(offered: fn(Format) -> bool) -> impl TypedValueParser<Value = Format> {
    let names = Format::ALL.iter().filter(|&&format| offered(format)).map(|format| format.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Format>())
}
