//! The lines of ledger format 1.
//!
//! Each ends with the CRC-32 of its other words, joined by single spaces. For every line after the header, the
//! header's words are put in front first, so that a line copied from another count's ledger does not pass.

use nqueens_board::Size;
use nqueens_colorsplit::{Plan, Shard};

pub(super) const MAGIC: &str = "nqueens-ledger";
pub(super) const FORMAT: u32 = 1;
/// No unit comes near this, and 2³² of them cannot overflow a sum.
const MAX_THIRDS: u128 = 1 << 96;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Header {
    pub(super) format: u32,
    pub(super) size: Size,
    pub(super) plan: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Entry {
    /// A run was started on this shard.
    Shard(Shard),
    Unit {
        unit: u64,
        thirds: u128,
    },
}

fn seal(context: &str, words: &str) -> String {
    format!("{words} crc={:08x}\n", crc32fast::hash(format!("{context}{words}").as_bytes()))
}

/// The words of a line whose checksum is right.
fn unseal<'a>(context: &str, line: &'a str) -> Option<Vec<&'a str>> {
    let mut words: Vec<&str> = line.split_ascii_whitespace().collect();
    let checksum = words.pop()?;
    seal(context, &words.join(" "))
        .split_ascii_whitespace()
        .next_back()
        .is_some_and(|right| right == checksum)
        .then_some(words)
}

impl Header {
    pub(super) fn of(plan: &Plan) -> Self {
        Self { format: FORMAT, size: plan.size(), plan: plan.version() }
    }

    fn words(self) -> String {
        format!("{MAGIC} format={} n={} plan={}", self.format, self.size, self.plan)
    }

    pub(super) fn line(self) -> String {
        seal("", &self.words())
    }

    /// Later formats may add words after these.
    pub(super) fn parse(line: &str) -> Option<Self> {
        let [MAGIC, format, n, plan, ..] = unseal("", line.starts_with(MAGIC).then_some(line)?)?[..] else {
            return None;
        };
        let value = |word: &str, key: &str| word.strip_prefix(key)?.parse::<u32>().ok();
        Some(Self {
            format: value(format, "format=")?,
            size: Size::new(value(n, "n=")?),
            plan: value(plan, "plan=")?,
        })
    }

    pub(super) fn entry_line(self, entry: Entry) -> String {
        let words = match entry {
            Entry::Shard(shard) => format!("shard={shard}"),
            Entry::Unit { unit, thirds } => format!("unit={unit} thirds={thirds}"),
        };
        seal(&(self.words() + " "), &words)
    }

    pub(super) fn parse_entry(self, line: &str) -> Option<Entry> {
        match unseal(&(self.words() + " "), line)?[..] {
            [shard] => super::shard(shard.strip_prefix("shard=")?).ok().map(Entry::Shard),
            [unit, thirds] => Some(Entry::Unit {
                unit: unit.strip_prefix("unit=")?.parse().ok()?,
                thirds: thirds.strip_prefix("thirds=")?.parse().ok().filter(|&thirds| thirds < MAX_THIRDS)?,
            }),
            _ => None,
        }
    }
}
