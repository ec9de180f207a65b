//! What the page asks of its back end, as plain functions from JSON to JSON. They know nothing of HTTP, threads or
//! files, and keep no games: each request carries its whole [`Line`], so tabs cannot disturb each other. Only a
//! book that a page has opened is held for it.

mod backend;
mod board_position;
mod books;
mod catalogue;
mod error;
mod line;
mod pgn;
mod review;
mod rulebook;
pub(super) mod search;
mod table_values;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

pub(super) use self::backend::Backend;
pub use self::board_position::BoardPosition;
#[cfg(feature = "web")]
pub(crate) use self::books::NamedBook;
use self::books::{BookPart, BookQuery};
#[cfg(feature = "web")]
pub(super) use self::catalogue::RulesInWords;
pub(super) use self::error::{ApiError, ErrorKind};
pub(super) use self::line::Line;
pub(super) use self::pgn::AnnotatedGame;
use self::pgn::Import;
use self::review::{DrawOffer, ReviewRequest};
#[cfg(feature = "web")]
pub(super) use self::rulebook::Section;
pub(super) use self::rulebook::rulebook;
use self::table_values::TableValues;
use crate::tables::built_in_worth_opening;

pub(super) type Endpoint = fn(&dyn Backend, &str) -> Result<String, ApiError>;

/// By name. `page/types.d.ts` says what each takes and gives.
pub(super) const ENDPOINTS: &[(&str, Endpoint)] = &[
    ("site", |backend, request| in_json(request, |()| Ok(describe(backend)))),
    ("state", |_, request| in_json(request, |line: Line| Ok(BoardPosition::of(&line.replay()?)))),
    ("captures", |_, request| in_json(request, |line: Line| line.captures())),
    ("pass", |_, request| in_json(request, |line: Line| line.passed())),
    ("values", |backend, request| in_json(request, |line: Line| values(backend, &line))),
    ("book", |backend, request| in_json(request, |query: BookQuery| query.answer(backend.given_book()))),
    ("open-book", |_, request| in_json(request, BookPart::add)),
    ("rules", |_, request| in_json(request, |line: Line| Ok(rulebook(&line.options()?.rules())))),
    ("read-pgn", |_, request| in_json(request, |import: Import| import.read())),
    ("read-fen", |_, request| in_json(request, |import: Import| import.read_position())),
    ("review", |backend, request| in_json(request, |asked: ReviewRequest| asked.answer(backend))),
    ("offer-draw", |_, request| in_json(request, |offer: DrawOffer| offer.is_accepted())),
    ("write-pgn", |_, request| in_json(request, AnnotatedGame::into_pgn)),
];

/// Reads the request, and writes what `handler` replies to it.
pub(super) fn in_json<Request: DeserializeOwned, Reply: Serialize>(
    request: &str,
    handler: impl FnOnce(Request) -> Result<Reply, ApiError>,
) -> Result<String, ApiError> {
    let malformed = |error| ApiError::new(ErrorKind::Malformed, format!("the request is malformed: {error}"));
    let reply = handler(serde_json::from_str(request).map_err(malformed)?)?;
    serde_json::to_string(&reply).map_err(|error| ApiError::new(ErrorKind::Internal, error))
}

fn values(backend: &dyn Backend, line: &Line) -> Result<TableValues, ApiError> {
    let game = line.replay()?;
    if !built_in_worth_opening(game.position()) {
        return Ok(TableValues::default());
    }
    Ok(TableValues::look_up(backend.tables(game.position().rules()), &game))
}

fn describe(backend: &dyn Backend) -> serde_json::Value {
    json!({ "games": catalogue::games(), "engines": backend.engine_names(), "results": backend.has_tournament() })
}
