//! A game with all that PGN can say about it.

use super::notes::Note;
use crate::game::Game;
#[cfg(feature = "cli")]
use crate::game::Move;
use crate::record::GameResult;

/// Names the program under whose rules a game was played, where none of ours are the same.
pub(in crate::record) const FOREIGN_RULES_TAG: &str = "PlayedUnder";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PgnGame {
    pub tags: Vec<(String, String)>,
    pub game: Game,
    /// The comments before the first move.
    pub introduction: Vec<String>,
    /// What follows each move of the main line, as far as any has notes.
    pub notes: Vec<Vec<Note>>,
    /// `None` for `*`.
    pub result: Option<GameResult>,
    /// The comments after the result.
    pub afterword: Vec<String>,
}

impl PgnGame {
    /// A game with no notes.
    pub fn new(tags: Vec<(String, String)>, game: Game, result: Option<GameResult>) -> Self {
        Self { tags, game, introduction: Vec::new(), notes: Vec::new(), result, afterword: Vec::new() }
    }

    /// Whether it has any comment, glyph or variation.
    #[cfg(feature = "cli")]
    pub fn is_annotated(&self) -> bool {
        self.notes.iter().any(|notes| !notes.is_empty()) || !self.introduction.is_empty() || !self.afterword.is_empty()
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        find_tag(&self.tags, name)
    }

    /// The tags that say something: `?` and `????.??.??` do not, but `????.05.12` does.
    pub fn known_tags(&self) -> impl Iterator<Item = &(String, String)> {
        self.tags.iter().filter(|(_, value)| !["", "?", "????.??.??"].contains(&value.as_str()))
    }

    /// Visits each position of each variation in the order of the text, with the variation's number from 1, the game
    /// up to there, and the move that comes next.
    #[cfg(feature = "cli")]
    pub fn walk_variations<Error>(
        &self,
        mut visit: impl FnMut(usize, &Game, Option<Move>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (mut game, mut count) = (Game::from_position(*self.game.start()), 0);
        // For each variation that is open: its number, its first ply, and the move that it replaces.
        let mut open: Vec<(usize, usize, Option<Move>)> = Vec::new();
        for (&played, notes) in self.game.moves().iter().zip(&self.notes) {
            game.push(played);
            for note in notes {
                match (note, open.last().copied()) {
                    (Note::Open, _) => {
                        count += 1;
                        let replaced = game.undo();
                        open.push((count, game.moves().len(), replaced));
                    }
                    (Note::Move(name), Some((number, ..))) => {
                        let Ok(next) = game.position().read_move(name) else { continue };
                        visit(number, &game, Some(next))?;
                        game.push(next);
                    }
                    (Note::Close, Some((number, first_ply, replaced))) => {
                        if game.moves().len() > first_ply {
                            visit(number, &game, None)?;
                        }
                        while game.moves().len() > first_ply && game.undo().is_some() {}
                        replaced.into_iter().for_each(|replaced| game.push(replaced));
                        open.pop();
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// Fails if a search would judge the game by rules that its players did not have.
    pub fn check_rules_are_ours(&self) -> Result<(), &'static str> {
        let cause = "it was played under another program's rules, which we cannot search: Ludii's alquerque forces no \
                     capture and has no huff. To judge a trial as a game with huffing, read it with Huffing=true";
        self.tag(FOREIGN_RULES_TAG).map_or(Ok(()), |_| Err(cause))
    }
}

pub(super) fn find_tag<'a>(tags: &'a [(impl AsRef<str>, impl AsRef<str>)], wanted: &str) -> Option<&'a str> {
    tags.iter().find(|(name, _)| name.as_ref().eq_ignore_ascii_case(wanted)).map(|(_, value)| value.as_ref())
}

/// A game, and what there is to know about its source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ImportedGame {
    pub pgn: PgnGame,
    /// Where it begins.
    pub line: u64,
    /// Where it is not quite what its source says, such as in its rules or its result.
    pub warnings: Vec<String>,
}

impl ImportedGame {
    pub(in crate::record) fn new(pgn: PgnGame, line: u64) -> Self {
        Self { pgn, line, warnings: Vec::new() }
    }

    /// Where the rules end the game, they say who has won.
    pub(in crate::record) fn with_true_result(mut self) -> Self {
        let (game, line) = (&self.pgn.game, self.line);
        if let (Some(stated), Some(result), Some(words)) =
            (self.pgn.result, GameResult::of(game), game.ending_in_words())
            && stated != result
        {
            self.warnings
                .push(format!("line {line}: the result is given as {stated}, but the board says {result}: {words}"));
            self.pgn.result = Some(result);
            self.pgn.tags.retain(|(name, _)| !["termination", "reason"].contains(&name.to_ascii_lowercase().as_str()));
        }
        self
    }
}
