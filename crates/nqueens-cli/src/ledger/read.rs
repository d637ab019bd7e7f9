//! Reading ledgers into one book.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use nqueens_colorsplit::{Plan, Shard};

use super::line::{Entry, FORMAT, Header, MAGIC};
use crate::status::say;

/// No line of a ledger is this long.
const MAX_LINE: u64 = 1024;
/// How many damaged lines of a file are named.
const MAX_NAMED: u64 = 10;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Record {
    pub(crate) thirds: u128,
    file: usize,
    line: u64,
}

/// All that some ledgers of one count say.
#[derive(Debug, Default)]
pub(crate) struct Book {
    /// Known from the start, or from the first header.
    pub(crate) plan: Option<Plan>,
    pub(crate) units: BTreeMap<u64, Record>,
    /// The shards that were started, each with a file that it was counted into.
    pub(crate) shards: BTreeMap<Shard, PathBuf>,
    pub(crate) files: Vec<PathBuf>,
}

/// Two sound records give one unit different counts. It is a definite no, and not bad input.
#[derive(Debug)]
pub(crate) struct Disagreement(String);

impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Disagreement {}

/// What a writer must do before it appends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tail {
    /// The bytes to keep. A torn line follows them.
    pub(super) keep: u64,
    pub(super) needs_header: bool,
    pub(super) needs_newline: bool,
}

impl Book {
    /// Where a record stands.
    pub(crate) fn place(&self, record: Record) -> String {
        format!("{}, line {}", self.files[record.file].display(), record.line)
    }

    /// Adds a ledger, and reports its damaged lines.
    pub(crate) fn add(&mut self, path: &Path, text: impl BufRead) -> anyhow::Result<Tail> {
        let (name, mut damaged): (_, u64) = (path.display(), 0);
        let tail = self.read(path, text, |line| {
            damaged += 1;
            if damaged <= MAX_NAMED {
                say(format_args!("warning: {name}, line {line} is damaged, and is ignored. A unit that it held counts as not done."));
            }
        })?;
        if damaged > MAX_NAMED {
            say(format_args!("warning: {name} has {} more damaged lines", damaged - MAX_NAMED));
        }
        Ok(tail)
    }

    fn read(
        &mut self,
        path: &Path,
        mut text: impl BufRead,
        mut damaged: impl FnMut(u64),
    ) -> anyhow::Result<Tail> {
        self.files.push(path.to_owned());
        let (name, mut bytes) = (path.display(), Vec::new());
        let (mut header, mut tail): (Option<Header>, Tail) = Default::default();
        for number in 1.. {
            let (length, whole) = next_line(&mut text, &mut bytes, header.is_some())
                .with_context(|| format!("cannot read {name}"))?;
            let line = String::from_utf8_lossy(&bytes);
            let sound = match (header, Header::parse(line.trim_start())) {
                _ if length == 0 => break,
                _ if whole && line.trim().is_empty() => true,
                (_, Some(found)) => {
                    header = Some(self.accept(found).with_context(|| format!("{name}, line {number}"))?);
                    true
                }
                (None, None) if !whole && Self::is_torn_header(&line) => false,
                (None, None) => bail!("{name}, line {number}: {}", self.no_header(&line)),
                (Some(header), None) => self.enter(header.parse_entry(&line), number)?,
            };
            if sound || whole {
                (tail.keep, tail.needs_newline) = (tail.keep + length, !whole);
            }
            if !sound && whole {
                damaged(number);
            }
        }
        Ok(Tail { needs_header: header.is_none(), ..tail })
    }

    fn accept(&mut self, header: Header) -> anyhow::Result<Header> {
        let Header { format, size, plan: version } = header;
        ensure!(format == FORMAT, "this ledger has format {format}, and needs a newer nqueens");
        let plan = match &self.plan {
            Some(plan) => plan,
            None => self.plan.insert(Plan::new(size)?),
        };
        ensure!(
            size == plan.size(),
            "this ledger is for n = {size}, and the count is of n = {}. Each count needs its own ledgers",
            plan.size()
        );
        ensure!(version == plan.version(), "this ledger has plan {version}, and needs a newer nqueens");
        Ok(header)
    }

    /// Whether a crash could have left this of the first line.
    fn is_torn_header(line: &str) -> bool {
        let sizes = 0..=nqueens_colorsplit::MAX_SIZE.get();
        let mut headers = sizes.map(|n| Header { format: FORMAT, size: n.into(), plan: 1 });
        headers.any(|header| header.line().starts_with(line))
    }

    fn no_header(&self, line: &str) -> String {
        match &self.plan {
            _ if !line.contains(MAGIC) && !line.contains("crc=") => {
                format!("this is not a ledger, which starts with `{MAGIC}`. Name another file")
            }
            Some(plan) => format!(
                "the header is damaged. If this ledger is for n = {}, make its first line `{}`",
                plan.size(),
                Header::of(plan).line().trim_end()
            ),
            None => "the header is damaged. Copy the first line of another ledger of this count over it"
                .to_owned(),
        }
    }

