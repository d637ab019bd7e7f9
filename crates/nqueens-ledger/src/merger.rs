//! Reading ledgers, and merging their records.

use std::io::{self, BufRead};
use std::sync::Arc;

use nqueens_colorsplit::Size;

use crate::error::{LedgerError, Place};
use crate::line::{Checksum, Entry, Header, Lines, MAGIC};
use crate::records::{Record, Records};

/// How many of a ledger's damaged lines are listed.
const MAX_LISTED: usize = 10;
const RECORD_BYTES: u64 = size_of::<Record>() as u64;

/// Reads the ledgers of one count: in any order, from any cut into shards, and under any plans.
#[derive(Debug, Default)]
#[must_use]
pub struct Merger {
    size: Option<Size>,
    memory: Option<u64>,
    names: Vec<String>,
    plans: Vec<Records>,
    /// The records met so far. Once memory is short they are only counted, to say how much it takes.
    met: u64,
    is_short: bool,
}

/// What reading a ledger found, beside its records.
///
/// To append to the ledger, cut it to `keep` bytes, add a newline if `needs_newline`, and write a header unless
/// `plan` is the version that you count under.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// How many lines were damaged, and so ignored. A last line that a crash tore is not among them.
    pub damaged: u64,
    /// The numbers of the first few, from 1.
    pub damaged_lines: Vec<u64>,
    /// The text's length in bytes.
    pub length: u64,
    /// Its length without a torn last line.
    pub keep: u64,
    /// Whether the last line is sound, but lacks its newline.
    pub needs_newline: bool,
    /// The plan's version in the last header. `None` if the ledger is empty, or its first line is torn.
    pub plan: Option<u32>,
}

impl Merger {
    /// A merger for the size that the first header gives.
    pub fn new() -> Self {
        Self::default()
    }

    /// Refuses ledgers of any other size.
    pub fn size(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Limits the bytes that the records may take, for a system that grants more memory than it has.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Reads a ledger, or several that were joined. `name` stands for it in errors.
    pub fn read(&mut self, name: &str, text: impl BufRead) -> Result<Reading, LedgerError> {
        self.names.push(name.to_owned());
        let (mut lines, mut reading) = (Lines::new(text), Reading::default());
        let unreadable = |source: io::Error| LedgerError::Io { ledger: name.to_owned(), source };
        // The last header's place in `plans`, and the checksum of its lines.
        let mut current: Option<(usize, Checksum)> = None;
        for number in 1.. {
            let Some(line) = lines.next(current.is_some()).map_err(unreadable)? else { break };
            let place = || Place { ledger: name.to_owned(), line: number };
            let is_sound = match (Header::parse(line.text), &current) {
                _ if line.has_newline && line.text.is_empty() => true,
                (Some(header), _) => {
                    current = Some((self.accept(header, place())?, header.checksum()));
                    reading.plan = Some(header.plan);
                    true
                }
                (None, Some((plan, checksum))) => {
                    self.enter(*plan, Entry::parse(line.text, checksum), number)
                }
                (None, None) if !line.has_newline && is_torn_header(line.text, line.length) => false,
                (None, None) if line.text.contains(MAGIC) || line.text.contains("crc=") => {
                    let header =
                        fitting_header(line.text).or_else(|| fitting_header(lines.next(false).ok()??.text));
                    return Err(LedgerError::DamagedHeader { place: place(), header });
                }
                (None, None) => return Err(LedgerError::NotALedger(place())),
            };
            reading.length += line.length;
            if is_sound || line.has_newline {
                (reading.keep, reading.needs_newline) = (reading.length, !line.has_newline);
            }
            if !is_sound && line.has_newline {
                reading.damaged += 1;
                reading.damaged_lines.extend((reading.damaged_lines.len() < MAX_LISTED).then_some(number));
            }
        }
        Ok(reading)
    }

    /// The records of each plan that a header named, the one that is nearest to its end first. A unit that was
    /// recorded twice counts once. Units of different plans cannot be added up.
    pub fn finish(mut self) -> Result<Vec<Records>, LedgerError> {
        if self.is_short {
            return Err(LedgerError::OutOfMemory { bytes: self.met * RECORD_BYTES });
        }
        let names: Arc<[String]> = self.names.into();
        self.plans.iter_mut().try_for_each(|records| records.settle(Arc::clone(&names)))?;
        let share_left = |records: &Records| match records.missing() {
            0 => f64::NEG_INFINITY,
            _ => 1.0 - records.units().map(|(unit, _)| records.plan().share(unit)).sum::<f64>(),
        };
        self.plans.sort_by(|one, other| share_left(one).total_cmp(&share_left(other)));
        Ok(self.plans)
    }

    /// The place in `plans` for the records under a header.
    fn accept(&mut self, header: Header, place: Place) -> Result<usize, LedgerError> {
        if let Some(known) = self.plans.iter().position(|records| Header::of(records.plan()) == header) {
            return Ok(known);
        }
        let Header { format, size, plan } = header;
        let wanted = *self.size.get_or_insert(size);
        if size != wanted {
            return Err(LedgerError::OtherSize { place, found: size, wanted });
        }
        self.plans.push(Records::new(header.to_plan().ok_or(LedgerError::TooNew {
            place,
            format,
            plan,
            size,
        })?));
        Ok(self.plans.len() - 1)
    }

    /// Takes an entry in, and says whether it is sound.
    fn enter(&mut self, plan: usize, entry: Option<Entry>, line: u64) -> bool {
        let ledger = self.names.len() - 1;
        match entry {
            Some(Entry::Shard(shard)) => drop(self.plans[plan].shards.insert(shard, ledger)),
            Some(Entry::Unit { unit, thirds }) if unit < self.plans[plan].plan().units() => {
                let line = u32::try_from(line).unwrap_or(u32::MAX);
                self.keep(plan, Record { thirds, unit, ledger: ledger as u32, line });
            }
            Some(Entry::Unknown) => {}
            _ => return false,
        }
        true
    }

    fn keep(&mut self, plan: usize, record: Record) {
        let room = (self.memory.unwrap_or(u64::MAX) / RECORD_BYTES).saturating_sub(self.met);
        self.met += 1;
        if self.is_short {
            return;
        }
        let units = &mut self.plans[plan].units;
        // Doubling would ask for up to twice what is needed.
        let more = room.min(1024 + units.len() as u64 / 16) as usize;
        if room > 0 && (units.len() < units.capacity() || units.try_reserve_exact(more).is_ok()) {
            units.push(record);
        } else {
            (*units, self.is_short) = (Vec::new(), true);
        }
    }
}

/// Whether a crash could have left this of the first line.
fn is_torn_header(text: &str, length: u64) -> bool {
    Header::known().map(Header::line).any(|line| line.starts_with(text) && length <= line.len() as u64)
}

/// The header under which a line is sound.
fn fitting_header(line: &str) -> Option<String> {
    let header = Header::known().find(|header| Entry::parse(line, &header.checksum()).is_some())?;
    Some(header.line().trim_end().to_owned())
}
