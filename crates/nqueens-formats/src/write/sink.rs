//! Text on its way out, gathered into chunks.

use std::io::{self, Write};

use nqueens_board::Size;

/// The room that [`Sink::number`] needs: ten digits, stored as two and then eight.
const NUMBER_ROOM: usize = 16;

pub(super) struct Sink<'a> {
    chunk: &'a mut [u8],
    filled: usize,
    out: &'a mut dyn Write,
}

/// Runs `write`, and passes on all that it wrote. A small board allocates nothing, since millions may follow.
pub(super) fn with_sink(
    out: &mut dyn Write,
    size: Size,
    write: impl FnOnce(&mut Sink<'_>) -> io::Result<()>,
) -> io::Result<()> {
    let (mut small, mut large);
    let chunk: &mut [u8] = if size.get() <= 64 {
        small = [0; 320];
        &mut small
    } else {
        large = vec![0; (size.as_usize().min(1 << 13)) * 16];
        &mut large
    };
    let mut sink = Sink { chunk, filled: 0, out };
    write(&mut sink)?;
    sink.drain()
}

impl Sink<'_> {
    #[inline(never)]
    fn drain(&mut self) -> io::Result<()> {
        let filled = std::mem::take(&mut self.filled);
        self.out.write_all(&self.chunk[..filled])
    }

    #[inline]
    pub(super) fn text(&mut self, text: impl AsRef<[u8]>) -> io::Result<()> {
        let text = text.as_ref();
        if let Some(room) = self.chunk.get_mut(self.filled..self.filled + text.len()) {
            room.copy_from_slice(text);
            self.filled += text.len();
            return Ok(());
        }
        self.drain()?;
        self.out.write_all(text)
    }

    #[inline]
    pub(super) fn number(&mut self, value: u32) -> io::Result<()> {
        if self.chunk.len() - self.filled < NUMBER_ROOM {
            self.drain()?;
        }
        self.filled += put_number(&mut self.chunk[self.filled..][..NUMBER_ROOM], value);
        Ok(())
    }

    /// `[1, 3, 0, 2]`, with `base` added to each.
    pub(super) fn list(&mut self, values: &[u32], base: u32) -> io::Result<()> {
        self.text("[")?;
        if let Some((&last, others)) = values.split_last() {
            // A local cursor stays in a register, where a field would go through memory for each number.
            let mut filled = self.filled;
            for &value in others {
                if self.chunk.len() - filled < NUMBER_ROOM {
                    self.filled = filled;
                    self.drain()?;
                    filled = 0;
                }
                let room = &mut self.chunk[filled..][..NUMBER_ROOM];
                let digits = put_number(room, value + base);
                room[digits..digits + 2].copy_from_slice(b", ");
                filled += digits + 2;
            }
            self.filled = filled;
            self.number(last + base)?;
        }
        self.text("]")
    }

    /// Each item, with `separator` between them.
    pub(super) fn joined<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        separator: &str,
        mut write: impl FnMut(&mut Self, T) -> io::Result<()>,
    ) -> io::Result<()> {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(separator)?;
            }
            write(self, item)?;
        }
        Ok(())
    }

    /// `[(0, 1), (1, 3)]`, with the given brackets around each pair.
    pub(super) fn pairs(
        &mut self,
        pairs: impl IntoIterator<Item = (u32, u32)>,
        [open, close]: [u8; 2],
    ) -> io::Result<()> {
        self.text("[")?;
        self.joined(pairs, ", ", |sink, (first, second)| {
            sink.text([open])?;
            sink.number(first)?;
            sink.text(", ")?;
            sink.number(second)?;
            sink.text([close])
        })?;
        self.text("]")
    }
}

/// For `write!`, where speed does not matter.
impl Write for Sink<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.text(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.drain()
    }
}

/// The four digits of each number below 10,000, a byte each, with the first in the lowest byte.
static QUADS: [u32; 10_000] = {
    let mut quads = [0; 10_000];
    let mut at = 0;
    while at < 10_000 {
        quads[at as usize] = (at / 1000) | (at / 100 % 10) << 8 | (at / 10 % 10) << 16 | (at % 10) << 24;
        at += 1;
    }
    quads
};

/// Stores a number's digits and returns how many there are. Below 10⁸ no branch depends on their count,
/// which a random board would make unpredictable.
#[inline(always)]
fn put_number(room: &mut [u8], value: u32) -> usize {
    const ZEROS: u64 = 0x3030_3030_3030_3030;
    let eight_digits = |value: u32| {
        u64::from(QUADS[value as usize / 10_000]) | u64::from(QUADS[value as usize % 10_000]) << 32
    };
    let trimmed = |room: &mut [u8], digits: u64| {
        // The last digit stays, even if it is 0.
        let leading = (digits | 1 << 56).trailing_zeros() / 8;
        room[..8].copy_from_slice(&((digits | ZEROS) >> (8 * leading)).to_le_bytes());
        8 - leading as usize
    };
    if value < 100_000_000 {
        return trimmed(room, eight_digits(value));
    }
    let high = trimmed(room, u64::from(QUADS[value as usize / 100_000_000]) << 32);
    room[high..high + 8].copy_from_slice(&(eight_digits(value % 100_000_000) | ZEROS).to_le_bytes());
    high + 8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_of_every_length_are_written_as_std_writes_them() {
        let around_powers =
            (0..10).flat_map(|power| [10u32.pow(power) - 1, 10u32.pow(power), 10u32.pow(power) + 1]);
        for value in around_powers.chain((0..=u32::MAX).step_by(65_521)).chain([u32::MAX]) {
            let mut room = [0; NUMBER_ROOM];
            let digits = put_number(&mut room, value);
            assert_eq!(str::from_utf8(&room[..digits]), Ok(value.to_string().as_str()));
        }
    }
}