    /// Takes an entry in, and says whether it is sound.
    fn enter(&mut self, entry: Option<Entry>, line: u64) -> Result<bool, Disagreement> {
        let file = self.files.len() - 1;
        match entry {
            Some(Entry::Shard(shard)) => drop(self.shards.insert(shard, self.files[file].clone())),
            Some(Entry::Unit { unit, thirds })
                if self.plan.as_ref().is_some_and(|plan| unit < plan.units()) =>
            {
                let new = Record { thirds, file, line };
                let old = *self.units.entry(unit).or_insert(new);
                if old.thirds != thirds {
                    return Err(Disagreement(format!(
                        "two records of unit {unit} disagree: {} has {} thirds, and {} has {thirds}. \
                         One machine miscounted. Delete both lines, and count again.",
                        self.place(old),
                        old.thirds,
                        self.place(new),
                    )));
                }
            }
            Some(Entry::Unknown) => {}
            _ => return Ok(false),
        }
        Ok(true)
    }
}

/// Reads the start of a line. Returns the line's length, and whether a newline ends it. An overlong line is
/// read to its end only if `skip`, so that a huge file that is no ledger is refused at once.
fn next_line(text: &mut impl BufRead, bytes: &mut Vec<u8>, skip: bool) -> io::Result<(u64, bool)> {
    bytes.clear();
    let mut length = text.by_ref().take(MAX_LINE).read_until(b'\n', bytes)? as u64;
    let (mut last, mut rest) = (bytes.last().copied(), Vec::new());
    while skip && last.is_some_and(|last| last != b'\n') {
        rest.clear();
        length += text.by_ref().take(MAX_LINE).read_until(b'\n', &mut rest)? as u64;
        last = rest.last().copied();
    }
    Ok((length, last == Some(b'\n')))
}

#[cfg(test)]
mod tests {
    use nqueens_board::Size;

    use super::*;

    const LEDGER: &[u8] = include_bytes!("../../tests/ledgers/n14-half.ledger");

    fn read(bytes: &[u8]) -> anyhow::Result<(BTreeMap<u64, u128>, Tail)> {
        let mut book = Book { plan: Plan::new(Size::new(14)).ok(), ..Book::default() };
        let tail = book.read(Path::new("ledger"), bytes, drop)?;
        Ok((book.units.into_iter().map(|(unit, record)| (unit, record.thirds)).collect(), tail))
    }

    #[test]
    fn a_flipped_bit_loses_at_most_two_units_and_changes_none() {
        let sound = read(LEDGER).unwrap().0;
        let header = LEDGER.iter().position(|&byte| byte == b'\n').unwrap();
        for bit in (0..8 * LEDGER.len()).step_by(7) {
            let mut bytes = LEDGER.to_vec();
            bytes[bit / 8] ^= 1 << (bit % 8);
            match read(&bytes) {
                Ok((units, _)) => assert!(
                    units.len() + 2 >= sound.len()
                        && units.iter().all(|(unit, thirds)| sound[unit] == *thirds)
                ),
                Err(_) => assert!(bit / 8 <= header),
            }
        }
    }

    #[test]
    fn any_truncation_keeps_just_the_whole_records() {
        let sound = read(LEDGER).unwrap().0;
        for length in 0..LEDGER.len() {
            let (units, tail) = read(&LEDGER[..length]).unwrap();
            let lines = LEDGER[..=length].iter().filter(|&&byte| byte == b'\n').count();
            assert_eq!((units.len(), tail.needs_header), (lines.saturating_sub(2), lines == 0));
            assert!(units.iter().all(|(unit, thirds)| sound[unit] == *thirds));
            assert_eq!(tail.needs_newline, LEDGER[length] == b'\n');
            assert!(tail.keep == 0 || LEDGER[tail.keep as usize - usize::from(!tail.needs_newline)] == b'\n');
        }
    }

    #[test]
    fn line_ends_blank_lines_and_concatenation_change_nothing() {
        let text = str::from_utf8(LEDGER).unwrap();
        for variant in [text.replace('\n', " \r\n\r\n"), text.replace(' ', "\t"), format!("\n{text}{text}")] {
            assert_eq!(read(variant.as_bytes()).unwrap().0, read(LEDGER).unwrap().0);
        }
    }

    #[test]
    fn sound_words_and_lines_that_a_later_release_adds_are_not_damage() {
        let header = Header { format: 1, size: Size::new(14), plan: 1 };
        let (text, mut book) = (
            header.line() + &header.seal("host=a") + &header.seal("unit=5 thirds=9 seconds=2"),
            Book::default(),
        );
        book.read(Path::new("ledger"), text.as_bytes(), |line| panic!("line {line}")).unwrap();
        assert_eq!(book.units[&5].thirds, 9);
    }

    #[test]
    fn a_record_of_another_count_and_a_later_version_are_not_taken() {
        let ours = Header { format: 1, size: Size::new(14), plan: 1 };
        let foreign = Header { size: Size::new(15), ..ours }.unit_line(0, 3);
        let beyond = ours.unit_line(1 << 40, 3);
        assert!(read((ours.line() + &foreign + &beyond).as_bytes()).unwrap().0.is_empty());
        for later in [Header { format: 2, ..ours }, Header { plan: 2, ..ours }] {
            assert!(format!("{:#}", read(later.line().as_bytes()).unwrap_err()).contains("newer nqueens"));
        }
    }
}
