//! The file of one table: a header, then a body in pages with checksums. `docs/formats.md` gives the outline.
//!
//! Entries are compressed as *tokens*. The token `16 × entry + run` stands for `run` copies of the header's commonest
//! entry, at most 15, and then its own entry. A table with bars has the tokens of [`ranking`] instead.
//!
//! | The body, in order | What it holds |
//! |---|---|
//! | Code | A canonical Huffman code, as `words` ascending numbers of the form `65536 × length + token`. |
//! | Directory | `directory_rows` pairs of numbers. For an opponent's set whose rank among the sets of its size is `r`, the first number of row `r / 32` has bit `r % 32` set if the set has a block with any slots. The second counts the blocks in earlier rows. |
//! | Block starts | The first slot of each block. |
//! | Chunk starts | For each chunk of slots, the byte of the stream where its tokens start. |
//! | Stream | The code words of the tokens, highest bit first. Each chunk is padded to a whole byte. |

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
