//! Refusing a job that will not fit, before it starts.

use anyhow::ensure;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::proc_self;

/// Room for buffers, and for the allocator's rounding.
const SLACK: u64 = 4 << 20;

/// Below this, asking the system would take longer than the job.
const SMALL: u64 = 32 << 20;

/// Call it once all threads are running, since their stacks and heaps take address space too.
pub(crate) fn ensure_room(job: &str, bytes: u64, advice: &str) -> anyhow::Result<()> {
    if bytes > SMALL || !is_granted(bytes + SLACK) {
        let room = room();
        ensure!(bytes <= room, "{} {advice}", shortage(job, bytes, room));
    }
    Ok(())
}

/// The bytes that a job can still take.
pub(crate) fn room() -> u64 {
    // The system would grant more than it has, and kill the process when the pages are used.
    let mut refused = available().unwrap_or(1 << 46);
    // A limit on address space shows only in asking for it.
    let mut granted = if is_granted(refused) { refused } else { 0 };
    while refused - granted > SLACK / 16 {
        let middle = granted.midpoint(refused);
        *(if is_granted(middle) { &mut granted } else { &mut refused }) = middle;
    }
    granted.saturating_sub(SLACK)
}

/// What is left under `ulimit -v`, if that is set.
pub(crate) fn address_space() -> Option<u64> {
    let kibibytes: u64 = proc_self::word("status", "VmSize:")?.parse().ok()?;
    Some(address_limit()?.saturating_sub((kibibytes << 10) + SLACK))
}

fn address_limit() -> Option<u64> {
    proc_self::word("limits", "Max address space")?.parse().ok()
}

/// glibc gives each thread a heap with 64 MiB of address space, which under `ulimit -v` leaves little for the job.
/// It reads how many heaps it may make only at a program's start.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub(crate) fn restart_with_few_heaps() {
    use std::os::unix::process::CommandExt;

    const SETTING: &str = "MALLOC_ARENA_MAX";
    let limit = address_limit().filter(|_| std::env::var_os(SETTING).is_none());
    if let Some((limit, Ok(program))) = limit.map(|limit| (limit, std::env::current_exe())) {
        let (mut restart, heaps) = (std::process::Command::new(program), 1 + (limit >> 30));
        // If it fails, this process goes on as it is.
        let _ = restart.args(std::env::args_os().skip(1)).env(SETTING, heaps.to_string()).exec();
    }
}

pub(crate) fn shortage(job: &str, bytes: u64, room: u64) -> String {
    let is_limited = available().is_none_or(|available| bytes.saturating_add(SLACK) <= available);
    let limit = if is_limited { " within the limit on address space (see `ulimit -v`)" } else { "" };
    format!(
        "{job} needs {} of memory, and {} is available{limit}.",
        amount(bytes.saturating_add(SLACK)),
        amount(room + SLACK)
    )
}

fn is_granted(bytes: u64) -> bool {
    let mut trial: Vec<u8> = Vec::new();
    let granted = trial.try_reserve_exact(usize::try_from(bytes).unwrap_or(usize::MAX));
    std::hint::black_box(trial);
    granted.is_ok()
}

/// The memory that can be had without swapping, within the process's control group.
fn available() -> Option<u64> {
    let (mut system, me) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_memory();
    let nothing = ProcessRefreshKind::nothing();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[me]), false, nothing);
    let group = system.process(me).and_then(|me| me.cgroup_limits());
    // Not the group's `free_memory`, which counts cached files as taken.
    let in_group = group.map_or(u64::MAX, |group| group.total_memory.saturating_sub(group.rss));
    Some(system.available_memory().min(in_group)).filter(|_| system.total_memory() > 0)
}

fn amount(bytes: u64) -> String {
    match bytes as f64 {
        bytes @ ..1e9 => format!("{:.0} MB", bytes / 1e6),
        bytes => format!("{:.1} GB", bytes / 1e9),
    }
}
