//! The checker's yes or no. It shares no code with any solver.
//!
//! Each queen sets the bit of her line, and n queens are on distinct lines exactly when n bits end up set.
//! The directions take a pass each, since one bitset at a time stays in the cache when three would not.

use crate::{Board, Observer, Unfinished, Unobserved};

/// A line's word is fetched this many rows before it is used.
const AHEAD: usize = 32;

/// Rows between two questions to the observer.
const BATCH: usize = 1 << 16;

/// A direction in which the queens of a [`Board`] can attack each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// `|`: along a column.
    Column,
    /// `/`: along a diagonal of equal row + column.
    Rising,
    /// `\`: along a diagonal of equal row − column.
    Falling,
}

impl Direction {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Column, Self::Rising, Self::Falling];
}

impl Board {
    /// Whether no two queens attack each other. Takes O(n) time and 2 bits a queen.
    ///
    /// ```
    /// assert!(nqueens_board::Board::from_columns(vec![1, 3, 0, 2])?.is_solution());
    /// # Ok::<(), nqueens_board::BoardError>(())
    /// ```
    pub fn is_solution(&self) -> bool {
        let mut lines: Vec<u32> = Vec::new();
        Direction::ALL.into_iter().all(|direction| {
            lines.clear();
            lines.reserve_exact(words(self, Direction::Rising));
            is_safe(self, direction, &mut lines, &Unobserved) == Ok(true)
        })
    }

    /// Whether no two queens attack each other in one direction. A solution is safe in all three.
    ///
    /// This is the checker for huge boards: the directions can run on threads of their own, the observer
    /// sees progress and can stop it, and a lack of memory (at most 2 bits a queen) is an error.
    ///
    /// ```
    /// use nqueens_board::{Board, Direction, Unobserved};
    ///
    /// let board = Board::from_columns(vec![0, 1, 2])?;
    /// let safe = Direction::ALL.map(|direction| board.is_safe_along(direction, Unobserved));
    /// assert_eq!(safe, [Ok(true), Ok(true), Ok(false)]);
    /// # Ok::<(), nqueens_board::BoardError>(())
    /// ```
    pub fn is_safe_along(&self, direction: Direction, observer: impl Observer) -> Result<bool, Unfinished> {
        let (mut lines, words) = (Vec::new(), words(self, direction));
        let bytes = 4 * (self.columns().len() as u64 + words as u64);
        lines.try_reserve_exact(words).or(Err(Unfinished::OutOfMemory { bytes }))?;
        is_safe(self, direction, &mut lines, &observer)
    }
}

fn words(board: &Board, direction: Direction) -> usize {
    board.columns().len().div_ceil(if direction == Direction::Column { 32 } else { 16 })
}

/// `lines` is empty, with room reserved.
fn is_safe(
    board: &Board,
    direction: Direction,
    lines: &mut Vec<u32>,
    observer: &impl Observer,
) -> Result<bool, Unfinished> {
    let n = board.columns().len();
    ask_for_huge_pages(lines);
    lines.resize(words(board, direction), 0);
    for first in (0..n).step_by(BATCH) {
        if observer.should_stop() {
            return Err(Unfinished::Stopped);
        }
        observer.progress(first as f64 / n as f64);
        let columns = &board.columns()[first..n.min(first + BATCH)];
        match direction {
            Direction::Column => mark(lines, columns, |_, column| column),
            Direction::Rising => mark(lines, columns, |index, column| first + index + column),
            Direction::Falling => mark(lines, columns, |index, column| n - 1 - first - index + column),
        }
    }
    Ok(lines.iter().map(|word| word.count_ones() as usize).sum::<usize>() == n)
}

/// Sets the bit of each queen's line, given her index in `columns` and her column.
fn mark(lines: &mut [u32], columns: &[u32], line_of: impl Fn(usize, usize) -> usize) {
    let set = |lines: &mut [u32], index: usize, column: u32| {
        let line = line_of(index, column as usize);
        lines[line / 32] |= 1 << (line % 32);
    };
    let later = columns.get(AHEAD..).unwrap_or_default();
    for (index, (&column, &later)) in columns.iter().zip(later).enumerate() {
        prefetch(lines, line_of(index, later as usize) / 32);
        set(lines, index, column);
    }
    for (index, &column) in columns.iter().enumerate().skip(later.len()) {
        set(lines, index, column);
    }
}

#[inline(always)]
#[allow(unsafe_code)]
fn prefetch(lines: &[u32], word: usize) {
    let _address = lines.as_ptr().wrapping_add(word);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, whatever the address, and every x86-64 processor has SSE.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn ask_for_huge_pages(lines: &mut Vec<u32>) {
    const HUGE_PAGE: usize = 2 << 20;
    let room = lines.spare_capacity_mut();
    let skip = room.as_ptr().align_offset(HUGE_PAGE);
    let pages = room.get_mut(skip..).unwrap_or_default();
    if size_of_val(pages) >= HUGE_PAGE {
        // SAFETY: the range is memory that the vector owns, and this advice leaves its contents alone.
        unsafe { libc::madvise(pages.as_mut_ptr().cast(), size_of_val(pages), libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages(_: &mut Vec<u32>) {}
