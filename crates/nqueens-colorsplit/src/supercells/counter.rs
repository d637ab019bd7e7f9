//! Counting a batch of units, a piece at a time: as large as its two tables and its lists leave room for.

use rand::{Rng, RngExt};

use super::batches::Batch;
use super::model::{Allowance, Model, is_sparse};
use super::product::multiply;
use super::shapes::Shapes;
use super::table::{PLANES, ShapeTable};
use super::team::Team;
use super::{dense, sparse};
use crate::cells::TileLines;
use crate::plan::{BraceletBand, Tile};

/// An estimate counts a piece whole if that should take no longer than this.
const SHORT_SECONDS: f64 = 0.1;

/// A leader's tables: white's and black's. Each method gives `None` if it was stopped.
#[derive(Debug, Default)]
pub(crate) struct SupercellCounter {
    pub(super) tables: [ShapeTable; 2],
}

/// A box of supercells that is counted at once.
struct Piece {
    tile: Tile,
    /// What each color should take.
    seconds: [f64; 2],
    list_bytes: usize,
}

impl TileLines {
    pub(crate) fn of_bracelets(band: &BraceletBand, tile: &Tile) -> Self {
        let a: Vec<_> = band.firsts(&tile.a).flat_map(|a| band.lead[a].iter().copied()).collect();
        let [c, d] = [&tile.c, &tile.d].map(|places| band.other[places.clone()].concat());
        Self::new(band.band.n, [&a, &band.lead[tile.b.clone()].concat(), &c, &d])
    }
}

/// The pieces of a batch that have anything to count.
fn pieces(team: &Team<'_>, band: &BraceletBand, batch: &Batch) -> Option<Vec<Piece>> {
    team.alone(|_| {
        let hull = batch.hull();
        let model = Model::new(band, &hull);
        let cut = model.best(&hull, [1; 4], Allowance { seconds: f64::INFINITY, ..team.allowance });
        let tiles = hull.cut(cut.lengths).filter_map(|tile| band.visited(&tile));
        let is_wanted = |tile: &Tile| {
            batch.units.iter().any(|unit| unit.1.common(tile).is_some())
                && !TileLines::of_bracelets(band, tile).is_barren(band.band.n)
        };
        let piece = |tile: Tile| {
            let mut bracelets = tile.ranges().map(|range| range.len() as f64);
            bracelets[0] = band.firsts(&tile.a).count() as f64;
            let prices = [0, 1].map(|color| model.price(color, bracelets, cut.bytes));
            Piece {
                tile,
                seconds: prices.map(|price| price.0),
                list_bytes: prices[0].1.max(prices[1].1) as usize,
            }
        };
        Some(tiles.filter(is_wanted).map(piece).collect())
    })
}

impl SupercellCounter {
    /// The weighted sum of each unit, in thirds. `done` is told of each share of the batch as it is counted.
    pub(crate) fn count(
        &mut self,
        team: &Team<'_>,
        (band, batch): (&BraceletBand, &Batch),
        done: &(dyn Fn(f64) + Sync),
    ) -> Option<Vec<u128>> {
        let (pieces, mut sums) = (pieces(team, band, batch)?, vec![0; batch.units.len()]);
        let seconds: f64 = pieces.iter().flat_map(|piece| piece.seconds).sum();
        for piece in &pieces {
            self.count_piece(team, (band, batch), piece, &mut sums, &|part| done(part / seconds))?;
        }
        done(if pieces.is_empty() { 1.0 } else { 0.0 });
        Some(sums)
    }

    /// `done` is told of the piece's modelled seconds as they pass.
    fn count_piece(
        &mut self,
        team: &Team<'_>,
        (band, batch): (&BraceletBand, &Batch),
        piece: &Piece,
        sums: &mut [u128],
        done: &(dyn Fn(f64) + Sync),
    ) -> Option<()> {
        let (shapes, bytes) = self.prepare(team, band, piece)?;
        for (color, table) in self.tables.iter_mut().enumerate() {
            let worth = piece.seconds[color] / shapes.counts(color) as f64;
            let done = |counts: f64| done(counts * worth);
            for (at, join) in shapes.joins(color).into_iter().enumerate().filter(|(_, join)| join.len() > 0) {
                let fill = if is_sparse(band.band, color) { sparse::fill } else { dense::fill };
                fill(team, (join, bytes), &mut table.region(at), &done)?;
            }
            table.finish();
        }
        let tables = self.tables.each_mut().map(ShapeTable::counts);
        let parts =
            batch.units.iter().enumerate().filter_map(|(at, unit)| Some((at, unit.1.common(&piece.tile)?)));
        let parts = parts
            .flat_map(|(at, part)| part.d.clone().map(move |d| (at, Tile { d: d..d + 1, ..part.clone() })));
        let products = team.each(parts, |tools, (at, part)| {
            let tools = (tools.scratch.backend, &mut tools.strips);
            Some((at, multiply(tools, (band, &shapes, tables), &part, team.stop)?))
        })?;
        products.into_iter().for_each(|(at, product)| sums[at] += product);
        Some(())
    }

