//! What Linux tells a process about itself. Elsewhere only `unsafe` calls would tell.

/// The word after a label, in a file of `/proc/self`.
pub(crate) fn word(file: &str, label: &str) -> Option<String> {
    let bytes = std::fs::read(format!("/proc/self/{file}")).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next().map(str::to_owned)
}
