//! A position's book moves as JSON, for `qirkat book show` and the browser's explorer.

use serde::Serialize;

use super::entry::{Mark, Results};
use super::positions::{Book, BookMove};
use crate::game::{Position, Variant};
use crate::record::Version;

#[derive(Serialize)]
pub(crate) struct Listing {
    version: Version<1>,
    game: Variant,
    fen: String,
    /// Best first.
    pub moves: Vec<ListedMove>,
}

/// Its results and its score are for the side that makes it.
#[derive(Serialize)]
pub(crate) struct ListedMove {
    #[serde(rename = "move")]
    pub name: String,
    /// In a symmetric position, the other move that comes to the same.
    pub mirror: Option<String>,
    #[serde(flatten)]
    pub results: Results,
    pub score: Option<i16>,
    pub depth: Option<u8>,
    pub mark: Mark,
}

impl Book {
    pub fn listing(&self, position: &Position) -> Listing {
        let listed = |BookMove { played, twin, entry }| ListedMove {
            name: position.write_move(played),
            mirror: twin.map(|twin| position.write_move(twin)),
            results: entry.results,
            score: entry.analysis.map(|analysis| analysis.score),
            depth: entry.analysis.map(|analysis| analysis.depth.get()),
            mark: entry.mark,
        };
        let moves = self.moves(position).into_iter().map(listed).collect();
        Listing { version: Version, game: self.rules.variant(), fen: position.to_string(), moves }
    }
}
