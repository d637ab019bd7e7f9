//! Boards that are given square by square: pairs, chess names and named values.

use crate::Format;
use crate::read::draft::{Draft, Queens, Stated, range, shown_base};
use crate::read::error::{ReadAdvice, Result, ambiguous, malformed, quoted};
use crate::read::keywords::{BLOCK, GIVEN, LIKE_BLOCK, QUEEN, has_word, is_among};
use crate::read::known::{Known, Wanted};

const MAX_NAMES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// `(0, 1)`, in the order of axes that the text states.
    Pair,
    /// `0 1` or `0: 1`, likewise.
    LoosePair,
    /// `row 0, column 1`, `queen(0, 1)` or `x[0,1] = 1`.
    Square,
    /// `b4`, as rank and column.
    Name,
    /// `q[0] = 1`.
    Value,
    /// `num(1)`, twice.
    Index,
}

/// The entries that have one name and one form.
#[derive(Clone, Debug)]
struct Family {
    name: String,
    form: Form,
    /// Two for each queen.
    numbers: Vec<u32>,
    /// How many entries have the value 0, and the least and the most of their indices.
    zeros: usize,
    zero_range: (u32, u32),
}

impl Family {
    fn count(&self) -> usize {
        self.numbers.len() / 2
    }

    fn range(&self) -> (u32, u32) {
        let (least, most) = range(&self.numbers);
        (least.min(self.zero_range.0), most.max(self.zero_range.1))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Squares {
    families: Vec<Family>,
    /// An entry that could not be read.
    pub(super) fault: Option<String>,
}

impl Squares {
    fn family(&mut self, name: &str, form: Form) -> &mut Family {
        let known = self.families.iter().position(|it| it.form == form && it.name.eq_ignore_ascii_case(name));
        if known.is_none() && self.families.len() < MAX_NAMES {
            self.families.push(Family {
                name: name.to_owned(),
                form,
                numbers: Vec::new(),
                zeros: 0,
                zero_range: range(&[]),
            });
        } else if known.is_none() {
            self.fault.get_or_insert_with(|| format!("these values have over {MAX_NAMES} different names"));
        }
        let at = known.unwrap_or(self.families.len() - 1);
        &mut self.families[at]
    }

    pub(super) fn add(&mut self, name: &str, form: Form, pair: [u32; 2]) {
        self.family(name, form).numbers.extend(pair);
    }

    /// Adds `name[row, column] = value`.
    pub(super) fn add_truth(&mut self, name: &str, pair: [u32; 2], value: u32) {
        match value {
            0 => {
                let family = self.family(name, Form::Square);
                let (least, most) = family.zero_range;
                (family.zeros, family.zero_range) =
                    (family.zeros + 1, (least.min(pair[0]).min(pair[1]), most.max(pair[0]).max(pair[1])));
            }
            1 => self.add(name, Form::Square, pair),
            _ => {
                self.fault =
                    Some(format!("a square of {} has the value {value}, and must have 0 or 1", quoted(name)))
            }
        }
    }

    pub(super) fn absorb(&mut self, other: Self) {
        self.fault = self.fault.take().or(other.fault);
        for more in other.families {
            let family = self.family(&more.name, more.form);
            family.numbers.extend(more.numbers);
            family.zeros += more.zeros;
            family.zero_range =
                (family.zero_range.0.min(more.zero_range.0), family.zero_range.1.max(more.zero_range.1));
        }
    }

    /// How many entries the largest family has.
    pub(super) fn count(&self) -> usize {
        self.families.iter().map(|family| family.count() + family.zeros).max().unwrap_or(0)
    }

    /// Its entries, if all are of this form.
    pub(super) fn only(&self, form: Form) -> Option<&[u32]> {
        if let [family] = &self.families[..] {
            (family.form == form).then_some(&family.numbers)
        } else {
            None
        }
    }

    /// Whether any are facts, such as `queen(1, 2)` or `num(1)`.
    pub(super) fn has_facts(&self) -> bool {
        self.families
            .iter()
            .any(|it| it.form == Form::Index || it.form == Form::Square && !it.name.is_empty())
    }

    /// Whether they are enough for a whole board.
    pub(super) fn is_full(&self, size: Option<usize>) -> bool {
        let may_be_queens = |family: &&Family| family.form != Form::Index && !is_among(&family.name, BLOCK);
        self.families.iter().filter(may_be_queens).any(|family| {
            let extent = || match family.range() {
                (0, most) => most as usize + 1,
                (_, most) => most as usize,
            };
            let count = family.count() + family.zeros;
            // The first test spares a long run the second, which looks at every entry.
            count >= size.unwrap_or(4)
                && match family.zeros {
                    0 => size.is_some() || count > 256 || count >= extent(),
                    _ => count.isqrt().pow(2) == count && count.isqrt() >= size.unwrap_or_else(extent),
                }
        })
    }

    /// The boards. There are several only if the rows are numbered from the start again.
    pub(super) fn drafts(self, line: u64, size: Option<usize>, known: &Known) -> Result<Vec<Draft>> {
        if let Some(fault) = self.fault {
            return Err(malformed(line, fault));
        }
        let (has_facts, is_full) = (self.has_facts(), self.is_full(size));
        let (indices, mut families): (Vec<_>, Vec<_>) =
            self.families.into_iter().partition(|it| it.form == Form::Index);
        let numbered = indices.first().map(Family::range).filter(|&(least, _)| least <= 1);
        let mut drafts = if known.wanted == Wanted::Puzzles && (has_facts || families.is_empty()) {
            vec![facts(families, line)?]
        } else {
            let may_be_puzzle = known.wanted == Wanted::Either && !is_full;
            families.retain(|family| !has_word(&family.name, LIKE_BLOCK) || may_be_puzzle);
            if families.len() > 1 && families.iter().any(|family| is_among(&family.name, QUEEN)) {
                families.retain(|family| is_among(&family.name, QUEEN) || has_word(&family.name, LIKE_BLOCK));
            }
            match families.pop() {
                Some(family)
                    if has_word(&family.name, LIKE_BLOCK)
                        || families.iter().any(|it| has_word(&it.name, LIKE_BLOCK)) =>
                {
                    return Err(malformed(line, "these facts have blocked squares, so they are a puzzle")
                        .advising(ReadAdvice::Puzzle));
                }
                Some(family) if families.is_empty() => boards(family, line, size, known)?,
                Some(_) => {
                    return Err(ambiguous(
                        line,
                        "these squares have several names or forms, and none is called queen or q",
                    ));
                }
                None => return Err(malformed(line, "none of these facts is a queen")),
            }
        };
        for (draft, (least, most)) in drafts.iter_mut().zip(numbered) {
            (draft.stated, draft.base) =
                (Some(Stated { n: (most - least).saturating_add(1), line, is_title: false }), Some(least));
        }
        Ok(drafts)
    }
}

/// A puzzle as a logic program states it. Every name must be known, or a clue could be lost.
fn facts(families: Vec<Family>, line: u64) -> Result<Draft> {
    let (mut queens, mut blocks) = (Vec::new(), Vec::new());
    for Family { name, form, numbers, .. } in families {
        match form {
            Form::Square if is_among(&name, GIVEN) => queens.extend(numbers),
            Form::Square if is_among(&name, BLOCK) => blocks.extend(numbers),
            _ => {
                return Err(malformed(
                    line,
                    format!("{} is no part of a puzzle: expected queen or block", quoted(&name)),
                ));
            }
        }
    }
    Ok(Draft::new(line, Format::Pairs, Queens::Facts { queens, blocks }))
}

fn boards(family: Family, line: u64, size: Option<usize>, known: &Known) -> Result<Vec<Draft>> {
    let (count, (least, most)) = (family.count(), family.range());
    let Family { form, mut numbers, zeros, .. } = family;
    if form == Form::LoosePair && count == 2 && most <= 1 && known.format.is_none() {
        return Err(ambiguous(line, "this could be a 2 x 2 matrix, two lists or two pairs")
            .advising(ReadAdvice::Format));
    }
    if known.column_first && matches!(form, Form::Pair | Form::LoosePair) {
        numbers.as_chunks_mut::<2>().0.iter_mut().for_each(|pair| pair.reverse());
    }
    let extent = (most - least.min(most)) as usize + 1;
    let pairs = numbers.as_chunks::<2>().0;
    let is_repeated = extent > 3
        && count > extent
        && count.is_multiple_of(extent)
        && size.is_none_or(|n| n == extent)
        && pairs.iter().enumerate().all(|(at, pair)| {
            pair[0] == pairs[at % extent][0] && (at % extent == 0 || pair[0].abs_diff(pairs[at - 1][0]) == 1)
        });
    let all =
        if is_repeated { numbers.chunks(2 * extent).map(<[u32]>::to_vec).collect() } else { vec![numbers] };
    Ok(all
        .into_iter()
        .map(|numbers| match form {
            Form::Name => Draft::new(line, Format::Algebraic, Queens::Names(numbers)),
            Form::Value | Form::LoosePair => values(numbers, line, size, known),
            _ => {
                // Where the empty squares are listed too, the indices show the size and the base.
                let is_whole = zeros > 0 && least <= 1 && Some(zeros + count) == extent.checked_pow(2);
                let stated = is_whole.then_some(Stated { n: extent as u32, line, is_title: true });
                Draft {
                    stated,
                    base: is_whole.then_some(least),
                    ..Draft::new(line, Format::Pairs, Queens::Pairs(numbers))
                }
            }
        })
        .collect())
}

/// A value for each row is a list, whose values need not count as its indices do.
fn values(mut numbers: Vec<u32>, line: u64, size: Option<usize>, known: &Known) -> Draft {
    let pairs = numbers.as_chunks_mut::<2>().0;
    pairs.sort_unstable();
    let (count, first) = (pairs.len(), pairs[0][0]);
    if first > 1
        || size.is_some_and(|n| n != count)
        || !pairs.is_sorted_by(|a, b| a[0].wrapping_add(1) == b[0])
    {
        return Draft::new(line, Format::Pairs, Queens::Pairs(numbers));
    }
    let columns: Vec<u32> = pairs.iter().map(|pair| pair[1]).collect();
    let (least, most) = range(&columns);
    if most as usize > count || known.wanted == Wanted::Puzzles {
        return Draft::new(line, Format::Pairs, Queens::Pairs(numbers));
    }
    let base = shown_base((least, most), count as u32).or((first == 1).then_some(1));
    Draft { base, ..Draft::new(line, Format::Pairs, Queens::Columns(columns)) }
}
