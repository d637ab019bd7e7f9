//! No test can count a large board whole, so these compare its pieces with a naive twin.

mod cells;
mod cover;
mod naive;
mod overflow;

fn never() -> bool {
    false
}
