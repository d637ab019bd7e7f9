//! Telling the user what is missing, and which calls would count it.

use std::ops::Range;
use std::path::{Path, PathBuf};

use nqueens_colorsplit::{PlanVersion, Shard};
use nqueens_ledger::Records;

use super::read::{STANDARD_INPUT, plan_in_header};
use super::{count_call, shard_file_name};
use crate::error::{Error, ErrorKind};
use crate::message::Remedy;
use crate::number::grouped;
use crate::options::Options;

/// How many runs of missing units are named.
const NAMED: usize = 8;

/// `files` are the ledgers, in the order in which they were read.
pub(super) fn describe(records: &Records, files: &[&Path]) -> Error {
    let plan = records.plan();
    let name = |(at, gap): (usize, Range<u64>)| match at {
        NAMED => "and more".to_owned(),
        _ if gap.start + 1 == gap.end => gap.start.to_string(),
        _ => format!("{}-{}", gap.start, gap.end - 1),
    };
    let gap = ErrorKind::Undecided.because(format_args!(
        "{} of the {} units of n = {} are missing: {}",
        grouped(records.missing().into()),
        grouped(plan.units().into()),
        plan.size(),
        records.gaps().take(NAMED + 1).enumerate().map(name).collect::<Vec<String>>().join(", "),
    ));
    let call = |shard: Shard| {
        let own = records.shards().get(&shard).map(|&at| files[at]).filter(|&path| path != STANDARD_INPUT);
        let ledger = Some(own.map_or_else(|| new_ledger(records, files, shard), Path::to_owned));
        let options =
            Options { ledger, plan: PlanVersion::from_number(plan.version()), ..Options::default() };
        count_call(plan.size(), shard, &options)
    };
    let calls = records.unfinished_shards().into_iter().map(call).collect();
    gap.advise_for("To fill the gap, before you merge again with these ledgers too", Remedy::Run { calls })
}

/// Names a shard's ledger as its siblings are named, so that the same pattern finds it.
fn new_ledger(records: &Records, files: &[&Path], shard: Shard) -> PathBuf {
    let is_free = |path: &PathBuf| !path.exists() || !files.contains(&path.as_path());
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
    let usual = files[0].with_file_name(shard_file_name(plan.size(), shard.index(), shard.count()));
    // The usual name may be taken by the same shard of another plan.
    let apart = usual.with_extension(format!("plan{}.ledger", plan.version()));
    let is_taken = plan_in_header(&usual).is_some_and(|version| version != plan.version());
    siblings.find_map(like).unwrap_or(if is_taken { apart } else { usual })
}
