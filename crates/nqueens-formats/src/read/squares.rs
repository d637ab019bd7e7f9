//! Where a board ends that is given square by square.

use super::draft::range;
use super::error::{MAX_QUEENS, Result, malformed};
use super::known::Known;
use super::lines::{Input, Line};
use super::words::inside;

/// Takes lines for as long as `read` finds squares of the same board in them, two numbers to a square.
///
/// Brackets around them all end the board. Without those, an empty line ends it, and so does the end of a line with
/// several squares, but only once there are as many queens as rows: people wrap long lines.
pub(super) fn gather(
    lines: &mut Input<'_>,
    known: &Known,
    mut read: impl FnMut(&Line) -> Option<Vec<u32>>,
) -> Option<Result<Vec<u32>>> {
    let (mut line, mut all) = lines.take_with(|line| Some((line.clone(), read(line)?)))?;
    // `n = 8: b4 d5` is whole as it stands, with however few queens.
    if all.len() > 2 && inside(&line.text).is_some() || known.stated.is_some_and(|(_, at)| at == line.number)
    {
        return Some(Ok(all));
    }
    let ((mut least, mut most), mut on_line, mut crossed) = (range(&all), all.len() / 2, None);
    let rows = |least: u32, most: u32| most as usize + usize::from(least == 0);
    loop {
        let ends_line = on_line > 1 && !line.text.trim_end().ends_with(',');
        let may_end = lines.skip_gap() || ends_line;
        let (count, stated) = (all.len() / 2, known.stated.map_or(0, |(n, _)| n as usize));
        let is_whole = count >= rows(least, most).max(stated) && (on_line > 1 || count >= 4);
        // `a1` over `a1` is the board of n = 1 twice.
        let is_repeated = all == [1, 1] && lines.peek(0).is_some_and(|next| next.text == line.text);
        if is_repeated || may_end && (is_whole || most > MAX_QUEENS || known.size() == Some(count)) {
            break;
        }
        let Some((next, more)) = lines.take_with(|next| Some((next.clone(), read(next)?))) else { break };
        crossed = crossed.or(may_end.then_some(next.number));
        (least, most) = range(&[least, most, range(&more).0, range(&more).1]);
        (on_line, line) = (more.len() / 2, next);
        all.extend(more);
    }
    Some(match crossed.filter(|_| all.len() / 2 > rows(least, most)) {
        Some(line) => Err(malformed(
            line,
            "this line may go on with the board above it, or start another. Put each board in brackets",
        )),
        None => Ok(all),
    })
}
