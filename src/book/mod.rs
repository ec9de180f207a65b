//! Opening books: moves with their games, scores and marks, by position. `docs/books.md` is the manual.
//!
//! This is all that an engine needs to play from a book. The folder `book_tools` makes and checks them.

mod built_in;
mod entry;
mod file;
mod folded;
mod listing;
mod playing;
mod positions;
mod version_1;

pub(crate) use self::built_in::{built_in, winning_move};
pub(crate) use self::entry::Mark;
pub(crate) use self::file::{BookError, read_bytes};
pub(crate) use self::listing::ListedMove;
pub(crate) use self::positions::{Book, BookMove};
#[cfg(feature = "cli")]
pub(crate) use self::{
    entry::{Analysis, Entry, HIGHEST_SCORE, Results},
    file::is_book,
    folded::{Folded, Key, rank},
    positions::Standard,
};
