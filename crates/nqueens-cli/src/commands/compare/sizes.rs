//! `--sizes`.

use std::ops::RangeInclusive;

use anyhow::ensure;
use nqueens_toolkit::Comparison;

use crate::number::{self, grouped};
use crate::options::Global;

const MAX_SIZES: u64 = 100;
const APART: &str = "To list sizes, put a space after each comma and quote them, or repeat --sizes";

/// One value of the option.
#[derive(Clone, Debug)]
pub(super) struct Sizes {
    ranges: Vec<RangeInclusive<u32>>,
    /// It is one number, such as `50,100`, that may have been meant as two.
    doubtful: Option<String>,
}

impl Sizes {
    /// Reads `8`, `4..8`, `4..=8`, `4-8`, or several with commas between. What can be one number is one.
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        if let Some(whole) = ends(text) {
            let doubtful = (text.contains(',') && !text.contains(",0")).then(|| text.to_owned());
            let hint = |refusal| if doubtful.is_some() { format!("{refusal}. {APART}") } else { refusal };
            return Ok(Self { ranges: vec![range(whole).map_err(hint)?], doubtful });
        }
        let item = |item: &str| match ends(item) {
            Some(_) if item.len() == 3 && item.starts_with('0') => {
                Err("in a list, commas part the sizes. Type a thousand as 1000 or 1e3".to_owned())
            }
            Some(ends) => range(ends),
            None => Err("type one size, like 8, a range, like 4..8, or a list, like 8,20,50".to_owned()),
        };
        Ok(Self { ranges: text.split(',').map(item).collect::<Result<_, _>>()?, doubtful: None })
    }

    /// All the sizes of all the values.
    pub(super) fn join(values: &[Self], global: &Global) -> anyhow::Result<Vec<u32>> {
        for text in values.iter().filter_map(|value| value.doubtful.as_ref()) {
            global.note(format_args!("note: the commas of {text} are read as parting thousands. {APART}."));
        }
        let mut sizes: Vec<u32> = values.iter().flat_map(|value| value.ranges.clone()).flatten().collect();
        sizes.sort_unstable();
        sizes.dedup();
        ensure!(sizes.len() as u64 <= MAX_SIZES, "{}.", too_many(sizes.len() as u64));
        Ok(sizes)
    }
}

fn ends(text: &str) -> Option<(u64, u64)> {
    let (from, to) = ["..=", "..", "-"].iter().find_map(|mark| text.split_once(mark)).unwrap_or((text, text));
    number::whole(from).ok().zip(number::whole(to).ok())
}

fn range((from, to): (u64, u64)) -> Result<RangeInclusive<u32>, String> {
    let limit = Comparison::MAX_SIZE.get();
    if from > to {
        Err(format!("the smaller size comes first: {to}..{from}"))
    } else if to > limit.into() {
        Err(format!("compare takes n up to {}. For more, time `nqueens solve`", grouped(limit.into())))
    } else if to - from >= MAX_SIZES {
        Err(too_many(to - from + 1))
    } else {
        Ok(from as u32..=to as u32)
    }
}

fn too_many(sizes: u64) -> String {
    format!("that is {sizes} sizes, and compare takes {MAX_SIZES} at a time")
}
