//! `nqueens slurm`.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use nqueens_board::Size;
use nqueens_colorsplit::{MAX_SIZE, Plan, PlanVersion};

use crate::options::MAX_THREADS;
use crate::output::Destination;
use crate::plan_options::{self, Memory, mebibytes};
use crate::status::Status;
use crate::{ledger, number, shell};

/// The names of more ledgers might not fit on the merge's command line.
const MAX_SHARDS: u64 = 20_000;

/// What a task takes beside its threads' memory and its records.
const TASK_BYTES: u64 = 64 << 20;

const EXAMPLES: &str = "\
Examples:
  nqueens slurm 26 --plan 2 --shards 200 --dir /scratch/q26 > q26.sh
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
    /// How the count is cut into units [default: that of the ledgers in the folder, or else the faster]
    #[arg(long, value_name = "1|2", value_parser = plan_options::version, allow_negative_numbers = true)]
    plan: Option<PlanVersion>,
    #[command(flatten)]
    memory: Memory,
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
    let plan = Plan::with_version(n, plan_version(args)?)?;
    // What plan 1 allows is allowed under any plan: a shard without units ends at once.
    let most = plan.units().max(Plan::new(n)?.units()).min(MAX_SHARDS);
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
    // A task also holds its records, twice if it has resumed.
    let memory_request = args.memory.asked(&plan)?.map_or("''".to_owned(), |bytes| {
        format!("--mem-per-cpu={}M", mebibytes(bytes) + mebibytes(TASK_BYTES + 64 * plan.units() / shards))
    });
    let script = format!(
        include_str!("slurm.sh.in"),
        n = n,
        shards = shards,
        threads = threads,
        throttle = args.throttle.filter(|&throttle| throttle < shards).unwrap_or(0),
        memory_request = memory_request,
        count_options = format!(" --plan {}{}", plan.version(), args.memory.option()),
        dir = dir,
        program = program,
        own = own,
        all = all,
    );
    let text = if args.json {
        serde_json::json!({"n": n.get(), "shards": shards, "plan": plan.version(), "script": script})
            .to_string()
    } else {
        script
    };
    args.destination.open()?.finish_with(text.trim_end())?;
    Ok(Status::Done)
}

/// The plan of the ledgers that the tasks will resume, or else of any that the merge will read, or else the faster.
fn plan_version(args: &Args) -> anyhow::Result<PlanVersion> {
    let pattern = ledger::file_name(args.n, "*", args.shards as u32);
    let (start, end) = pattern.split_once('*').expect("the pattern has a star");
    let (mut resumed, mut merged): (BTreeSet<u32>, BTreeSet<u32>) = Default::default();
    // The folder may not exist yet, or only on the cluster.
    for entry in fs::read_dir(&args.dir).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_merged = name.starts_with(start) && name.ends_with(".ledger") && entry.path().is_file();
        if let Some((_, version)) = is_merged.then(|| ledger::plan_in_header(&entry.path())).flatten() {
            merged.insert(version);
            resumed.extend(name.ends_with(end).then_some(version));
        }
    }
    let found = if resumed.is_empty() && args.plan.is_none() { merged } else { resumed };
    let dir = args.dir.display();
    match (Vec::from_iter(found).as_slice(), args.plan) {
        ([], asked) => Ok(asked.unwrap_or(PlanVersion::fastest(args.n))),
        (&[found], Some(asked)) if found != asked.number() => bail!(
            "the ledgers in {dir} have plan {found}, and --plan is {}. Leave out --plan to resume them, or name another --dir.",
            asked.number()
        ),
        (&[found], _) => PlanVersion::from_number(found)
            .with_context(|| format!("the ledgers in {dir} have plan {found}, and need a newer nqueens")),
        _ => bail!(
            "the ledgers in {dir} mix plans, whose units cannot be added up. Move those of one plan to another folder."
        ),
    }
}
