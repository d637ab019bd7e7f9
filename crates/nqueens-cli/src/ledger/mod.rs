//! Ledgers as files. Their format, and the merging of them, are `nqueens_ledger`'s.

mod file;
mod read;
mod total;
mod wanted;

use std::path::Path;

use nqueens_board::Size;
use nqueens_colorsplit::Shard;

pub(crate) use file::Ledger;
pub(crate) use read::{Reader, is_ledger, plan_in_header};
pub(crate) use total::Whole;
pub(crate) use wanted::Wanted;

use crate::shell;

/// The command that counts a shard into a ledger.
pub(crate) fn command(size: Size, shard: Shard, path: &Path) -> String {
    let shard = if shard == Shard::WHOLE { String::new() } else { format!(" --shard {shard}") };
    format!("nqueens count {size}{shard} --ledger {}", shell::word(path))
}

/// The name that the Slurm script gives a shard's ledger.
pub(crate) fn file_name(size: Size, index: impl std::fmt::Display, count: u32) -> String {
    format!("n{size}-shard-{index}-of-{count}.ledger")
}

/// Reads `I/K`.
pub(crate) fn shard(text: &str) -> Result<Shard, String> {
    let (index, count) =
        text.split_once('/').ok_or("write it as I/K, such as 0/4 for the first of four shards")?;
    let [index, count] = [index, count]
        .map(|part| u32::try_from(crate::number::whole(part)?).map_err(|_| format!("{part} is too large")));
    Shard::new(index?, count?)
        .ok_or_else(|| "I must be less than K: four shards are 0/4, 1/4, 2/4 and 3/4".to_owned())
}
