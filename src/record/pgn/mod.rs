//! PGN. The tags `Variant`, `Rules` and `FEN` say what is played, and moves are in our own notation.

mod lexer;
mod read;
mod tag_pair;
#[cfg(test)]
pub(super) mod tests;
mod write;

pub(super) use lexer::{moves_in_line, starts_with_move_number};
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
    /// `None` for `*`.
    pub result: Option<GameResult>,
}

impl PgnGame {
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
            closing_comment: "",
            result: self.result,
        };
        write_game(&tags, &movetext)
    }
}

fn find_tag<'a>(tags: &'a [(impl AsRef<str>, impl AsRef<str>)], wanted: &str) -> Option<&'a str> {
    tags.iter().find(|(name, _)| name.as_ref().eq_ignore_ascii_case(wanted)).map(|(_, value)| value.as_ref())
}
