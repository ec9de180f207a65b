//! The file of one table, as `docs/tables.md` describes it: a header, then a body in pages with checksums.

pub(super) mod header;
pub(super) mod huffman;
pub(super) mod pages;
pub(super) mod ranking;
pub(super) mod read;

pub(super) use header::Header;
pub(super) use read::TableFile;

/// Entries are compressed in chunks of this many, and a probe decodes at most one.
pub(super) const CHUNK: usize = 256;
/// The same for the records of a table with bars. The longest that so few can be still fit in a page.
pub(super) const BARRED_CHUNK: usize = 8;
