//! Grids that stand beside each other, with a wide space between them.

use crate::read::form::*;
use crate::read::row::Row;

pub(super) fn read(lines: &mut Input<'_>, _: &Known) -> Taken {
    let first = lines.peek(0)?;
    let (count, width) = shape(&first)?;
    let band: Vec<_> =
        (0..width).map_while(|at| lines.peek(at).filter(|line| at == 0 || line.gap == Gap::None)).collect();
    (band.len() == width && band.iter().all(|line| shape(line) == Some((count, width)))).then_some(())?;
    lines.skip(width);
    for grid in (0..count).rev() {
        let rows = band.iter().filter_map(|line| Some((line.number, parts(line).nth(grid)?.to_owned())));
        lines.retry_apart(&first, rows);
    }
    nothing()
}

fn parts(line: &Line) -> impl Iterator<Item = &str> {
    line.text.split("  ").map(str::trim).filter(|part| !part.is_empty())
}

/// How many rows stand in the line, and how wide each is.
fn shape(line: &Line) -> Option<(usize, usize)> {
    line.text.trim().contains("  ").then_some(())?;
    let width = |part| {
        Row::of(part).filter(|row| row.strays.is_empty() && row.marks.len() >= 4).map(|row| row.marks.len())
    };
    let widths: Vec<usize> = parts(line).map(width).collect::<Option<_>>()?;
    (widths.len() > 1 && widths.iter().all(|&width| width == widths[0])).then(|| (widths.len(), widths[0]))
}
