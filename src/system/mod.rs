//! What the program needs of the machine and the terminal.

#[cfg(feature = "cli")]
mod atomic_write;
mod built_in_file;
mod checksummed_file;
mod cpu;
mod escaped;
#[cfg(feature = "cli")]
mod interrupt;
mod large_pages;
mod memory;
mod quoted;
#[cfg(feature = "cli")]
mod stderr;
#[cfg(feature = "cli")]
mod text_file;
mod undecoded;

#[cfg(feature = "cli")]
pub(crate) use atomic_write::{clear_abandoned_drafts, write_atomically};
pub use built_in_file::FILE_HOST;
pub(crate) use built_in_file::built_in_file;
pub(crate) use checksummed_file::{FileFormat, FormatError};
pub(crate) use cpu::{CACHE_LINE, for_each_cpu, for_each_wide_cpu, prefetch};
pub(crate) use escaped::Escaped;
#[cfg(feature = "cli")]
pub(crate) use interrupt::{Interrupted, catch_interrupts, check_interrupt};
pub(crate) use large_pages::LargePages;
#[cfg(feature = "cli")]
pub(crate) use large_pages::zeroed_in_large_pages;
pub(crate) use memory::Memory;
pub(crate) use quoted::{Quoted, quoted_path};
#[cfg(feature = "cli")]
pub(crate) use stderr::{say, warn};
#[cfg(feature = "cli")]
pub(crate) use text_file::{decode, decode_name, find_encoding, read_text, use_encoding};
pub(crate) use undecoded::{UNDECODED, Undecoded, check_decoded, marked_text};
