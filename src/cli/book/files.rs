//! How the subcommands name, read and save books.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::book::{Book, built_in, read_bytes};
use crate::book_tools::Searchers;
use crate::cli::rule_flags::{RuleFlags, name_and_value, read_game, variant_parser};
use crate::game::{Game, Position, RuleOptions, Variant};
use crate::system::{quoted_path, say};

/// Stands for a file's name.
pub(super) const BUILT_IN: &str = "built-in";
const SAVING_INTERVAL: Duration = Duration::from_secs(30);

/// A book knows its rules, so these flags are seldom needed.
#[derive(clap::Args)]
pub(super) struct BookRules {
    /// The game [default: that of the book, or else of the first game read]
    #[arg(long, ignore_case = true, value_parser = variant_parser())]
    game: Option<Variant>,
    /// Change one rule, as in Huffing=true; may be repeated
    #[arg(long = "rule", value_name = "NAME=VALUE", value_parser = name_and_value)]
    rules: Vec<(String, String)>,
}

impl BookRules {
    pub fn are_given(&self) -> bool {
        self.game.is_some() || !self.rules.is_empty()
    }

    pub fn options(&self) -> Result<RuleOptions> {
        Ok(RuleFlags { game: self.game.unwrap_or(Variant::Alquerque), rules: self.rules.clone() }.options()?)
    }

    /// `fen` is where a book of format version 1 begins, if that is not the start.
    pub fn read(&self, path: &Path, fen: &[String]) -> Result<Cow<'static, Book>> {
        let rules = self.options()?.rules();
        if path == Path::new(BUILT_IN) {
            let book = built_in(&rules)
                .with_context(|| format!("no book is built in for {} under these rules", rules.variant()));
            return Ok(Cow::Borrowed(book?));
        }
        let root = read_game(rules, fen, &[]).unwrap_or_else(|_| Game::new(rules));
        read(path, root.position(), self.are_given()).map(Cow::Owned)
    }
}

#[derive(clap::Args)]
pub(super) struct Jobs {
    /// How many searches run at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl Jobs {
    pub fn searchers(&self) -> Result<Searchers> {
        Searchers::new(self.jobs.map(usize::from))
    }
}

/// A book and a position in it.
#[derive(clap::Args)]
pub(super) struct Place {
    /// A book's file, or `built-in` with --game
    book: PathBuf,
    /// The position, as a FEN [default: where the book begins]
    #[arg(value_name = "FEN")]
    fen: Vec<String>,
    /// Moves to play first
    #[arg(long, value_name = "MOVE", num_args = 1..)]
    moves: Vec<String>,
    #[command(flatten)]
    rules: BookRules,
}

impl Place {
    pub fn open(&self) -> Result<(Cow<'static, Book>, Game)> {
        let book = self.rules.read(&self.book, &self.fen)?;
        let has_start = || !book.stored_moves(&Position::start(book.rules)).is_empty();
        let own_start =
            book.roots.first().filter(|_| self.fen.is_empty() && !has_start()).map(|root| vec![root.to_string()]);
        let game = read_game(book.rules, own_start.as_ref().unwrap_or(&self.fen), &self.moves)?;
        Ok((book, game))
    }

    pub fn names_a_position(&self) -> bool {
        !self.fen.is_empty() || !self.moves.is_empty()
    }
}

/// `start` is where a book of format version 1 begins. With `must_fit`, any book must have its rules.
pub(in crate::cli) fn read(path: &Path, start: &Position, must_fit: bool) -> Result<Book> {
    let book = read_bytes(path).and_then(|bytes| Book::from_bytes(&bytes, start));
    let book = book.and_then(|book| if must_fit { book.under(start.rules()) } else { Ok(book) });
    book.with_context(|| format!("cannot use the book {}", quoted_path(path)))
}

pub(in crate::cli) fn write(book: &Book, path: &Path) -> Result<()> {
    book.write(path).with_context(|| format!("cannot write {}", quoted_path(path)))
}

/// Saves a book now and then while it grows, so that little is lost however the work ends.
pub(super) struct Saver<'a> {
    path: &'a Path,
    saved: Mutex<Instant>,
}

impl<'a> Saver<'a> {
    /// Saves at once, so that a path that cannot be written is found before the work.
    pub fn new(book: &Book, path: &'a Path) -> Result<Self> {
        write(book, path).map(|()| Self { path, saved: Instant::now().into() })
    }

    pub fn advance(&self, book: &Book, news: impl FnOnce() -> String) -> Result<()> {
        let mut saved = self.saved.lock().unwrap_or_else(PoisonError::into_inner);
        if saved.elapsed() >= SAVING_INTERVAL {
            write(book, self.path)?;
            say(news());
            *saved = Instant::now();
        }
        Ok(())
    }
}
