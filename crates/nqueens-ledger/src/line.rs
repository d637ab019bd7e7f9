//! The lines of ledger format 1.
//!
//! Each ends with the CRC-32 of its other words, joined by single spaces. For every line after the header, the
//! header's words are put in front first, so that a line copied from another count's ledger does not pass.

use std::io::{self, BufRead, Read};

use crc32fast::Hasher;
use nqueens_colorsplit::{MAX_SIZE, Plan, PlanVersion, Shard, Size};

pub(crate) const MAGIC: &str = "nqueens-ledger";
const FORMAT: u32 = 1;
/// No unit comes near this, and 2³² of them cannot overflow a sum.
const MAX_THIRDS: u128 = 1 << 96;
/// No line of a ledger is this long.
const MAX_LINE: u64 = 1024;

/// The size and the plan's version that a ledger's header gives, or `None` if the text does not start with a
/// sound header. It reads no further than that.
///
/// ```
/// use nqueens_ledger::{Size, plan_in_header};
///
/// let ledger = "nqueens-ledger format=1 n=18 plan=1 crc=b5b97fef\n";
/// assert_eq!(plan_in_header(ledger.as_bytes())?, Some((Size::new(18), 1)));
/// assert_eq!(plan_in_header("my thesis".as_bytes())?, None);
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn plan_in_header(text: impl BufRead) -> io::Result<Option<(Size, u32)>> {
    let mut lines = Lines::new(text.take(MAX_LINE));
    while let Some(line) = lines.next(false)? {
        if !line.text.is_empty() {
            return Ok(Header::parse(line.text).map(|header| (header.size, header.plan)));
        }
    }
    Ok(None)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub(crate) format: u32,
    pub(crate) size: Size,
    pub(crate) plan: u32,
}

impl Header {
    pub(crate) fn of(plan: &Plan) -> Self {
        Self { format: FORMAT, size: plan.size(), plan: plan.version() }
    }

    /// Every header that this release writes.
    pub(crate) fn known() -> impl Iterator<Item = Self> {
        let plans = (1..).take_while(|&plan| PlanVersion::from_number(plan).is_some());
        plans.flat_map(|plan| {
            (0..=MAX_SIZE.get()).map(move |n| Self { format: FORMAT, size: Size::new(n), plan })
        })
    }

    /// Its plan, unless that or its format is unknown to this release.
    pub(crate) fn to_plan(self) -> Option<Plan> {
        let version = PlanVersion::from_number(self.plan).filter(|_| self.format == FORMAT)?;
        Plan::with_version(self.size, version).ok()
    }

    fn words(self) -> String {
        format!("{MAGIC} format={} n={} plan={}", self.format, self.size, self.plan)
    }

    pub(crate) fn line(self) -> String {
        Checksum::default().seal(&self.words())
    }

    /// The checksum of the lines that follow it.
    pub(crate) fn checksum(self) -> Checksum {
        let mut hasher = Hasher::new();
        hasher.update((self.words() + " ").as_bytes());
        Checksum(hasher)
    }

    /// Later formats may add words after these.
    pub(crate) fn parse(line: &str) -> Option<Self> {
        let line = line.starts_with(MAGIC).then_some(line)?;
        let mut words = Checksum::default().unseal(line)?;
        words.next().filter(|&word| word == MAGIC)?;
        let mut value = |key: &str| words.next()?.strip_prefix(key)?.parse::<u32>().ok();
        Some(Self { format: value("format=")?, size: Size::new(value("n=")?), plan: value("plan=")? })
    }
}

/// A line after the header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    /// A run was started on this shard.
    Shard(Shard),
    Unit {
        unit: u64,
        thirds: u128,
    },
    /// A sound line of a kind that a later release added, which this one can do without.
    Unknown,
}

impl Entry {
    /// Words after the known ones are ignored.
    pub(crate) fn parse(line: &str, checksum: &Checksum) -> Option<Self> {
        let mut words = checksum.unseal(line)?;
        Some(match words.next()?.split_once('=')? {
            ("shard", shard) => {
                let (index, count) = shard.split_once('/')?;
                Self::Shard(Shard::new(index.parse().ok()?, count.parse().ok()?)?)
            }
            ("unit", unit) => {
                let thirds: u128 = words.next()?.strip_prefix("thirds=")?.parse().ok()?;
                Self::Unit { unit: unit.parse().ok()?, thirds: (thirds < MAX_THIRDS).then_some(thirds)? }
            }
            _ => Self::Unknown,
        })
    }
}

/// A CRC that has taken in what goes in front of a line's words.
#[derive(Clone, Debug, Default)]
pub(crate) struct Checksum(Hasher);

impl Checksum {
    fn word(&self, words: &str) -> String {
        let mut hasher = self.0.clone();
        for (at, word) in words.split_ascii_whitespace().enumerate() {
            hasher.update(if at > 0 { b" " } else { b"" });
            hasher.update(word.as_bytes());
        }
        format!("crc={:08x}", hasher.finalize())
    }

    pub(crate) fn seal(&self, words: &str) -> String {
        format!("{words} {}\n", self.word(words))
    }

    /// The other words of a line whose checksum is right.
    fn unseal<'a>(&self, line: &'a str) -> Option<impl Iterator<Item = &'a str> + use<'a>> {
        let (words, checksum) = line.rsplit_once(|c: char| c.is_ascii_whitespace())?;
        (self.word(words) == checksum).then(|| words.split_ascii_whitespace())
    }
}

/// Splits a text into lines, in bounded memory.
pub(crate) struct Lines<R> {
    text: R,
    bytes: Vec<u8>,
}

pub(crate) struct Line<'a> {
    /// Its start, trimmed. A replacement character stands for a line that is not UTF-8.
    pub(crate) text: &'a str,
    /// All its bytes.
    pub(crate) length: u64,
    pub(crate) has_newline: bool,
}

impl<R: BufRead> Lines<R> {
    pub(crate) fn new(text: R) -> Self {
        Self { text, bytes: Vec::new() }
    }

    /// An overlong line is read to its end only if `skip`, so that a huge file that is no ledger is refused at once.
    pub(crate) fn next(&mut self, skip: bool) -> io::Result<Option<Line<'_>>> {
        self.bytes.clear();
        let mut length = self.text.by_ref().take(MAX_LINE).read_until(b'\n', &mut self.bytes)? as u64;
        let (mut last, mut rest) = (self.bytes.last().copied(), Vec::new());
        while skip && last.is_some_and(|last| last != b'\n') {
            rest.clear();
            length += self.text.by_ref().take(MAX_LINE).read_until(b'\n', &mut rest)? as u64;
            last = rest.last().copied();
        }
        // Joining files leaves their byte-order marks at the starts of lines.
        let text = str::from_utf8(&self.bytes).unwrap_or("\u{fffd}").trim_start_matches('\u{feff}').trim();
        Ok((length > 0).then_some(Line { text, length, has_newline: last == Some(b'\n') }))
    }
}
