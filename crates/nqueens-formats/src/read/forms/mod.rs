//! The forms in which a board, a puzzle or a record is written.
//!
//! A form looks at the lines ahead. It takes one block of them whole, or declines and takes nothing. It keeps no
//! state, and imports no other form. To add one, write its file and put its name in the table.

use super::known::Known;
use super::lines::Input;
use super::piece::Taken;

macro_rules! forms {
    ($($form:ident),* $(,)?) => {
        /// The forms, in the order in which they are tried.
        pub(super) const FORMS: &[fn(&mut Input<'_>, &Known) -> Taken] = &[$($form::read),*];
    };
}

mod absent;
mod axes;
mod column;
mod damaged;
mod fen;
mod flat;
mod frame;
mod grid;
mod json;
mod list;
mod minizinc;
mod names;
mod nested;
mod oddities;
mod pairs;
mod parameters;
mod prose;
mod sat;
mod side_by_side;
mod smt;
mod variables;
mod vector;
mod xcsp;

forms![
    minizinc,
    json,
    sat,
    xcsp,
    smt,
    parameters,
    oddities,
    side_by_side,
    flat,
    grid,
    frame,
    vector,
    axes,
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
];
