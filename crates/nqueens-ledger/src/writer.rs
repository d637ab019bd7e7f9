//! Writing a ledger.

use std::io::{self, Write};

use nqueens_colorsplit::{Backend, Plan, Shard};

use crate::line::{Checksum, Header};

/// Writes the lines of a ledger, each in one write. Syncing and locking are the caller's.
///
/// ```
/// use nqueens_ledger::{Plan, Size, Writer};
///
/// let mut writer = Writer::new(Vec::new(), &Plan::new(Size::new(18))?);
/// writer.header()?;
/// writer.unit(0, 387_284)?;
/// assert_eq!(
///     writer.get_mut(),
///     b"nqueens-ledger format=1 n=18 plan=1 crc=b5b97fef\nunit=0 thirds=387284 crc=d2f77655\n"
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Writer<W> {
    out: W,
    header: Header,
    checksum: Checksum,
}

impl<W: Write> Writer<W> {
    /// A writer for the units of a plan. It writes nothing yet.
    pub fn new(out: W, plan: &Plan) -> Self {
        let header = Header::of(plan);
        Self { out, header, checksum: header.checksum() }
    }

    /// Writes the header, which must come before the other lines. Repeating it does no harm.
    pub fn header(&mut self) -> io::Result<()> {
        self.out.write_all(self.header.line().as_bytes())
    }

    /// Says that a run starts on a shard. The counting program's release and its back end let a fault that is
    /// found later be traced to the units that follow.
    pub fn shard(&mut self, shard: Shard, release: &str, backend: Backend) -> io::Result<()> {
        let release = release.replace(char::is_whitespace, "-");
        self.line(&format!("shard={shard} release={release} backend={backend}"))
    }

    /// Records a unit's count, as `Solver::count_units` gave it.
    pub fn unit(&mut self, unit: u64, thirds: u128) -> io::Result<()> {
        self.line(&format!("unit={unit} thirds={thirds}"))
    }

    /// What it writes to.
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.out
    }

    fn line(&mut self, words: &str) -> io::Result<()> {
        self.out.write_all(self.checksum.seal(words).as_bytes())
    }
}
