//! The registry, as far as the page shows it.

use nqueens_toolkit::steps::View;
use nqueens_toolkit::{Algorithm, Setting, Task};
use serde::Serialize;

#[derive(Serialize)]
pub(crate) struct Watchable {
    name: Algorithm,
    summary: &'static str,
    view: &'static str,
    grows_a_tree: bool,
    is_random: bool,
    takes_puzzle: bool,
    takes_start: bool,
    /// Those that a user can type.
    settings: Vec<Field>,
}

#[derive(Serialize)]
struct Field {
    name: &'static str,
    help: &'static str,
    is_switch: bool,
}

pub(crate) fn watchable() -> Vec<Watchable> {
    Algorithm::ALL.iter().copied().filter(|algorithm| algorithm.shows_steps()).map(describe).collect()
}

fn describe(algorithm: Algorithm) -> Watchable {
    let settings = algorithm.settings().iter().filter(|&&it| it != Setting::Start && it.serves(Task::Solve));
    let field =
        |it: &Setting| Field { name: it.name(), help: it.help(), is_switch: it.placeholder().is_empty() };
    Watchable {
        name: algorithm,
        summary: algorithm.summary(),
        view: match View::of(algorithm) {
            View::Candidates => "candidates",
            View::Conflicts => "conflicts",
            View::Strikes => "strikes",
            View::Moves => "moves",
            View::Tries => "tries",
            View::Generations => "generations",
        },
        grows_a_tree: algorithm.grows_a_tree(),
        is_random: algorithm.is_random(),
        takes_puzzle: algorithm.takes_puzzle(Task::Solve),
        takes_start: algorithm.takes(Setting::Start),
        settings: settings.map(field).collect(),
    }
}
