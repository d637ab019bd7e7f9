//! What every engine is: a search that runs on fuel, and can be taken up again.
//!
//! Engines know nothing of observers, budgets or each other's turns. Those are all ways to hand out fuel.

use std::fmt::Debug;

use nqueens_board::Square;

/// Work, in units of roughly 100 ns: one node of the lane search on a small board.
pub(crate) type Fuel = i64;

/// The fuel between two questions to the observer.
pub(crate) const TURN: Fuel = 8192;

/// What a search may still spend, and what it has done.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Work {
    pub(crate) fuel: Fuel,
    /// The positions looked at, by any engine.
    pub(crate) nodes: u64,
}

impl Work {
    pub(crate) fn new(fuel: Fuel) -> Self {
        Self { fuel, nodes: 0 }
    }

    /// Gives a search a turn of a fixed length, and pays for it. What it finds then does not depend on this fuel.
    pub(crate) fn turn(&mut self, search: &mut dyn Search, length: Fuel) -> Status {
        let mut turn = Self::new(length);
        let status = search.advance(&mut turn);
        self.fuel -= length - turn.fuel;
        self.nodes += turn.nodes;
        status
    }
}

/// Why a search came back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    /// It stands on a solution that it has not reported before.
    Found,
    /// It has reported every solution.
    Exhausted,
    /// The fuel ran out.
    Paused,
}

pub(crate) trait Search: Debug + Send + Sync {
    /// Goes on from where it was. A step that has begun is finished, so the fuel can end below zero.
    fn advance(&mut self, work: &mut Work) -> Status;

    /// After [`Status::Found`], adds the queens that this search placed. One may come more than once.
    fn queens(&self, queens: &mut Vec<Square>);
}

/// Advances the search that a parent handed its position to, and drops it once it is exhausted.
/// `None` means that it is the parent's turn.
pub(crate) fn delegate(child: &mut Option<Box<dyn Search>>, work: &mut Work) -> Option<Status> {
    let status = child.as_mut()?.advance(work);
    if status == Status::Exhausted {
        *child = None;
        return None;
    }
    Some(status)
}
