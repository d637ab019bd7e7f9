//! Refusing work that will not fit in memory, before it starts.

use crate::error::{Error, ErrorKind};

/// Room for buffers, and for the allocator's rounding.
const SLACK: u64 = 4 << 20;
/// Below this, asking the system would take longer than the work.
const SMALL: u64 = 32 << 20;

/// `work` is what needs the bytes, in words.
pub(crate) fn ensure_room(bytes: u64, work: impl FnOnce() -> String) -> Result<(), Error> {
    if bytes < SLACK / 4 || bytes <= SMALL && is_granted(bytes + SLACK) {
        return Ok(());
    }
    let room = memory_at_hand();
    if bytes <= room { Ok(()) } else { Err(shortage(&work(), bytes, room)) }
}

/// The bytes that this process can still take, within the machine, its control group and `ulimit -v`.
pub fn memory_at_hand() -> u64 {
    // A module never gives back what it has asked for, and can address no more than this.
    if cfg!(target_family = "wasm") {
        return u32::MAX.into();
    }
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

/// What is left under `ulimit -v`, if Linux says that it is set.
pub(crate) fn address_space() -> Option<u64> {
    let number = |file: &str, label: &str| -> Option<u64> {
        let text = String::from_utf8_lossy(&std::fs::read(file).ok()?).into_owned();
        text.split_once(label)?.1.split_whitespace().next()?.parse().ok()
    };
    let limit = number("/proc/self/limits", "Max address space")?;
    Some(limit.saturating_sub((number("/proc/self/status", "VmSize:")? << 10) + SLACK))
}

pub(crate) fn shortage(work: &str, bytes: u64, room: u64) -> Error {
    let is_limited = available().is_some_and(|available| bytes.saturating_add(SLACK) <= available);
    let limit = if is_limited { " within the limit on address space (see `ulimit -v`)" } else { "" };
    let (needed, room) = (amount(bytes.saturating_add(SLACK)), amount(room + SLACK));
    ErrorKind::OutOfMemory
        .because(format_args!("{work} needs {needed} of memory, and {room} is available{limit}"))
}

fn is_granted(bytes: u64) -> bool {
    let mut trial: Vec<u8> = Vec::new();
    let granted = trial.try_reserve_exact(usize::try_from(bytes).unwrap_or(usize::MAX));
    std::hint::black_box(trial);
    granted.is_ok()
}

/// The memory that can be had without swapping, within the process's control group.
fn available() -> Option<u64> {
    Machine::ask(false).map(|machine| machine.free.min(machine.free_in_group.unwrap_or(u64::MAX)))
}

/// That memory, divided by the cores that share it, or by `threads` if those are more. So one process for each core
/// can take as much.
pub(crate) fn share_of_a_core(threads: u64) -> Option<u64> {
    Machine::ask(true).map(|machine| machine.share(group_cores().unwrap_or(machine.cores), threads))
}

/// The cores of the process's control group. The process itself may be pinned to fewer, so a thread of its own asks
/// for all, and sees how many it gets.
#[cfg(target_os = "linux")]
fn group_cores() -> Option<u64> {
    use rustix::thread::{CpuSet, sched_setaffinity};

    let ask = || {
        let mut all = CpuSet::new();
        (0..CpuSet::MAX_CPU).for_each(|core| all.set(core));
        sched_setaffinity(None, &all).ok()?;
        Some(std::thread::available_parallelism().ok()?.get() as u64)
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(ask).ok()?.join().ok()?
}

#[cfg(not(target_os = "linux"))]
fn group_cores() -> Option<u64> {
    None
}

#[derive(Clone, Copy, Debug)]
struct Machine {
    free: u64,
    /// If the process's control group has a limit of its own.
    free_in_group: Option<u64>,
    cores: u64,
}

impl Machine {
    #[cfg(not(target_family = "wasm"))]
    fn ask(with_cores: bool) -> Option<Self> {
        use sysinfo::{CpuRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

        let (mut system, me) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
        system.refresh_memory();
        if with_cores {
            system.refresh_cpu_list(CpuRefreshKind::nothing());
        }
        system.refresh_processes_specifics(
            ProcessesToUpdate::Some(&[me]),
            false,
            ProcessRefreshKind::nothing(),
        );
        let (group, total) = (system.process(me).and_then(|me| me.cgroup_limits()), system.total_memory());
        // Not the group's `free_memory`, which counts cached files as taken.
        let free_in_group = group
            .filter(|group| group.total_memory < total)
            .map(|group| group.total_memory.saturating_sub(group.rss));
        (total > 0).then(|| Self {
            free: system.available_memory(),
            free_in_group,
            cores: system.cpus().len() as u64,
        })
    }

    #[cfg(target_family = "wasm")]
    fn ask(_: bool) -> Option<Self> {
        None
    }

    fn share(self, group_cores: u64, threads: u64) -> u64 {
        match self.free_in_group {
            Some(free) => free.min(self.free) / group_cores.max(threads),
            None => self.free / self.cores.max(group_cores).max(threads),
        }
    }
}

fn amount(bytes: u64) -> String {
    match bytes as f64 {
        bytes @ ..1e9 => format!("{:.0} MB", bytes / 1e6),
        bytes => format!("{:.1} GB", bytes / 1e9),
    }
}

#[cfg(test)]
mod tests {
    use super::Machine;

    #[test]
    fn memory_is_divided_by_the_cores_that_share_it() {
        let machine = Machine { free: 6400, free_in_group: None, cores: 64 };
        // Without a limit on its group, a process shares the memory with every core.
        assert_eq!([machine.share(1, 1), machine.share(64, 64), machine.share(64, 128)], [100, 100, 50]);
        let in_group = |free| Machine { free_in_group: Some(free), ..machine }.share(4, 1);
        assert_eq!([in_group(800), in_group(80_000)], [200, 1600]);
    }
}
