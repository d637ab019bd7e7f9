//! The closed form.

use nqueens_board::ClosedForm;

use crate::entry::{Entry, Facts, Shared};

pub(crate) fn entry<'o, O: Shared + 'o>() -> Entry<'o, O> {
    Entry::new(Facts { search_share: 0.6, ..Facts::PLAIN })
        .solves(|job| ClosedForm::new().observer(job.observer).solve(job.problem.size()).into())
}
