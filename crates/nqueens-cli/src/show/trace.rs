//! A step as text, or as a line of JSON.

use nqueens_board::Square;
use nqueens_formats::pair_name;
use serde_json::{Value, json};

use super::view::{Action, Event, View};
use crate::chessboard::MAX_GRID;

pub(super) fn text(event: Event<'_>, one_based: bool) -> String {
    let (Event { view, number, action, board }, name) = (event, |square| pair_name(square, one_based));
    let mut line = format!("{number:>5}  {}", action.describe(name));
    let pairs = format!("attacking pairs: {}", board.attacking_pairs);
    if action == Action::Restart {
        return line;
    } else if action.row_in_play().is_none() {
        let columns = board.columns().iter().flatten().map(|column| column + u32::from(one_based));
        line += &format!(" {:?}", columns.collect::<Vec<_>>());
    }
    // A longer row would not fit a line.
    if board.size > MAX_GRID {
        return if matches!(view, View::Conflicts | View::Strikes) {
            line
        } else {
            format!("{line}  {pairs}")
        };
    }
    let details = match view {
        View::Conflicts => format!("conflicts in the row: {}   {pairs}", spaced(conflicts(event))),
        View::Strikes if matches!(action, Action::Remove(_)) => return line,
        View::Strikes => {
            let struck = struck(event);
            format!(
                "strikes out {}",
                if struck.is_empty() { "nothing".to_owned() } else { spaced(struck.into_iter().map(name)) }
            )
        }
        View::Moves if board.attacking_pairs > 0 => {
            let cell = |pairs: Option<u64>| {
                format!("{:>3}", pairs.map_or("Q".to_owned(), |pairs| pairs.to_string()))
            };
            let rows = attacks_after(event)
                .into_iter()
                .map(|row| format!("\n{:7}{}", "", spaced(row.into_iter().map(cell))));
            format!("{pairs}, and after each move:{}", rows.collect::<String>())
        }
        _ => pairs,
    };
    let width = if view == View::Strikes { 19 } else { 28 } + if board.size.get() < 10 { 0 } else { 4 };
    format!("{line:width$}  {details}")
}

pub(super) fn json(event: Event<'_>, one_based: bool) -> String {
    let (Event { view, number, action, board }, base) = (event, u32::from(one_based));
    let pair = |square: Square| [square.row.get() + base, square.column.get() + base];
    let ((from, to), small) = (action.squares(), board.size <= MAX_GRID);
    let mut object = json!({
        "step": number, "action": action.name(), "from": from.map(pair), "to": to.map(pair),
        "attacking_pairs": board.attacking_pairs,
    });
    if small || action.row_in_play().is_none() {
        object["columns"] = board.columns().iter().map(|column| column.map(|column| column + base)).collect();
    }
    match view {
        View::Conflicts if small => object["conflicts"] = conflicts(event).into(),
        View::Strikes => {
            object["struck"] = struck(event).into_iter().map(|square| json!(pair(square))).collect::<Value>()
        }
        View::Moves if small => object["attacks_after"] = attacks_after(event).into(),
        _ => {}
    }
    object.to_string()
}

fn conflicts(Event { action, board, .. }: Event<'_>) -> Vec<u64> {
    action
        .row_in_play()
        .into_iter()
        .flat_map(|row| board.row(row))
        .map(|square| board.conflicts(square))
        .collect()
}

fn struck(Event { action, board, .. }: Event<'_>) -> Vec<Square> {
    let Action::Place(queen) = action else { return Vec::new() };
    board.squares().filter(|&square| board.is_struck_by(square, queen)).collect()
}

fn attacks_after(Event { board, .. }: Event<'_>) -> Vec<Vec<Option<u64>>> {
    board.size.rows().map(|row| board.row(row).map(|square| board.attacks_after(square)).collect()).collect()
}

fn spaced(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}
