//! What the program needs of the machine and the terminal.

mod cpu;
mod memory;
mod quoted;

pub(crate) use cpu::for_each_cpu;
pub(crate) use memory::total_memory;
pub(crate) use quoted::Quoted;
