//! The closed form.

use nqueens_board::ClosedForm;

use crate::entry::{Entry, SharedObserver, Traits};

pub(crate) fn entry<'o, O: SharedObserver + 'o>() -> Entry<'o, O> {
    Entry::new(Traits { search_share: 0.6, ..Traits::PLAIN })
        .solves(|job| ClosedForm::new().observer(job.observer).solve(job.problem.size()).into())
}
