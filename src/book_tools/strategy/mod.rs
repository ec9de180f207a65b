//! A strategy: one move for the winner in each position, and an answer to every reply, until a search calls the game won.

mod check;
mod defence;
mod judgement;
mod solve;
mod survey;

use anyhow::{Result, ensure};

pub(crate) use self::check::Check;
use self::solve::Solver;
pub(crate) use self::solve::{Progress, Work};
use self::survey::Survey;
use crate::book::{Book, Entry, Key, Mark, Standard};
use crate::system::check_interrupt;

/// Whether the book holds no games, marks or analysis of a user's.
pub(crate) fn is_strategy_alone(book: &mut Book) -> bool {
    let is_users = |entry: &mut Entry| {
        entry.mark == Mark::Good || entry.mark > Mark::Answered || entry.analysis.is_some_and(|found| found.effort > 0)
    };
    book.move_count() == 0 || book.standard.is_some() && book.games.is_empty() && !book.entries_mut().any(is_users)
}

/// Keeps as much of a book's strategy as still holds under a new standard.
pub(crate) fn hold_to(book: &mut Book, standard: Standard) {
    let Some(old) = book.standard.replace(standard).filter(|&old| old != standard) else { return };
    let is_stricter = standard.bar > old.bar || standard.nodes > old.nodes;
    for entry in book.entries_mut() {
        entry.mark = match entry.mark {
            Mark::Leaf if is_stricter => Mark::Prepared,
            Mark::Answered if is_stricter => Mark::Open,
            Mark::Open if entry.analysis.is_some_and(|found| found.score >= standard.bar) => Mark::Leaf,
            mark => mark,
        };
    }
}

impl Work<'_> {
    /// Closes the lines in which the winner's third position `is_own`.
    pub fn close_part(&self, book: &mut Book, is_own: &(dyn Fn(Key) -> bool + Sync)) -> Result<()> {
        book.add_root(&self.root);
        ensure!(Solver::run(book, self, is_own)?, "no move keeps {} ahead against every reply", self.root.turn());
        Ok(())
    }

    /// Closes the whole tree. Then the book keeps only the strategy and the most stubborn defences.
    pub fn close(&self, book: &mut Book) -> Result<()> {
        // A line that is mended late may unsettle one that had closed through it.
        while !Survey::of(book, &self.root).holes.is_empty() {
            check_interrupt()?;
            self.close_part(book, &|_| true)?;
        }
        *book = defence::with_defences(book, &self.root, self.searchers)?;
        Ok(())
    }
}
