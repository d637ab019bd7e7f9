//! The forms in which a board, a puzzle or a record is written.
//!
//! A form looks at the lines ahead. It takes one block of them whole, or declines and takes nothing. It keeps no
//! state, and imports no other form. To add one, write its file and put its name in the table.

use super::form::{Input, Known, Taken};

mod absent;
mod axes;
mod column;
mod damaged;
mod fen;
mod flat;
mod frame;
mod grid;
mod json;
mod label;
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

/// The forms, in the order in which they are tried.
pub(super) const FORMS: &[fn(&mut Input<'_>, &Known) -> Taken] = &[
    minizinc::read,
    json::read,
    sat::read,
    xcsp::read,
    smt::read,
    parameters::read,
    axes::read,
    oddities::read,
    label::read,
    side_by_side::read,
    flat::read,
    grid::read,
    frame::read,
    vector::read,
    variables::read,
    fen::read,
    pairs::read,
    names::read,
    column::read,
    nested::read,
    list::read,
    absent::read,
    damaged::read,
    prose::read,
];
