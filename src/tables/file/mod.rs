//! The file of one table, as `docs/tables.md` describes it: a header, then a body in pages with checksums.

mod code;
mod header;
mod pages;
mod read;
mod write;

pub(super) use header::Header;
pub(super) use read::TableFile;
pub(super) use write::write_table;

/// Entries are compressed in chunks of this many, and a probe decodes at most one.
const CHUNK: usize = 256;
