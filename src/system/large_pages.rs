//! Large pages of memory, for large arrays that are read at random.

use std::ops::{Deref, DerefMut};

use super::CACHE_LINE;

const LARGE_PAGE: usize = 2 << 20;

/// An array that fills whole large pages if it is half of one or more, and else starts on a cache line's edge.
/// Asking the allocator for the alignment would make it touch every page.
pub(crate) struct LargePages<T> {
    room: Box<[T]>,
    used: std::ops::Range<usize>,
}

impl<T: bytemuck::Zeroable> LargePages<T> {
    /// `None` if the memory cannot be had.
    pub fn zeroed(length: usize) -> Option<Self> {
        let unit = if length >= LARGE_PAGE / 2 / size_of::<T>() { LARGE_PAGE } else { CACHE_LINE };
        let (in_unit, rounded) = (unit / size_of::<T>(), length.checked_next_multiple_of(unit / size_of::<T>())?);
        let mut room: Box<[T]> = bytemuck::try_zeroed_slice_box(rounded.checked_add(in_unit)?).ok()?;
        let first = room.as_ptr().addr().wrapping_neg() % unit / size_of::<T>();
        if unit == LARGE_PAGE {
            prefer_large_pages(&mut room[first..first + rounded]);
        }
        Some(Self { room, used: first..first + length })
    }
}

impl<T> Deref for LargePages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.room[self.used.clone()]
    }
}

impl<T> DerefMut for LargePages<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.room[self.used.clone()]
    }
}

#[cfg(feature = "cli")]
pub(crate) fn zeroed_in_large_pages<T: bytemuck::Zeroable>(length: usize) -> Vec<T> {
    let mut zeros = bytemuck::zeroed_vec(length);
    prefer_large_pages(&mut zeros);
    zeros
}

/// Best done before the memory is first used. With small pages a hash table misses the TLB on nearly
/// every probe, and its first use costs a fault for each 4 KiB.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "madvise has no safe wrapper for memory that we already own")]
fn prefer_large_pages<T>(memory: &mut [T]) {
    use std::ffi::{c_int, c_void};

    const MADV_HUGEPAGE: c_int = 14;
    // Declared here so that the core needs no dependency for this one call.
    unsafe extern "C" {
        fn madvise(start: *mut c_void, bytes: usize, advice: c_int) -> c_int;
    }
    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.addr().wrapping_neg() % LARGE_PAGE;
    let bytes = size_of_val(memory).saturating_sub(skipped) / LARGE_PAGE * LARGE_PAGE;
    // SAFETY: the range is whole pages of `memory`, and this advice changes none of its contents. If it is refused,
    // the pages stay small.
    unsafe { madvise(start.wrapping_add(skipped).cast(), bytes, MADV_HUGEPAGE) };
}

#[cfg(not(target_os = "linux"))]
fn prefer_large_pages<T>(_: &mut [T]) {}
