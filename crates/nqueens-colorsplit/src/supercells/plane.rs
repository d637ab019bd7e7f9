//! The memory of one digit of a table.

use std::ops::{Deref, DerefMut, RangeInclusive};

/// WebAssembly has no maps, and no pages to ask for.
#[cfg(target_family = "wasm")]
type Bytes = Vec<u8>;
#[cfg(not(target_family = "wasm"))]
type Bytes = memmap2::MmapMut;

#[cfg(target_family = "wasm")]
fn zeros(bytes: usize) -> Bytes {
    vec![0; bytes]
}

#[cfg(not(target_family = "wasm"))]
fn zeros(bytes: usize) -> Bytes {
    use std::alloc::{Layout, handle_alloc_error};

    let refused = |_| handle_alloc_error(Layout::array::<u8>(bytes).unwrap_or(Layout::new::<u8>()));
    let map = Bytes::map_anon(bytes).unwrap_or_else(refused);
    // Only a hint: small pages give the same counts.
    #[cfg(target_os = "linux")]
    map.advise(memmap2::Advice::HugePage).ok();
    map
}

/// Bytes that start as 0. A table is written and read 64 rows at a time, so they ask for huge pages.
#[derive(Debug, Default)]
pub(super) struct Plane {
    map: Option<Bytes>,
}

impl Plane {
    pub(super) fn free_unless(&mut self, lengths: RangeInclusive<usize>) {
        if !lengths.contains(&self.len()) {
            self.map = None;
        }
    }

    /// If it has to grow, it may take up to `room` so as to grow seldom. Only what is written takes memory.
    pub(super) fn make_room(&mut self, bytes: usize, room: usize) {
        if self.len() < bytes {
            self.map = Some(zeros(bytes.max(room.min(bytes.saturating_mul(2)))));
        }
    }
}

impl Deref for Plane {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        self.map.as_deref().unwrap_or_default()
    }
}

impl DerefMut for Plane {
    fn deref_mut(&mut self) -> &mut [u8] {
        self.map.as_deref_mut().unwrap_or_default()
    }
}
