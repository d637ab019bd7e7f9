//! The forms in which a board, a puzzle or a record is written.
//!
//! A form looks at the lines ahead. It takes one block of them whole, or declines and takes nothing. It keeps no
//! state, and imports no other form. To add one, write its file and put its name in the table.

use super::form::{Input, Known, Taken};

macro_rules! forms {
    ($($form:ident,)*) => {
        $(mod $form;)*

        /// The forms, in the order in which they are tried.
        pub(super) const FORMS: &[fn(&mut Input<'_>, &Known) -> Taken] = &[$($form::read),*];
    };
}

forms! {
    plain_list,
    minizinc,
    json,
    sat,
    xcsp,
    smt,
    statistics,
    parameters,
    axes,
    oddities,
    label,
    side_by_side,
    flat,
    grid,
    frame,
    vector,
    variables,
    fen,
    pairs,
    names,
    column,
    nested,
    list,
    absent,
    damaged,
    prose,
}
