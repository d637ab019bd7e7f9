//! `--plan` and `--memory`, for the commands that count in units.

use anyhow::ensure;
use bytesize::ByteSize;
use nqueens_colorsplit::{DEFAULT_MEMORY, Plan, PlanVersion, Size};
use rayon::ThreadPool;

use crate::memory;

/// Up to here a thread uses about a megabyte, whatever it is allowed.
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
            memory::ensure_room("the count", threads << 20, "Allow more.")?;
            return Ok(DEFAULT_MEMORY);
        }
        // A thread's first allocation takes address space for its heap.
        pool.broadcast(|_| drop(std::hint::black_box(Box::new(0u8))));
        let needed = asked.unwrap_or(plan.least_memory() as u64);
        let mut bytes = asked.unwrap_or(DEFAULT_MEMORY as u64);
        // A list that grows holds up to twice the address space that it fills.
        for (room, factor) in
            memory::address_space().map(|room| (room, 2)).into_iter().chain([(memory::room(), 1)])
        {
            let (share, all) = (room / threads / factor, needed.saturating_mul(threads * factor));
            let job = format!("n = {} with {threads} × {} MiB", plan.size(), mebibytes(needed));
            let fewer = if threads > 1 { ", or ask for fewer --threads" } else { "" };
            let lower = if needed > plan.least_memory() as u64 { ", or lower --memory" } else { "" };
            ensure!(needed <= share, "{} Allow more{fewer}{lower}.", memory::shortage(&job, all, room));
            bytes = bytes.min(share - share / 8).max(needed);
        }
        tracing::info!(bytes, "memory of each thread");
        Ok(usize::try_from(bytes)?)
    }
}

/// Rounded up.
pub(crate) fn mebibytes(bytes: u64) -> u64 {
    bytes.div_ceil(1 << 20)
}
