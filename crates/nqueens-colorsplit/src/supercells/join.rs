//! One part of a table: every group of the probes against every group of the lanes.

use std::ops::Range;

use super::shapes::Part;
use super::table::{ShapeTable, TooFewPlanes};
use crate::Stop;
use crate::groups::{Groups, Side};
use crate::kernel::{Backend, Counts, Placements};
use crate::scratch::Scratch;

/// A part of the rows' shapes with a part of the columns'.
#[derive(Clone, Copy, Debug)]
pub(super) struct Join<'a> {
    pub(super) rows: &'a Part,
    pub(super) columns: &'a Part,
}

/// Why a join was not finished.
#[derive(Clone, Copy, Debug)]
pub(super) enum Halt {
    Table(TooFewPlanes),
    Stopped,
}

impl Join<'_> {
    pub(super) fn probes(&self) -> Side<'_> {
        Side { rows: &self.rows.probes, columns: &self.columns.probes }
    }

    pub(super) fn lanes(&self) -> Side<'_> {
        Side { rows: &self.rows.lanes, columns: &self.columns.lanes }
    }

    /// The number of its counts.
    pub(super) fn len(&self) -> usize {
        self.probes().len() * self.lanes().len()
    }

    /// As [`list`], for the probes, which go into the scratch.
    pub(super) fn list_probes(
        &self,
        scratch: &mut Scratch,
        first: usize,
        most: (usize, usize),
        stop: Stop<'_>,
    ) -> Result<Range<usize>, Halt> {
        list(&mut scratch.groups, (self.probes(), first), most, &mut scratch.builder.probes, stop)
    }

    /// Copies the counts of some groups of the probes with a slab of lanes to their places. They are in `counts`
    /// from row `first` on.
    pub(super) fn store(
        &self,
        backend: Backend,
        (counts, first): (&Counts, usize),
        probes: &Range<usize>,
        lanes: impl Iterator<Item = usize>,
        table: &mut ShapeTable,
    ) -> Result<(), Halt> {
        let (width, lane_width) = (self.columns.probes.len(), self.columns.lanes.len());
        let place = |lane: usize| {
            table.place(self.rows.starts[lane / lane_width], self.columns.starts[lane % lane_width])
        };
        let places: Vec<usize> = lanes.map(place).collect();
        for row in probes.start / width..probes.end.div_ceil(width) {
            let (start, end) = (probes.start.max(row * width), probes.end.min((row + 1) * width));
            let (rows, offset) = (
                first + start - probes.start..first + end - probes.start,
                table.place(row, start - row * width),
            );
            table.store(backend, (counts, rows), &places, offset).map_err(Halt::Table)?;
        }
        Ok(())
    }
}

/// Lists a side's groups from `first` on, within limits on groups and on placements, and returns which it took.
pub(super) fn list(
    groups: &mut Groups,
    (side, first): (Side<'_>, usize),
    most: (usize, usize),
    placements: &mut Placements,
    stop: Stop<'_>,
) -> Result<Range<usize>, Halt> {
    let end = first + groups_at_once(groups, (side, first), most);
    placements.clear();
    for number in first..end {
        let group = side.group(groups, number);
        if stop() {
            return Err(Halt::Stopped);
        }
        // The first group is always taken, so that the join comes to an end.
        if number > first && placements.len() + group.len() > most.1 {
            return Ok(first..number);
        }
        placements.add(number - first, group);
    }
    Ok(first..end)
}

/// How many groups from `first` on should be taken together, so that all the stretches come out alike.
pub(super) fn groups_at_once(
    groups: &mut Groups,
    (side, first): (Side<'_>, usize),
    (most_groups, most_placements): (usize, usize),
) -> usize {
    let (left, fitting) = (side.len() - first, most_placements as f32 / (side.sample(groups).1 + 1.0));
    left.div_ceil(left.div_ceil((fitting as usize).clamp(1, most_groups)))
}
