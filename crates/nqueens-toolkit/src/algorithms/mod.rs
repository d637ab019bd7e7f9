//! The entry of each algorithm: what it can do, its limits, its cost, and how to call its crate.

pub(crate) mod backtrack;
pub(crate) mod brute_force;
pub(crate) mod classroom;
pub(crate) mod color_split;
pub(crate) mod complete;
pub(crate) mod construct;
pub(crate) mod local;
