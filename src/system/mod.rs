//! What the program needs of the machine and the terminal.

mod cpu;
mod files;
mod interrupt;
mod large_pages;
mod memory;
mod plain;
mod quoted;
mod sealed;

pub(crate) use cpu::{CACHE_LINE, for_each_cpu, prefetch};
pub(crate) use files::write_atomically;
pub(crate) use interrupt::{Interrupted, catch_interrupts, check_interrupt};
pub(crate) use large_pages::{LargePages, zeroed_in_large_pages};
pub(crate) use memory::Memory;
pub(crate) use plain::Plain;
pub(crate) use quoted::{Quoted, quoted_path};
pub(crate) use sealed::{Seal, SealError};