    /// Makes a piece's tables ready, and gives its shapes and the bytes that its lists may take.
    fn prepare<'a>(
        &mut self,
        team: &Team<'_>,
        band: &'a BraceletBand,
        piece: &Piece,
    ) -> Option<(Shapes<'a>, usize)> {
        team.alone(|_| {
            let (shapes, allowed) = (Shapes::new(band, &piece.tile, team.stop)?, team.allowance.bytes);
            let counts = [0, 1].map(|color| shapes.counts(color));
            let needed = PLANES * (counts[0] + counts[1]);
            // Tables are kept from piece to piece while the lists can spare their surplus.
            let spare = allowed.saturating_sub(needed + 2 * piece.list_bytes) / (2 * PLANES);
            for (table, counts) in self.tables.iter_mut().zip(counts) {
                table.free_unless_it_suits(counts, counts + spare);
            }
            for (color, table) in self.tables.iter_mut().enumerate() {
                table.reset(shapes.joins(color), counts[color] + spare);
            }
            let lists = allowed.saturating_sub(needed + 2 * PLANES * spare).max(allowed / 8);
            Some((shapes, lists))
        })
    }

    /// An estimate of a batch's seconds, from doing a little of each step for one piece of it.
    pub(crate) fn time(
        &mut self,
        team: &Team<'_>,
        (band, batch): (&BraceletBand, &Batch),
        random: &mut impl Rng,
    ) -> Option<f64> {
        let (pieces, cutting) = team.timed(|| pieces(team, band, batch))?;
        let modelled = |piece: &Piece| piece.seconds[0] + piece.seconds[1];
        let Some(piece) = by_weight(pieces.iter(), |piece| modelled(piece), random) else {
            return Some(cutting);
        };
        let seconds = match modelled(piece) < SHORT_SECONDS {
            true => {
                let mut sums = vec![0; batch.units.len()];
                team.timed(|| self.count_piece(team, (band, batch), piece, &mut sums, &|_| ()))?.1
            }
            false => self.sample_piece(team, band, piece, random)?,
        };
        Some(cutting + seconds * pieces.iter().map(modelled).sum::<f64>() / modelled(piece))
    }

    fn sample_piece(
        &mut self,
        team: &Team<'_>,
        band: &BraceletBand,
        piece: &Piece,
        random: &mut impl Rng,
    ) -> Option<f64> {
        let ((shapes, bytes), mut seconds) = team.timed(|| self.prepare(team, band, piece))?;
        for (color, table) in self.tables.iter_mut().enumerate() {
            let joins = shapes.joins(color).into_iter().enumerate();
            let (at, join) = by_weight(joins, |(_, join)| join.len() as f64, random)?;
            let each = match is_sparse(band.band, color) {
                true => sparse::time(team, (join, bytes), &mut table.region(at), random)?,
                false => dense::time(team, (join, bytes), random)?,
            };
            seconds += each * shapes.counts(color) as f64;
            table.finish();
        }
        // The tables hold digits of any earlier counts, which take as long to multiply.
        let (tile, tables) = (&piece.tile, self.tables.each_mut().map(ShapeTable::counts));
        let last = |end: usize, most: usize, start: usize| end.saturating_sub(most).max(start)..end;
        let (b, d) = (last(tile.b.end, 32, tile.b.start), last(tile.d.end, 1, 0));
        let part = Tile { a: last(tile.a.end, 1, 0), b, c: last(tile.c.end, 1, 0), d };
        let multiply = || {
            team.alone(|tools| {
                multiply(
                    (tools.scratch.backend, &mut tools.strips),
                    (band, &shapes, tables),
                    &part,
                    team.stop,
                )
            })
        };
        // The first time may have to get the memory, which a count does only once.
        multiply()?;
        Some(seconds + team.timed(multiply)?.1 * band.cells(tile) as f64 / band.cells(&part) as f64)
    }
}

/// One of some items, with a chance in proportion to its weight.
fn by_weight<T>(
    items: impl Iterator<Item = T> + Clone,
    weight: impl Fn(&T) -> f64,
    random: &mut impl Rng,
) -> Option<T> {
    let mut left = random.random::<f64>() * items.clone().map(|item| weight(&item)).sum::<f64>();
    let reached = items.filter(|item| weight(item) > 0.0).take_while(|item| {
        let is_reached = left >= 0.0;
        left -= weight(item);
        is_reached
    });
    reached.last()
}
