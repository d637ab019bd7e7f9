//! Telling the user what is missing, and which commands would count it.

use std::ops::Range;
use std::path::{Path, PathBuf};

use nqueens_colorsplit::Shard;
use nqueens_ledger::Records;

use crate::ledger;
use crate::number::grouped;
use crate::status::{Status, say};

/// How many runs of missing units are named.
const NAMED: usize = 8;

/// `files` are the ledgers, in the order in which they were read.
pub(super) fn describe(records: &Records, files: &[PathBuf]) -> Status {
    let plan = records.plan();
    let name = |(at, gap): (usize, Range<u64>)| match at {
        NAMED => "...".to_owned(),
        _ if gap.start + 1 == gap.end => gap.start.to_string(),
        _ => format!("{}-{}", gap.start, gap.end - 1),
    };
    say(format_args!(
        "undecided: {} of the {} units of n = {} are missing: {}\nTo finish, run these, and merge again with their ledgers:",
        grouped(records.missing().into()),
        grouped(plan.units().into()),
        plan.size(),
        records.gaps().take(NAMED + 1).enumerate().map(name).collect::<Vec<String>>().join(", "),
    ));
    for shard in records.unfinished_shards() {
        let own =
            records.shards().get(&shard).map(|&at| files[at].clone()).filter(|path| path != Path::new("-"));
        let path = own.unwrap_or_else(|| new_ledger(records, files, shard));
        say(format_args!("  {} --plan {}", ledger::command(plan.size(), shard, &path), plan.version()));
    }
    Status::Undecided
}

/// Names a shard's ledger as its siblings are named, so that the same pattern finds it.
fn new_ledger(records: &Records, files: &[PathBuf], shard: Shard) -> PathBuf {
    let is_free = |path: &PathBuf| !path.exists() || !files.contains(path);
    let like = |(sibling, &at): (&Shard, &usize)| {
        let name = files[at].file_name()?.to_str()?;
        let runs = name.as_bytes().chunk_by(|one, other| one.is_ascii_digit() == other.is_ascii_digit());
        let mut runs: Vec<String> = runs.map(|run| String::from_utf8_lossy(run).into_owned()).collect();
        let mut indices = runs.iter_mut().filter(|run| run.parse() == Ok(sibling.index()));
        let (index, None) = (indices.next()?, indices.next()) else { return None };
        *index = format!("{:01$}", shard.index(), if index.starts_with('0') { index.len() } else { 1 });
        Some(files[at].with_file_name(runs.concat())).filter(is_free)
    };
    let mut siblings = records.shards().iter().filter(|(sibling, _)| sibling.count() == shard.count());
    let plan = records.plan();
    let usual = files[0].with_file_name(ledger::file_name(plan.size(), shard.index(), shard.count()));
    // The usual name may be taken by the same shard of another plan.
    let apart = usual.with_extension(format!("plan{}.ledger", plan.version()));
    let is_taken = ledger::plan_in_header(&usual).is_some_and(|(_, version)| version != plan.version());
    siblings.find_map(like).unwrap_or(if is_taken { apart } else { usual })
}
