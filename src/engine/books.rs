//! The `BookFile` option, and playing from that book or the built-in one without a search.

use std::sync::Arc;

use crate::book::{Book, BookMove, Mark, built_in, read_bytes};
use crate::game::{Game, Move, Position, Rules, Score, mix};
use crate::search::{Request, Settings, TABLE_WIN, Verdict};
use crate::system::Quoted;

/// The longest line that is reported with a book's move.
const LONGEST_LINE: usize = 12;

/// A user's book, which serves only the rules that it was made for.
#[derive(Default)]
pub(super) struct BookFile {
    /// Empty for none.
    pub path: String,
    /// Kept only for format version 1, which cannot be read until the rules are known.
    bytes: Vec<u8>,
    book: Option<Arc<Book>>,
    checked_for: Option<Rules>,
    warning: Option<String>,
}

impl BookFile {
    pub fn at(path: Option<&str>) -> Result<Self, String> {
        let Some(path) = path else { return Ok(Self::default()) };
        let (bytes, file) = (read_bytes(path.as_ref()).map_err(|error| error.to_string())?, Self::default());
        Ok(match Book::from_current_bytes(&bytes).map_err(|error| error.to_string())? {
            Some(book) => Self { path: path.to_owned(), book: Some(Arc::new(book)), ..file },
            None => Self { path: path.to_owned(), bytes, ..file },
        })
    }

    pub fn open(&mut self, rules: &Rules) -> Option<Arc<Book>> {
        if !self.path.is_empty() && self.checked_for.replace(*rules) != Some(*rules) {
            let checked = match &self.book {
                Some(book) if self.bytes.is_empty() => book.check_rules(rules),
                _ => Book::from_bytes(&self.bytes, &Position::start(*rules)).map(|book| self.book = Some(book.into())),
            };
            self.warning = checked.err().map(|error| format!("BookFile {} is not used: {error}", Quoted(&self.path)));
        }
        self.book.clone().filter(|book| book.rules == *rules)
    }

    pub fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }
}

/// The books that an engine plays from, in the order in which it asks them.
pub(super) struct Books {
    users: Option<Arc<Book>>,
    has_built_in: bool,
}

impl Books {
    pub fn new(users: Option<Arc<Book>>, settings: &Settings) -> Self {
        Self { users, has_built_in: settings.has_built_in_knowledge && settings.skill.is_full() }
    }

    /// Those of the first book that has any within `margin` of its best. They are chosen among `only`, unless that is empty.
    fn choices(&self, game: &Game, margin: u32, only: &[Move]) -> Vec<(Move, BookMove)> {
        let is_allowed = |played: &Move| only.is_empty() || only.contains(played);
        let built_in = std::iter::once_with(|| self.has_built_in.then(|| built_in(game.position().rules()))?);
        let playable = |book: &Book| book.playable(game, margin, |one| one.images().any(|image| is_allowed(&image)));
        let found =
            self.users.as_deref().into_iter().chain(built_in.flatten()).map(playable).find(|found| !found.is_empty());
        let images = found.into_iter().flatten().flat_map(|one| one.images().map(move |image| (image, one)));
        images.filter(|(image, _)| is_allowed(image)).collect()
    }

    /// All that could be played with enough `Variety`, best first.
    pub fn moves(&self, game: &Game) -> Vec<Move> {
        self.choices(game, u32::MAX, &[]).into_iter().map(|(played, _)| played).collect()
    }

    /// `None` if the request is for analysis, or the books have no move.
    pub fn verdict(&self, request: &Request) -> Option<Verdict> {
        let (game, settings) = (&request.game, &request.settings);
        let choices = request.is_for_a_move().then(|| self.choices(game, settings.variety, &request.only))?;
        let chance = mix(settings.skill.occasion(game.position())) * u64::from(settings.variety > 0);
        let &(played, BookMove { entry, .. }) = choices.get(chance.checked_rem(choices.len() as u64)? as usize)?;
        let (mut ahead, mut line) = (game.after(played), vec![played]);
        while let Some(&next) = self.moves(&ahead).first().filter(|_| line.len() < LONGEST_LINE) {
            ahead.push(next);
            line.push(next);
        }
        let (score, depth) = match entry.analysis {
            _ if entry.mark == Mark::Proved => (TABLE_WIN, 0),
            Some(analysis) => (analysis.score.into(), analysis.depth.get().into()),
            None => (crate::eval::evaluate(game.position(), settings.network.as_deref()), 0),
        };
        Some(Verdict::without_search(line, Score::Centimen(score), depth))
    }
}
