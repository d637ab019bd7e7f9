//! The closed form.

use crate::entry::{Entry, Facts, Shared};

pub(crate) fn entry<'o, O: Shared + 'o>() -> Entry<'o, O> {
    Entry::new(Facts { search_share: 0.6, ..Facts::PLAIN })
        .solves(|job| nqueens_board::construct_observed(job.problem.size(), job.observer).into())
}
