//! What Linux tells a process about itself. Elsewhere only `unsafe` calls would tell.

/// The word after a label, in a file of `/proc/self`.
pub(crate) fn word(file: &str, label: &str) -> Option<String> {
    let bytes = std::fs::read(format!("/proc/self/{file}")).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next().map(str::to_owned)
}

/// glibc gives each thread a heap with 64 MiB of address space, which under `ulimit -v` leaves little for the work.
/// It reads how many heaps it may make only at a program's start.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub(crate) fn restart_with_few_heaps() {
    use std::os::unix::process::CommandExt;

    const SETTING: &str = "MALLOC_ARENA_MAX";
    let limit = word("limits", "Max address space").and_then(|bytes| bytes.parse::<u64>().ok());
    let limit = limit.filter(|_| std::env::var_os(SETTING).is_none());
    if let Some((limit, Ok(program))) = limit.map(|limit| (limit, std::env::current_exe())) {
        let (mut restart, heaps) = (std::process::Command::new(program), 1 + (limit >> 30));
        // If it fails, this process goes on as it is.
        let _ = restart.args(std::env::args_os().skip(1)).env(SETTING, heaps.to_string()).exec();
    }
}
