//! The bulk of a huge list, kept as numbers and never as text.
//!
//! A run of plain numbers in a very long line is parsed as it streams by, and two stand-ins take its place in the
//! text. The grammars read those as any other numbers, and [`Runs::expand`] puts the run back. So a list, pairs and
//! JSON all take 4 bytes a number, and no grammar knows of it.

use std::sync::{Arc, Mutex, PoisonError};

use crate::read::error::{MAX_QUEENS, Result, past_limit};

/// Past every real column. The same number in a text finds no run, and is refused as any such number is.
const STAND_IN: u32 = 3_141_592_653;

#[derive(Clone, Debug, Default)]
pub(in crate::read) struct Runs(Arc<Mutex<Vec<Vec<u32>>>>);

impl Runs {
    /// Keeps a run, and gives its stand-in.
    pub(super) fn keep(&self, run: Vec<u32>) -> u32 {
        let mut runs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        runs.push(run);
        STAND_IN + runs.len() as u32 - 1
    }

    /// Puts the runs back, and refuses a number past the limit.
    pub(in crate::read) fn expand(&self, numbers: Vec<u32>, line: u64) -> Result<Vec<u32>> {
        if numbers.iter().fold(0, |most, &number| most.max(number)) <= MAX_QUEENS {
            return Ok(numbers);
        }
        let mut runs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut all, mut numbers) = (Vec::new(), numbers.into_iter());
        while let Some(number) = numbers.next() {
            let kept = runs.get_mut(number.wrapping_sub(STAND_IN) as usize).map(std::mem::take);
            match kept.filter(|run| !run.is_empty() && numbers.next() == Some(number)) {
                Some(mut run) => {
                    run.splice(..0, all);
                    all = run;
                }
                None if number <= MAX_QUEENS => all.push(number),
                None => return Err(past_limit(line, format!("{number} is past the limit of {MAX_QUEENS}"))),
            }
        }
        Ok(all)
    }
}

/// What stands between two numbers of a run: up to eight bytes, to compare in one step.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    bytes: u64,
    mask: u64,
    length: usize,
}

impl Gap {
    pub(super) fn new(text: &[u8]) -> Option<Self> {
        let mut bytes = [0; 8];
        bytes.get_mut(..text.len()).filter(|_| !text.is_empty())?.copy_from_slice(text);
        Some(Self {
            bytes: u64::from_le_bytes(bytes),
            mask: u64::MAX >> (64 - 8 * text.len()),
            length: text.len(),
        })
    }

    /// The number at the start of `text` and what follows this gap, if this gap follows the number.
    #[inline(always)]
    pub(super) fn after_number(self, text: &[u8]) -> Option<(u32, &[u8])> {
        let window: &[u8; 24] = text.first_chunk()?;
        // Eight bytes at once: a byte is a digit if subtracting '0' leaves less than 10.
        let values = u64::from_le_bytes(*window.first_chunk()?) ^ 0x3030_3030_3030_3030;
        let others = (values | values.wrapping_add(0x0606_0606_0606_0606)) & 0xF0F0_F0F0_F0F0_F0F0;
        let mut length = others.trailing_zeros() as usize / 8;
        let ones = values.checked_shl(64 - 8 * length as u32)?;
        let tens = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
        let hundreds = (tens.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
        let mut value = hundreds.wrapping_mul(10_000 << 32 | 1) >> 32;
        while length < 11 && window[length].is_ascii_digit() {
            value = value * 10 + u64::from(window[length] - b'0');
            length += 1;
        }
        let is_gap = u64::from_le_bytes(*window[length..].first_chunk()?) & self.mask == self.bytes;
        (is_gap && value <= u64::from(MAX_QUEENS)).then(|| (value as u32, &text[length + self.length..]))
    }
}

/// Takes numbers two at a time, each with its gap, and says how many bytes they were. A huge list spends its time here.
pub(super) fn take_pairs(text: &[u8], [first, second]: [Gap; 2], numbers: &mut Vec<u32>) -> usize {
    let mut rest = text;
    while let Some((a, middle)) = first.after_number(rest)
        && let Some((b, after)) = second.after_number(middle)
    {
        numbers.extend([a, b]);
        rest = after;
    }
    text.len() - rest.len()
}
