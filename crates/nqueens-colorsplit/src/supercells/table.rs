//! One color's count for each shape of rows with each shape of columns.
//!
//! Each of the four joins has a region, and in it each lane has a strip, with a count for each group of the probes. So
//! threads that have different lanes write to different strips.

use std::ops::Range;
use std::sync::Mutex;

use super::join::Join;
use super::plane::Plane;
use super::shapes::Shape;
use super::team::{Team, lock};
use crate::kernel::{Backend, Counts, DIGIT_BITS, LANES};

/// Counts are kept in digits to base 128. The lowest two have a plane of bytes each, and few counts have more.
pub(super) const PLANES: usize = 2;

/// The places of the counts that have more digits, each with what those are worth.
type Carries = Mutex<Vec<(usize, u64)>>;

#[derive(Debug, Default)]
pub(super) struct ShapeTable {
    planes: [Plane; PLANES],
    carries: Carries,
    joins: [JoinPlace; 4],
}

/// Where a join's region lies.
#[derive(Clone, Debug, Default)]
struct JoinPlace {
    places: Range<usize>,
    /// The groups of the probes, and the sets of columns of each side.
    width: usize,
    probe_columns: usize,
    lane_columns: usize,
}

impl ShapeTable {
    /// Frees its memory, unless that suits so many counts.
    pub(super) fn free_unless_it_suits(&mut self, counts: usize, most: usize) {
        self.planes.iter_mut().for_each(|plane| plane.free_unless(counts + LANES..=most));
    }

    /// Every count must then be stored.
    pub(super) fn reset(&mut self, joins: [Join<'_>; 4], room: usize) {
        let mut end = 0;
        self.joins = joins.map(|join| {
            end += join.len();
            let (probe_columns, lane_columns) = (join.probes.columns.len(), join.lanes.columns.len());
            JoinPlace { places: end - join.len()..end, width: join.probes.len(), probe_columns, lane_columns }
        });
        // Reads may pass the end by a vector.
        self.planes.iter_mut().for_each(|plane| plane.make_room(end + LANES, room));
        self.carries = Carries::default();
    }

    pub(super) fn region(&mut self, join: usize) -> Region<'_> {
        let JoinPlace { places, width, .. } = self.joins[join].clone();
        let digits = self.planes.each_mut().map(|plane| &mut plane[places.clone()]);
        Region { all: Strip { start: places.start, digits, carries: &self.carries }, width }
    }

    /// Puts the carries in order, one for each place. All counts have been stored.
    pub(super) fn finish(&mut self) {
        let mut carries = lock(&self.carries);
        carries.sort_unstable();
        carries.dedup_by(|next, kept| {
            let is_same = next.0 == kept.0;
            kept.1 += if is_same { next.1 } else { 0 };
            is_same
        });
    }

    /// The finished table, for any number of threads to read.
    pub(super) fn counts(&mut self) -> Table<'_> {
        let carries = self.carries.get_mut().unwrap_or_else(std::sync::PoisonError::into_inner);
        Table { planes: self.planes.each_ref().map(|plane| &plane[..]), carries, joins: &self.joins }
    }
}

/// A table that is only read.
#[derive(Clone, Copy, Debug)]
pub(super) struct Table<'a> {
    pub(super) planes: [&'a [u8]; PLANES],
    carries: &'a [(usize, u64)],
    joins: &'a [JoinPlace; 4],
}

