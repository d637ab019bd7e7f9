//! A long list of placements, sorted by a few diagonals, so that threads can take branches of it.
//!
//! Both joins divide their lists by one diagonal after another. The first of those steps are taken here, on whole
//! buckets, and move no placement. A thread then copies a branch that suits its cache, and takes the other steps.

use std::ops::Range;

use super::join::Sampled;
use super::team::{Team, Toolbox};
use crate::kernel::Placements;

/// The most diagonals that a list is sorted by.
const MAX_KEYS: u32 = 12;

/// The diagonals that a join's lists are sorted by.
#[derive(Clone, Debug)]
pub(super) struct Keys {
    mask: u64,
    /// From the lowest: each one's bit, and the share of the lanes' placements that use it.
    each: Vec<(u64, f32)>,
}

impl Keys {
    /// Enough to cut lists into that many branches: the diagonals that the most pairs share.
    pub(super) fn new([probes, lanes]: &[Sampled<'_>; 2], branches: usize) -> Self {
        let count = if branches < 2 { 0 } else { (2 * branches.ilog2() + 2).min(MAX_KEYS) };
        let (probes, lanes) = (probes.sample.usage(), lanes.sample.usage());
        let mut best: Vec<usize> = (0..64).collect();
        best.sort_by(|&one, &other| (probes[other] * lanes[other]).total_cmp(&(probes[one] * lanes[one])));
        best.truncate(count as usize);
        best.sort_unstable();
        let each: Vec<(u64, f32)> =
            best.into_iter().map(|diagonal| (1 << diagonal, lanes[diagonal])).collect();
        Self { mask: each.iter().map(|key| key.0).sum(), each }
    }

    /// The bit of a key's diagonal, and the share of the lanes' placements that use it.
    pub(super) fn get(&self, key: usize) -> (u64, f32) {
        self.each[key]
    }

    pub(super) fn len(&self) -> usize {
        self.each.len()
    }
}

/// The placements of some consecutive groups, and where each bucket of them starts.
#[derive(Debug)]
struct Chunk {
    placements: Placements,
    starts: Vec<u32>,
}

/// Bit i of a bucket's number says whether its placements use the diagonal of key i.
#[derive(Debug)]
pub(super) struct Buckets {
    /// A placement's group is counted from the first of these.
    pub(super) groups: Range<usize>,
    chunks: Vec<Chunk>,
    sizes: Vec<usize>,
}

/// Some buckets, in some of the chunks.
#[derive(Clone, Debug)]
pub(super) struct Branch {
    buckets: Vec<u16>,
    chunks: Range<usize>,
    /// The number of its placements.
    pub(super) len: usize,
}

impl Buckets {
    /// Lists a stretch of a side's groups, as [`Sampled::list`] does.
    pub(super) fn list(
        team: &Team<'_>,
        side: &Sampled<'_>,
        stretch: (usize, usize),
        keys: &Keys,
    ) -> Option<Self> {
        let list = |tools: &mut Toolbox, groups: Range<usize>| {
            let scratch = &mut tools.scratch;
            scratch.builder.probes.clear();
            for number in groups {
                scratch.builder.probes.add(number - stretch.0, side.side.group(&mut scratch.groups, number));
                if (team.stop)() {
                    return None;
                }
            }
            let (placements, starts) = scratch.backend.sort(&scratch.builder.probes, keys.mask);
            Some((Chunk { placements, starts }, scratch.builder.probes.len()))
        };
        let (chunks, groups) = side.list(team, stretch, list)?;
        let mut sizes = vec![0; 1 << keys.len()];
        for chunk in &chunks {
            sizes
                .iter_mut()
                .zip(chunk.starts.windows(2))
                .for_each(|(size, at)| *size += (at[1] - at[0]) as usize);
        }
        Some(Self { groups, chunks, sizes })
    }

    pub(super) fn whole(&self) -> Branch {
        self.branch((0..self.sizes.len() as u16).filter(|&bucket| self.sizes[usize::from(bucket)] > 0))
    }

    fn branch(&self, buckets: impl Iterator<Item = u16>) -> Branch {
        let buckets: Vec<u16> = buckets.collect();
        let len = buckets.iter().map(|&bucket| self.sizes[usize::from(bucket)]).sum();
        Branch { buckets, chunks: 0..self.chunks.len(), len }
    }

    /// How many of a branch's placements use a key's diagonal.
    pub(super) fn users(&self, branch: &Branch, key: usize) -> usize {
        let buckets = branch.buckets.iter().filter(|&bucket| bucket >> key & 1 == 1);
        buckets.map(|&bucket| self.sizes[usize::from(bucket)]).sum()
    }

    /// Those that leave a key's diagonal free, and those that use it.
    pub(super) fn split(&self, branch: &Branch, key: usize) -> [Branch; 2] {
        [0, 1]
            .map(|bit| self.branch(branch.buckets.iter().copied().filter(|bucket| bucket >> key & 1 == bit)))
    }

    /// Cuts a branch that no key can make short enough, between its chunks.
    pub(super) fn cut(&self, branch: Branch, most: usize) -> Vec<Branch> {
        if branch.len <= most {
            return vec![branch];
        }
        let (mut parts, even): (Vec<Branch>, _) =
            (Vec::new(), branch.len.div_ceil(branch.len.div_ceil(most)));
        for at in branch.chunks.clone() {
            let len = self.chunks[at].ranges(&branch).map(|range| range.len()).sum();
            match parts.last_mut().filter(|last| last.len < even) {
                Some(last) => (last.chunks.end, last.len) = (at + 1, last.len + len),
                None => parts.push(Branch { buckets: branch.buckets.clone(), chunks: at..at + 1, len }),
            }
        }
        parts
    }

    /// Replaces a list by a branch's placements.
    pub(super) fn copy(&self, branch: &Branch, to: &mut Placements) {
        to.clear_with_room(branch.len);
        for chunk in &self.chunks[branch.chunks.clone()] {
            chunk.ranges(branch).for_each(|range| to.extend(&chunk.placements, range));
        }
    }
}

impl Chunk {
    fn ranges<'a>(&'a self, branch: &'a Branch) -> impl Iterator<Item = Range<usize>> + 'a {
        let start = |bucket: u16| self.starts[usize::from(bucket)] as usize;
        let runs = branch.buckets.chunk_by(|one, next| one + 1 == *next);
        runs.map(move |run| start(run[0])..start(run[run.len() - 1] + 1))
    }
}
