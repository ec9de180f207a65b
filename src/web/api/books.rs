//! The opening explorer's books: the built-in ones, one that the command line gave, and those that a page has opened.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{ApiError, Line};
use crate::book::{Book, BookError, ListedMove, built_in};
use crate::game::{Position, Rules, Variant};

const MOST_BYTES: usize = 64 << 20;
/// The page sends a book again if it has been dropped.
const MOST_OPENED: usize = 4;

/// The latest is last.
static OPENED: Mutex<Vec<Opened>> = Mutex::new(Vec::new());

struct Opened {
    id: String,
    /// Those that have come so far, until all have.
    bytes: Vec<u8>,
    book: Option<Arc<NamedBook>>,
}

pub(crate) struct NamedBook {
    name: String,
    book: Book,
}

impl NamedBook {
    pub fn read(name: String, bytes: &[u8]) -> Result<Self, BookError> {
        // A file of the first version does not name its game.
        let read_as = |game| Book::from_bytes(bytes, &Position::start(Rules::new(game)));
        let book = match read_as(Variant::Alquerque) {
            Err(error @ BookError::OtherRoot) => {
                Variant::VARIANTS.iter().find_map(|&game| read_as(game).ok()).ok_or(error)?
            }
            read => read?,
        };
        Ok(Self { name, book })
    }
}

fn opened() -> MutexGuard<'static, Vec<Opened>> {
    OPENED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A part of a file, since a request is smaller than a book may be.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BookPart {
    id: String,
    name: String,
    size: usize,
    offset: usize,
    bytes: Vec<u8>,
}

impl BookPart {
    /// The last part is refused if the file is no book.
    pub fn add(self) -> Result<(), ApiError> {
        let Self { id, name, size, offset, bytes: part } = self;
        if size > MOST_BYTES {
            return Err(ApiError::bad_input(format!("{name} is over 64 MiB; give it to qirkat serve --book")));
        }
        let earlier = opened().extract_if(.., |known| known.id == id).last();
        let mut bytes = earlier.filter(|_| offset > 0).map(|known| known.bytes).unwrap_or_default();
        if bytes.len() != offset {
            return Err(ApiError::bad_input(format!("a part of {name} is missing; open it again")));
        }
        bytes.extend(part);
        let unreadable = |error| ApiError::bad_input(format!("{name} cannot be opened: {error}"));
        let whole = (bytes.len() >= size).then(|| NamedBook::read(name.clone(), &std::mem::take(&mut bytes)));
        let book = whole.transpose().map_err(unreadable)?.map(Arc::new);
        let mut opened = opened();
        if opened.len() == MOST_OPENED {
            opened.remove(0);
        }
        opened.push(Opened { id, bytes, book });
        Ok(())
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BookQuery {
    line: Line,
    /// The id of a book that the page has opened.
    opened: Option<String>,
}

#[derive(Serialize)]
pub(super) struct BookPage {
    /// `None` if no book is for these rules.
    name: Option<String>,
    /// Why the book that was given or opened is not the one in use.
    problem: Option<String>,
    moves: Vec<ListedMove>,
}

impl BookQuery {
    /// `None` if the opened book has to be sent again.
    pub fn answer(&self, given: Option<&NamedBook>) -> Result<Option<BookPage>, ApiError> {
        let position = *self.line.replay()?.position();
        let rules = position.rules();
        let own =
            opened().iter().find(|known| Some(&known.id) == self.opened.as_ref()).and_then(|one| one.book.clone());
        if self.opened.is_some() && own.is_none() {
            return Ok(None);
        }
        let chosen = own.as_deref().or(given);
        let misfit = chosen.filter(|chosen| chosen.book.rules != *rules);
        let in_use = match chosen.filter(|_| misfit.is_none()) {
            Some(chosen) => Some((chosen.name.as_str(), &chosen.book)),
            None => built_in(rules).map(|book| ("Built-in book", book)),
        };
        Ok(Some(BookPage {
            name: in_use.map(|(name, _)| name.to_owned()),
            problem: misfit.map(|other| format!("{} is a book for {}", other.name, other.book.rules.as_against(rules))),
            moves: in_use.map(|(_, book)| book.listing(&position).moves).unwrap_or_default(),
        }))
    }
}
