//! `nqueens slurm`.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use nqueens_board::Size;
use nqueens_colorsplit::{MAX_SIZE, Plan};

use crate::options::MAX_THREADS;
use crate::output::Destination;
use crate::status::Status;
use crate::{ledger, number, shell};

/// The names of more ledgers might not fit on the merge's command line.
const MAX_SHARDS: u64 = 20_000;

const EXAMPLES: &str = "\
Examples:
  nqueens slurm 26 --shards 200 --dir /scratch/q26 > q26.sh
  bash q26.sh --partition=long --time=12:00:00";

/// Print a script that runs a count on a Slurm cluster
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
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
    /// The cores of each task
    #[arg(long, value_name = "T", default_value = "1", value_parser = number::positive, allow_negative_numbers = true)]
    threads: u64,
    /// The most tasks that may run at once [default: as many as the cluster allows]
    #[arg(long, value_name = "TASKS", value_parser = number::positive, allow_negative_numbers = true)]
    throttle: Option<u64>,
    /// Print a JSON object that holds the script
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    destination: Destination,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    let Args { n, shards, threads, .. } = *args;
    ensure!(n <= MAX_SIZE, "count takes n up to {MAX_SIZE}, and n is {n}");
    ensure!(threads <= MAX_THREADS, "--threads takes at most {MAX_THREADS}. Use more shards.");
    let most = Plan::new(n)?.units().min(MAX_SHARDS);
    ensure!(
        shards <= most,
        "n = {n} can be cut into at most {most} shards. Ask for fewer, with more --threads each."
    );
    let dir = std::path::absolute(&args.dir).context("--dir must name a folder")?;
    let program = std::env::current_exe().context("cannot find this program's own path")?;
    for path in [&dir, &program] {
        ensure!(
            path.to_str().is_some(),
            "{} is not valid Unicode, so a script cannot name it. Rename it.",
            path.display()
        );
    }
    let (dir, program) = (shell::word(&dir), shell::word(&program));
    let (own, all) =
        (ledger::file_name(n, "$shard", shards as u32), ledger::file_name(n, "*", 0).replace("-of-0", ""));
    let script = format!(
        include_str!("slurm.sh.in"),
        n = n,
        shards = shards,
        threads = threads,
        throttle = args.throttle.filter(|&throttle| throttle < shards).unwrap_or(0),
        memory_request = "''",
        count_options = "",
        dir = dir,
        program = program,
        own = own,
        all = all,
    );
    let text = if args.json {
        serde_json::json!({"n": n.get(), "shards": shards, "script": script}).to_string()
    } else {
        script
    };
    args.destination.open()?.finish_with(text.trim_end())?;
    Ok(Status::Done)
}