impl Table<'_> {
    /// The place of a count. Those of the next sets of the probes' columns follow it.
    #[inline]
    pub(super) fn place(&self, row: Shape, column: Shape) -> usize {
        let join = &self.joins[2 * row.part + column.part];
        let lane = row.lane * join.lane_columns + column.lane;
        join.places.start + lane * join.width + row.probe * join.probe_columns + column.probe
    }

    /// The counts among some places that have more digits than the planes, each with what those are worth.
    #[inline]
    pub(super) fn carries(&self, places: Range<usize>) -> impl Iterator<Item = (usize, u64)> {
        let first = self.carries.partition_point(|carry| carry.0 < places.start);
        self.carries[first..].iter().copied().take_while(move |carry| carry.0 < places.end)
    }

    #[cfg(test)]
    pub(super) fn get(&self, place: usize) -> u64 {
        let high = self.carries(place..place + 1).map(|carry| carry.1).sum();
        self.planes.iter().rev().fold(high, |count, plane| count << DIGIT_BITS | u64::from(plane[place]))
    }
}

/// The counts of one join.
#[derive(Debug)]
pub(super) struct Region<'a> {
    all: Strip<'a>,
    width: usize,
}

impl Region<'_> {
    /// The counts of each lane.
    pub(super) fn width(&self) -> usize {
        self.width
    }

    pub(super) fn strips(&mut self, lanes: Range<usize>) -> impl Iterator<Item = Strip<'_>> {
        self.stripes(lanes, 1)
    }

    /// The strips of some lanes, so many at a time.
    pub(super) fn stripes(&mut self, lanes: Range<usize>, each: usize) -> impl Iterator<Item = Strip<'_>> {
        let (places, length) = (lanes.start * self.width..lanes.end * self.width, each * self.width);
        let (start, carries) = (self.all.start + places.start, self.all.carries);
        let [low, high] = self.all.digits.each_mut().map(|digits| digits[places.clone()].chunks_mut(length));
        let starts = (start..).step_by(length);
        low.zip(high).zip(starts).map(move |(digits, start)| Strip { start, digits: digits.into(), carries })
    }

    /// Sets every count to 0.
    pub(super) fn clear(&mut self, team: &Team<'_>) -> Option<()> {
        let chunks = self.all.digits.iter_mut().flat_map(|digits| digits.chunks_mut(4 << 20));
        team.each(chunks, |_, chunk| {
            chunk.fill(0);
            Some(())
        })
        .map(drop)
    }
}

/// Some consecutive counts.
#[derive(Debug)]
pub(super) struct Strip<'a> {
    start: usize,
    digits: [&'a mut [u8]; PLANES],
    carries: &'a Carries,
}

impl Strip<'_> {
    /// Copies each lane of a slab's counts to these places of its strip.
    pub(super) fn store(
        backend: Backend,
        counts: &Counts,
        places: &Range<usize>,
        mut strips: Vec<&mut Self>,
    ) {
        let mut digits = counts.digits();
        for plane in 0..PLANES {
            let mut to: Vec<&mut [u8]> =
                strips.iter_mut().map(|it| &mut it.digits[plane][places.clone()]).collect();
            match digits.next() {
                Some(digits) => backend.scatter(digits, &mut to),
                None => to.into_iter().for_each(|to| to.fill(0)),
            }
        }
        for (digit, rows) in digits.enumerate() {
            for (place, row) in places.clone().zip(rows).filter(|(_, row)| row.0 != [0; LANES]) {
                for (strip, &value) in strips.iter().zip(&row.0).filter(|&(_, &value)| value > 0) {
                    lock(strip.carries).push((strip.start + place, u64::from(value) << (DIGIT_BITS * digit)));
                }
            }
        }
    }

    /// Adds 1 at each of some places.
    #[inline]
    pub(super) fn add_ones(&mut self, places: impl Iterator<Item = usize>) {
        let [low, high] = &mut self.digits;
        // In order, memory comes far faster than at random. A processor may drop so many prefetches, so it is read.
        std::hint::black_box(low.iter().step_by(LANES).fold(0, |any, count| any | count));
        let wraps = |digit: &mut u8| {
            *digit = (*digit + 1) % (1 << DIGIT_BITS);
            *digit == 0
        };
        for place in places {
            if wraps(&mut low[place]) && wraps(&mut high[place]) {
                lock(self.carries).push((self.start + place, 1));
            }
        }
    }
}
