//! Counting by another way, to check a unit of any plan.
//!
//! Every cell is joined where it stands, so nothing rests on a translation. The quarters of c are the probes and
//! those of a the lanes, no cell is ruled out beforehand, and each is multiplied and weighed by itself.

use super::count_table::{CountTables, Refusal};
use super::tile_lines::TileLines;
use crate::Stop;
use crate::geometry::Lines;
use crate::plan::{Tile, halves};
use crate::scratch::Scratch;

/// The most sets b, and the most d, that are joined at once.
const MAX_COLUMNS: usize = 256;

/// The sum of the cells of `lines`, each times its weight, with `room` for so many probes. `None` if it was stopped.
pub(crate) fn recount(
    (scratch, room): (&mut Scratch, usize),
    lines: &TileLines,
    weight: impl Fn([usize; 4]) -> u32,
    stop: Stop<'_>,
) -> Option<u128> {
    let all = |lines: &[Lines]| 0..lines.len();
    let mut tiles = vec![Tile { a: all(&lines.a), b: all(&lines.b), c: all(&lines.c), d: all(&lines.d) }];
    let (mut tables, mut sum): (CountTables, u128) = (CountTables::new(room), 0);
    while let Some(tile) = tiles.pop() {
        if tile.b.len().max(tile.d.len()) > MAX_COLUMNS {
            tiles.extend(tile.narrower());
            continue;
        }
        let exchanged = TileLines {
            a: lines.c[tile.c.clone()].to_vec(),
            b: lines.d[tile.d.clone()].to_vec(),
            c: lines.a.clone(),
            d: lines.b[tile.b.clone()].to_vec(),
        };
        match tables.prepare(scratch, &exchanged, |_| [tile.d.len(), tile.b.len()], stop) {
            Ok(()) => {
                for (a, &rows) in lines.a.iter().enumerate() {
                    tables.fill(scratch, rows, |_, _| 0, stop)?;
                    sum += weighed(&tables, &tile, |b, c, d| weight([a, b, c, d]));
                }
            }
            Err(Refusal::TooLarge) if tile.c.len() > 1 => {
                tiles.extend(halves(&tile.c, 1).map(|c| Tile { c, ..tile.clone() }));
            }
            Err(Refusal::TooLarge) => tiles.extend(tile.narrower()),
            Err(Refusal::Stopped) => return None,
        }
    }
    Some(sum)
}

fn weighed(tables: &CountTables, tile: &Tile, weight: impl Fn(usize, usize, usize) -> u32) -> u128 {
    let mut sum: u128 = 0;
    for (set, c) in tile.c.clone().enumerate() {
        for (i, b) in tile.b.clone().enumerate() {
            for (j, d) in tile.d.clone().enumerate() {
                sum += u128::from(weight(b, c, d)) * tables.product(set, j, i);
            }
        }
    }
    sum
}
