//! One output of `generate`: the puzzles, or their answers.

use std::io::Write;

use anyhow::ensure;
use nqueens_board::Size;
use nqueens_formats::{Format, Sheet, WriteError};

use crate::output::Output;

/// Text is written as it comes. Several pictures are gathered on a sheet.
pub(super) struct Page {
    out: Output,
    separator: &'static str,
    sheet: Option<Sheet>,
    items: u64,
}

impl Page {
    pub(super) fn new(
        out: Output,
        (format, one_based): (Format, bool),
        (size, count): (Size, u64),
    ) -> anyhow::Result<Self> {
        let sheet = (format == Format::Svg && count > 1).then(|| Sheet::new().one_based(one_based));
        if sheet.is_some() {
            Sheet::check(size, count)?;
        }
        ensure!(
            count == 1 || sheet.is_some() || format.separator().is_some(),
            "a {format} file holds one puzzle. Run generate once for each, with different seeds."
        );
        Ok(Self { out, separator: format.separator().unwrap_or_default(), sheet, items: 0 })
    }

    pub(super) fn is_terminal(&self) -> bool {
        self.out.is_terminal()
    }

    /// Adds an item, by whichever of the two ways suits this page.
    pub(super) fn add(
        &mut self,
        draw: impl FnOnce(&mut Sheet) -> Result<(), WriteError>,
        write: impl FnOnce(&mut Output) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        self.items += 1;
        if let Some(sheet) = &mut self.sheet {
            return Ok(draw(sheet)?);
        }
        self.out.write_all(if self.items > 1 { self.separator.as_bytes() } else { b"" })?;
        write(&mut self.out)?;
        Ok(self.out.flush()?)
    }

    pub(super) fn finish(mut self) -> anyhow::Result<()> {
        if let Some(sheet) = &self.sheet {
            sheet.write(&mut self.out)?;
        }
        self.out.finish()
    }
}
