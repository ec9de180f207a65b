//! PGN. The tags `Variant`, `Rules` and `FEN` say what is played, and moves are in our own notation.

mod lexer;
mod notes;
mod read;
mod tag_pair;
#[cfg(test)]
pub(super) mod tests;
mod write;

pub(super) use lexer::{moves_in_line, starts_with_move_number};
pub(crate) use notes::{Note, is_well_formed, own_glyphs};
pub(super) use read::read_game;
pub(super) use write::{Movetext, ending_tags, write_game};

use super::GameResult;
use crate::game::Game;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PgnGame {
    pub tags: Vec<(String, String)>,
    pub game: Game,
    /// One for each move, empty where it has none.
    pub comments: Vec<String>,
    /// The comment before the first move.
    pub introduction: String,
    /// The glyphs and variations of each move, as far as any has some.
    pub notes: Vec<Vec<Note>>,
    /// `None` for `*`.
    pub result: Option<GameResult>,
}

impl PgnGame {
    /// A game with no glyphs and no variations.
    pub fn new(tags: Vec<(String, String)>, game: Game, comments: Vec<String>, result: Option<GameResult>) -> Self {
        Self { tags, game, comments, introduction: String::new(), notes: Vec::new(), result }
    }

    /// Whether it has any comment, glyph or variation.
    pub fn is_annotated(&self) -> bool {
        !self.notes.is_empty() || !self.introduction.is_empty() || self.comments.iter().any(|text| !text.is_empty())
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        find_tag(&self.tags, name)
    }

    /// The result, rules and start come from the game itself, whatever the tags say.
    pub fn to_pgn(&self) -> String {
        let tags: Vec<(&str, &str)> = self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
        let movetext = Movetext {
            start: self.game.start(),
            moves: &self.game.start().write_line(self.game.moves()),
            comment: &|ply| self.comments.get(ply).cloned().unwrap_or_default(),
            introduction: &self.introduction,
            notes: &self.notes,
            closing_comment: "",
            result: self.result,
        };
        write_game(&tags, &movetext)
    }
}

fn find_tag<'a>(tags: &'a [(impl AsRef<str>, impl AsRef<str>)], wanted: &str) -> Option<&'a str> {
    tags.iter().find(|(name, _)| name.as_ref().eq_ignore_ascii_case(wanted)).map(|(_, value)| value.as_ref())
}
