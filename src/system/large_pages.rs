//! Large pages of memory, for large arrays that are read at random.

pub(crate) fn zeroed_in_large_pages<T: bytemuck::Zeroable>(length: usize) -> Vec<T> {
    let mut zeros = bytemuck::zeroed_vec(length);
    prefer_large_pages(&mut zeros);
    zeros
}

/// Best done before the memory is first used. With small pages a hash table misses the TLB on nearly
/// every probe, and its first use costs a fault for each 4 KiB.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "madvise has no safe wrapper for memory that we already own")]
pub(crate) fn prefer_large_pages<T>(memory: &mut [T]) {
    let (page, start) = (rustix::param::page_size(), memory.as_mut_ptr().cast::<u8>());
    let skipped = start.addr().wrapping_neg() % page;
    let bytes = size_of_val(memory).saturating_sub(skipped) / page * page;
    // SAFETY: the range is whole pages of `memory`, and this advice changes none of its contents.
    let advised =
        unsafe { rustix::mm::madvise(start.wrapping_add(skipped).cast(), bytes, rustix::mm::Advice::LinuxHugepage) };
    if let Err(error) = advised {
        log::debug!("no large pages: {error}");
    }
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn prefer_large_pages<T>(_: &mut [T]) {}
