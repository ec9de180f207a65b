//! Large arrays that are read at random.

/// A vector of zeros in large pages where the system has them, which spares most misses of the address cache.
pub(crate) fn zeroed_in_large_pages<T: bytemuck::Zeroable>(length: usize) -> Vec<T> {
    let zeros: Vec<T> = bytemuck::zeroed_vec(length);
    #[cfg(target_os = "linux")]
    {
        let skipped = zeros.as_ptr().cast::<u8>().align_offset(rustix::param::page_size());
        if let Some(bytes) = size_of_val(zeros.as_slice()).checked_sub(skipped) {
            let start = zeros.as_ptr().wrapping_byte_add(skipped).cast_mut().cast();
            // SAFETY: the range lies in the vector, and this advice changes no contents. A refusal only costs speed.
            #[expect(unsafe_code)]
            let _ = unsafe { rustix::mm::madvise(start, bytes, rustix::mm::Advice::LinuxHugepage) };
        }
    }
    zeros
}
