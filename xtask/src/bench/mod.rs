//! `cargo xtask bench`. Each section times ours beside a baseline in the same run, and prints Markdown.

mod annealed_count;
mod approximate;
mod count;
mod error_bars;
mod grade;
mod ladder;
mod plain_backtracking;
mod puzzles;
mod sample;
mod scalar_color_split;
mod swap;
mod textbook_swaps;

use std::time::Instant;

use clap::ValueEnum;
use sysinfo::{CpuRefreshKind, RefreshKind, System};

/// Time the algorithms beside their baselines, on one thread
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// What to time [default: everything]
    sections: Vec<Section>,
    /// The sizes of the count section
    #[arg(long, value_delimiter = ',', default_value = "16,18,19,20,21,22,24,26", value_parser = clap::value_parser!(u32).range(4..=28))]
    sizes: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Section {
    /// The counter against a scalar color split and plain backtracking
    Count,
    /// The composed product rung against hand-written loops
    Ladder,
    /// The swap search against the textbook one, on huge boards
    Swap,
    /// Grading many answers against their puzzles, and checking one huge board
    Grade,
    /// The approximate count against annealing
    Approximate,
    /// How often the approximate count's error bar holds the truth
    ErrorBars,
    /// The speed of fair samples, and their distance from uniform
    Sample,
    /// Counting a puzzle, against the empty board and the complete search
    Puzzles,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let system = System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()))?;
    println!("Processor: {}", system.cpus().first().map_or("unknown", |cpu| cpu.brand()));
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    for section in if args.sections.is_empty() { Section::value_variants() } else { &args.sections } {
        println!();
        one_thread.install(|| match section {
            Section::Count => count::run(&args.sizes),
            Section::Ladder => ladder::run(),
            Section::Swap => swap::run(),
            Section::Grade => grade::run(),
            Section::Approximate => approximate::run(),
            Section::ErrorBars => error_bars::run(),
            Section::Sample => sample::run(),
            Section::Puzzles => puzzles::run(),
        })?;
    }
    Ok(())
}

/// The result of some work, and the least of its times in seconds.
fn best_of<T>(runs: u32, mut work: impl FnMut() -> T) -> (T, f64) {
    let mut timed = || {
        let started = Instant::now();
        (work(), started.elapsed().as_secs_f64())
    };
    let (result, first) = timed();
    (result, (1..runs).map(|_| timed().1).fold(first, f64::min))
}
