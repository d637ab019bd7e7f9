//! One part of a table: every group of the probes against every group of the lanes.

use std::ops::Range;

use super::shapes::Part;
use super::team::{Team, Toolbox};
use crate::groups::{Sample, Side};

/// The most groups that are listed together: a placement has 16 bits for its group.
pub(super) const MAX_GROUPS: usize = 1 << 16;

/// A part of the rows' shapes with a part of the columns'.
#[derive(Clone, Copy, Debug)]
pub(super) struct Join<'a> {
    pub(super) probes: Side<'a>,
    pub(super) lanes: Side<'a>,
}

impl<'a> Join<'a> {
    pub(super) fn new(rows: &'a Part, columns: &'a Part) -> Self {
        Self {
            probes: Side { rows: &rows.probes.lines, columns: &columns.probes.lines },
            lanes: Side { rows: &rows.lanes.lines, columns: &columns.lanes.lines },
        }
    }

    /// The number of its counts.
    pub(super) fn len(&self) -> usize {
        self.probes.len() * self.lanes.len()
    }

    /// The probes and the lanes, each with a sample of its placements.
    pub(super) fn sampled(&self, team: &Team<'_>) -> Option<[Sampled<'a>; 2]> {
        let sides = [self.probes, self.lanes];
        team.alone(|tools| {
            Some(sides.map(|side| Sampled { side, sample: side.sample(&mut tools.scratch.groups) }))
        })
    }
}

/// One side of a join.
#[derive(Debug)]
pub(super) struct Sampled<'a> {
    pub(super) side: Side<'a>,
    pub(super) sample: Sample,
}

impl Sampled<'_> {
    /// About how many placements some of its groups have.
    pub(super) fn placements(&self, groups: usize) -> usize {
        (groups as f32 * (self.sample.group + 1.0)) as usize
    }

    /// How many groups from `first` on should be taken together, so that all the stretches come out alike.
    pub(super) fn stretch(&self, first: usize, most_placements: usize) -> usize {
        let (left, fitting) = (self.side.len() - first, most_placements / self.placements(1));
        left.div_ceil(left.div_ceil(fitting.clamp(1, MAX_GROUPS)))
    }

    /// Lists a stretch of groups from `first` on, in chunks. `list` gives a chunk and its number of placements.
    ///
    /// The sample may mislead, so the chunks are listed a few at a time, and the stretch ends once it is full.
    pub(super) fn list<T: Send>(
        &self,
        team: &Team<'_>,
        (first, most_placements): (usize, usize),
        list: impl Fn(&mut Toolbox, Range<usize>) -> Option<(T, usize)> + Sync,
    ) -> Option<(Vec<T>, Range<usize>)> {
        let (end, threads) = (first + self.stretch(first, most_placements), team.allowance.threads);
        let placements = (team.allowance.job / 4).min(most_placements / (16 * threads));
        let step = (placements / self.placements(1)).min((end - first).div_ceil(2 * threads - 1)).max(1);
        let (mut chunks, mut next, mut held) = (Vec::new(), first, 0);
        while next < end && (next == first || held < most_placements) {
            let room = (most_placements - held) / self.placements(step) / 2;
            let wave = next..end.min(next + step * room.clamp(1, 16 * threads));
            let ranges = wave.clone().step_by(step).map(|start| start..wave.end.min(start + step));
            for (chunk, placements) in team.each(ranges, &list)? {
                chunks.push(chunk);
                held += placements;
            }
            next = wave.end;
        }
        Some((chunks, first..next))
    }
}
