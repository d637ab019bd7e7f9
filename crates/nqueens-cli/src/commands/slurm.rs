//! `nqueens slurm`.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use nqueens_toolkit::{Options, Setting, Size, Solver, Wording, shard_file_name};

use crate::number;
use crate::options::{self, Global, MAX_THREADS};
use crate::output::Destination;
use crate::shape::Shape;
use crate::status::Status;
use crate::wording::{CommandLine, shell_word};

/// The names of more ledgers might not fit on the merge's command line.
const MAX_SHARDS: u64 = 20_000;

/// What a task takes beside its threads' memory and its records.
const TASK_BYTES: u64 = 64 << 20;

/// From this size, threads gain much by pooling their memory. Nearly every node has this many cores.
const LARGE: Size = Size::new(24);
const MANY_THREADS: u64 = 16;

const EXAMPLES: &str = "\
Examples:
  nqueens slurm 26 --shards 20 --dir /scratch/q26 > q26.sh
  bash q26.sh --partition=long --time=12:00:00";

/// Print a script that runs a count on a Slurm cluster
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, args = options::plain_settings(&[Setting::Plan, Setting::Memory]))]
pub(crate) struct Args {
    /// The number of queens, up to 32
    #[arg(value_parser = number::size, allow_negative_numbers = true)]
    n: Size,
    /// How many array tasks share the count
    #[arg(long, value_name = "K", value_parser = number::positive, allow_negative_numbers = true)]
    shards: u64,
    /// A folder that every node can reach, for the ledgers, the logs and the total
    #[arg(long)]
    dir: PathBuf,
    /// The cores of each task, which pool their memory [default: 16 from n = 24, and else 1]
    #[arg(long, value_name = "T", value_parser = number::positive, allow_negative_numbers = true)]
    threads: Option<u64>,
    /// The most tasks that may run at once [default: as many as the cluster allows]
    #[arg(long, value_name = "TASKS", value_parser = number::positive, allow_negative_numbers = true)]
    throttle: Option<u64>,
    /// Print a JSON object that holds the script
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    destination: Destination,
}

pub(crate) fn run(args: &Args, mut options: Options, global: &Global) -> anyhow::Result<Status> {
    let Args { n, shards, .. } = *args;
    let threads = args.threads.unwrap_or(if n >= LARGE { MANY_THREADS } else { 1 });
    ensure!(threads <= MAX_THREADS, "--threads takes at most {MAX_THREADS}. Use more shards.");
    let shape =
        args.destination.shape(args.json.then_some(Shape::Json), |shape| shape == Shape::Json, global)?;
    let plan = Solver::from(options.clone()).plan_for_folder(n, shards, &args.dir)?;
    let most = plan.tiles().min(MAX_SHARDS);
    ensure!(
        shards <= most,
        "under plan {}, n = {n} can be cut into at most {most} shards. Ask for fewer, with more --threads each.",
        plan.version()
    );
    let dir = quoted(&std::path::absolute(&args.dir).context("--dir must name a folder")?)?;
    let program = quoted(&std::env::current_exe().context("cannot find this program's own path")?)?;
    let (own, all) =
        (shard_file_name(n, "$shard", shards), shard_file_name(n, "*", "*").replace("-of-*", ""));
    // A task also holds its records, twice if it has resumed.
    let (each, shared) = (
        options.memory.unwrap_or_else(|| plan.useful_memory(threads as usize)),
        TASK_BYTES + 64 * plan.units() / shards,
    );
    let mebibytes = (each as u64).div_ceil(1 << 20) + shared.div_ceil(threads << 20);
    options.memory = Some(each);
    options.set("plan", plan.version().to_string())?;
    let settings = options.settings_as_text().into_iter();
    let count_options: String =
        settings.map(|(name, value)| format!(" {}", CommandLine.assignment(name, &value))).collect();
    let script = format!(
        include_str!("slurm.sh.in"),
        n = n,
        shards = shards,
        threads = threads,
        throttle = args.throttle.filter(|&throttle| throttle < shards).unwrap_or(0),
        mebibytes = mebibytes,
        count_options = count_options,
        dir = dir,
        program = program,
        own = own,
        all = all,
    );
    let text = if shape.is_some() {
        serde_json::json!({"n": n.get(), "shards": shards, "plan": plan.version(), "script": script})
            .to_string()
    } else {
        script
    };
    args.destination.open()?.finish_with(text.trim_end())?;
    Ok(Status::Done)
}

fn quoted(path: &Path) -> anyhow::Result<String> {
    let text = path.to_str().map(shell_word);
    text.with_context(|| {
        format!("{} is not valid Unicode, so a script cannot name it. Rename it.", path.display())
    })
}
