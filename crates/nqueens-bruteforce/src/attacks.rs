//! The tests that candidates are put to: pair by pair, up to the first pair that fails.

use nqueens_board::{Observer, Operation, Square};

use crate::watch::Watch;

/// Whether no two queens of a board share a column or a diagonal.
#[inline]
pub(crate) fn no_attack<O: Observer>(columns: &[u32], watch: &Watch<O>) -> bool {
    no_pair(columns, watch, |upper, lower, gap| {
        watch.test(upper == lower) || watch.test(upper.abs_diff(lower) == gap)
    })
}

#[inline]
pub(crate) fn no_shared_column<O: Observer>(columns: &[u32], watch: &Watch<O>) -> bool {
    no_pair(columns, watch, |upper, lower, _| watch.test(upper == lower))
}

#[inline]
pub(crate) fn no_shared_diagonal<O: Observer>(columns: &[u32], watch: &Watch<O>) -> bool {
    no_pair(columns, watch, |upper, lower, gap| watch.test(upper.abs_diff(lower) == gap))
}

/// Whether no two queens, anywhere on the board, attack each other.
#[inline]
pub(crate) fn at_peace<O: Observer>(queens: &[Square], watch: &Watch<O>) -> bool {
    no_pair(queens, watch, |one, other, _| watch.test(one.attacks(other)))
}

/// `clash` gets two entries, and how far apart they stand in the list.
#[inline(always)]
fn no_pair<T: Copy, O: Observer>(entries: &[T], watch: &Watch<O>, clash: impl Fn(T, T, u32) -> bool) -> bool {
    watch.note(Operation::MethodCall);
    let mut first = 0;
    while watch.again(first < entries.len()) {
        let mut second = first + 1;
        while watch.again(second < entries.len()) {
            note_pair(watch);
            if clash(entries[first], entries[second], (second - first) as u32) {
                return false;
            }
            second += 1;
        }
        first += 1;
    }
    true
}

/// The test of one pair is a call that reads two queens.
#[inline(always)]
pub(crate) fn note_pair<O: Observer>(watch: &Watch<O>) {
    watch.note(Operation::MethodCall);
    watch.note(Operation::SquareRead);
    watch.note(Operation::SquareRead);
}
