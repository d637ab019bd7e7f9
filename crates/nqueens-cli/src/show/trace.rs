//! A step as a line of text.

use nqueens_formats::pair_name;
use nqueens_toolkit::steps::{Action, MAX_DETAILED, Moment, View};

pub(super) fn text(moment: Moment<'_>, one_based: bool) -> String {
    let (Moment { view, number, action, board }, name) = (moment, |square| pair_name(square, one_based));
    let mut line = format!("{number:>5}  {}", action.describe(name));
    let pairs = format!("attacking pairs: {}", board.attacking_pairs());
    if action == Action::Restart {
        return line;
    } else if action.row_in_play().is_none() {
        let columns = board.columns().iter().flatten().map(|column| column + u32::from(one_based));
        line += &format!(" {:?}", columns.collect::<Vec<_>>());
    }
    // A longer row would not fit a line.
    if board.size() > MAX_DETAILED {
        return if matches!(view, View::Conflicts | View::Strikes) {
            line
        } else {
            format!("{line}  {pairs}")
        };
    }
    let details = match view {
        View::Conflicts => {
            let squares = action.row_in_play().into_iter().flat_map(|row| board.row(row));
            let marks = squares.zip(moment.conflicts()).map(|(square, conflicts)| {
                if board.is_forbidden(square) { "#".to_owned() } else { conflicts.to_string() }
            });
            format!("conflicts in the row: {}   {pairs}", spaced(marks))
        }
        View::Strikes if matches!(action, Action::Remove(_)) => return line,
        View::Strikes => {
            let struck = moment.struck();
            format!(
                "strikes out {}",
                if struck.is_empty() { "nothing".to_owned() } else { spaced(struck.into_iter().map(name)) }
            )
        }
        View::Moves if board.attacking_pairs() > 0 => {
            let cell = |pairs: Option<u64>| {
                format!("{:>3}", pairs.map_or("Q".to_owned(), |pairs| pairs.to_string()))
            };
            let rows = moment
                .attacks_after()
                .into_iter()
                .map(|row| format!("\n{:7}{}", "", spaced(row.into_iter().map(cell))));
            format!("{pairs}, and after each move:{}", rows.collect::<String>())
        }
        _ => pairs,
    };
    let width = if view == View::Strikes { 19 } else { 28 } + if board.size().get() < 10 { 0 } else { 4 };
    format!("{line:width$}  {details}")
}

fn spaced(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}
