//! `--plan` and `--memory`, for the commands that count in units.

use anyhow::ensure;
use bytesize::ByteSize;
use nqueens_colorsplit::{DEFAULT_MEMORY, Plan, PlanVersion, Size};
use rayon::ThreadPool;

use crate::memory;

/// Up to here a thread uses less than its stack, whatever it is allowed.
const SMALL: Size = Size::new(14);

/// Reads `--plan`.
pub(crate) fn version(text: &str) -> Result<PlanVersion, String> {
    text.trim()
        .parse()
        .ok()
        .and_then(PlanVersion::from_number)
        .ok_or_else(|| "the plans are 1 and 2".to_owned())
}

#[derive(Debug, clap::Args)]
pub(crate) struct Memory {
    /// The memory of each thread, such as 2G or 512MiB. More is faster on large boards [default: 256MiB]
    #[arg(long, value_name = "SIZE", value_parser = size, allow_hyphen_values = true)]
    pub(crate) memory: Option<u64>,
}

fn size(text: &str) -> Result<u64, String> {
    let size = text.trim().parse::<ByteSize>();
    size.map(|size| size.as_u64())
        .map_err(|_| "it is not an amount of memory. Type one like 2G or 512MiB".to_owned())
}

impl Memory {
    /// The option as it goes at the end of a command, if it was given.
    pub(crate) fn option(&self) -> String {
        match self.memory {
            None => String::new(),
            Some(bytes) if bytes % 1_000_000 == 0 => format!(" --memory {}MB", bytes / 1_000_000),
            Some(bytes) => format!(" --memory {}MiB", mebibytes(bytes)),
        }
    }

    /// The bytes that were asked for, if they are enough for the plan.
    pub(crate) fn asked(&self, plan: &Plan) -> anyhow::Result<Option<u64>> {
        let (least, size) = (plan.least_memory() as u64, plan.size());
        let Some(asked) = self.memory else { return Ok(None) };
        ensure!(
            asked >= least,
            "--memory is {}, and n = {size} needs more for each thread. Give at least --memory {}MiB.",
            ByteSize(asked),
            mebibytes(least)
        );
        Ok(Some(asked))
    }

    /// The bytes for each of the pool's threads, if they can be had. Only the default shrinks to fit.
    pub(crate) fn per_thread(&self, plan: &Plan, pool: &ThreadPool) -> anyhow::Result<usize> {
        let (asked, threads) = (self.asked(plan)?, plan.units().min(pool.current_num_threads() as u64));
        if asked.is_none() && plan.size() <= SMALL {
            return Ok(DEFAULT_MEMORY);
        }
        // A thread's first allocation takes address space for its heap.
        pool.broadcast(|_| drop(std::hint::black_box(Box::new(0u8))));
        let (room, needed) = (memory::room(), asked.unwrap_or(plan.least_memory() as u64));
        let fewer = if threads > 1 { ", or ask for fewer --threads" } else { "" };
        ensure!(
            needed <= room / threads,
            "{} Allow more{fewer}{}.",
            memory::shortage(
                &format!("n = {}, at {threads} × {} MiB,", plan.size(), mebibytes(needed)),
                needed.saturating_mul(threads),
                room
            ),
            if asked.is_some() { ", or lower --memory" } else { "" },
        );
        let bytes = asked.unwrap_or((room / threads).min(DEFAULT_MEMORY as u64).max(needed));
        tracing::info!(bytes, "memory of each thread");
        Ok(usize::try_from(bytes)?)
    }
}

/// Rounded up.
pub(crate) fn mebibytes(bytes: u64) -> u64 {
    bytes.div_ceil(1 << 20)
}
