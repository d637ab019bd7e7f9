//! The lines of ledger format 1.
//!
//! Each ends with the CRC-32 of its other words, joined by single spaces. For every line after the header, the
//! header's words are put in front first, so that a line copied from another count's ledger does not pass.

use nqueens_board::Size;
use nqueens_colorsplit::{Backend, Plan, Shard};

pub(crate) const MAGIC: &str = "nqueens-ledger";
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
    /// A sound line of a kind that a later release added, which this one can do without.
    Unknown,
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

    /// The release and the back end let a fault that is found later be traced to the units that follow.
    pub(super) fn shard_line(self, shard: Shard, backend: Backend) -> String {
        self.seal(&format!("shard={shard} release={} backend={backend}", env!("CARGO_PKG_VERSION")))
    }

    pub(super) fn unit_line(self, unit: u64, thirds: u128) -> String {
        self.seal(&format!("unit={unit} thirds={thirds}"))
    }

    pub(super) fn seal(self, words: &str) -> String {
        seal(&(self.words() + " "), words)
    }

    /// Words after the known ones are ignored.
    pub(super) fn parse_entry(self, line: &str) -> Option<Entry> {
        let words = unseal(&(self.words() + " "), line)?;
        Some(match words.first()?.split_once('=')? {
            ("shard", shard) => Entry::Shard(super::shard(shard).ok()?),
            ("unit", unit) => Entry::Unit {
                unit: unit.parse().ok()?,
                thirds: words
                    .get(1)?
                    .strip_prefix("thirds=")?
                    .parse()
                    .ok()
                    .filter(|&thirds| thirds < MAX_THIRDS)?,
            },
            _ => Entry::Unknown,
        })
    }
}
