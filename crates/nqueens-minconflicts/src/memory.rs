//! Memory that may be refused, and hints that make it faster. No hint changes a result.

use nqueens_board::Unfinished;

/// The memory could not be had.
pub(crate) struct Refused;

impl Refused {
    /// `bytes` is all that the search needs, not only the part that was refused.
    pub(crate) fn of(bytes: u64) -> impl FnOnce(Self) -> Unfinished {
        move |Self| Unfinished::OutOfMemory { bytes }
    }
}

/// An empty vector with room for that many items.
pub(crate) fn reserve<T>(capacity: usize) -> Result<Vec<T>, Refused> {
    let mut items: Vec<T> = Vec::new();
    items.try_reserve_exact(capacity).or(Err(Refused))?;
    ask_for_huge_pages(&items);
    Ok(items)
}

/// With small pages, nearly every probe of a large board would also miss the TLB.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn ask_for_huge_pages<T>(items: &Vec<T>) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = items.as_ptr().cast::<u8>();
    let skip = start.align_offset(HUGE_PAGE);
    let length = (items.capacity() * size_of::<T>()).saturating_sub(skip) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies inside the vector's allocation, and this advice leaves its contents alone.
        unsafe { libc::madvise(start.wrapping_add(skip).cast_mut().cast(), length, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages<T>(_: &[T]) {}

/// Starts loading an item into the cache. The index may be out of bounds.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let _address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, whatever the address, and every x86-64 processor has SSE.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}
