//! Tests a strategy in three ways. Each gives the same result on every machine.

use anyhow::Result;

use super::judgement::{estimate, is_plainly_won, judge};
use super::survey::{Survey, chosen_move};
use crate::book::{Book, Entry, Folded, Mark, Standard};
use crate::book_tools::searchers::{Pair, Searchers};
use crate::game::{Game, Position, Score, mix};
use crate::search::Report;

/// How many times as long as the strategy's own the searches are that test it.
const ODDS: u64 = 10;

pub(crate) struct Check<'a> {
    book: &'a Book,
    standard: Standard,
    searchers: &'a Searchers,
    survey: Survey,
}

impl<'a> Check<'a> {
    /// `seed` decides which leaves are sampled.
    pub fn new(book: &'a Book, root: &Position, standard: Standard, searchers: &'a Searchers, seed: u64) -> Self {
        let mut survey = Survey::of(book, root);
        // A leaf keeps its place in this order when other leaves are opened.
        survey.leaves.sort_by_cached_key(|leaf| mix(Folded::new(leaf).key ^ mix(seed)));
        Self { book, standard, searchers, survey }
    }

    pub fn leaves(&self) -> usize {
        self.survey.leaves.len()
    }

    /// The plies of the longest line, if all of them end.
    pub fn longest_line(&self) -> Option<u32> {
        self.survey.height
    }

    /// The positions that have no finished line in the book, and that no search calls won.
    pub fn holes(&self) -> Result<Vec<Position>> {
        let is_hole = |pair: &mut Pair, leaf: &Position| {
            let is_won_at_length = |pair: &mut Pair| {
                pair.forget();
                judge(pair, self.standard, leaf, leaf.legal_moves()).is_some_and(|(_, found)| found.mark == Mark::Leaf)
            };
            let is_sound = match chosen_move(self.book, leaf) {
                Some((_, analysis)) => analysis.score >= self.standard.bar,
                None => is_plainly_won(pair, self.standard, leaf) || is_won_at_length(pair),
            };
            (!is_sound).then_some(*leaf)
        };
        let unsound = self.searchers.map(&self.survey.leaves, is_hole)?;
        Ok(self.survey.holes.iter().copied().chain(unsound.into_iter().flatten()).collect())
    }

    /// A sample of the leaves, each with its score by a longer search.
    pub fn scores(&self, count: usize) -> Result<Vec<(Position, i16)>> {
        self.searchers.map(self.sample(count), |pair, leaf| {
            let only = Vec::from_iter(chosen_move(self.book, leaf).map(|(chosen, _)| chosen.played));
            let (game, nodes) = (Game::from_position(*leaf), self.standard.nodes.saturating_mul(ODDS));
            pair.forget();
            (*leaf, estimate(&pair.long_search(&game, nodes, only, sees_the_end)))
        })
    }

    /// Those of a sample of the leaves that are not won, with `nodes` a move against a longer search.
    pub fn failed_games(&self, count: usize, nodes: u64) -> Result<Vec<Position>> {
        let play = |pair: &mut Pair, leaf: &Position| {
            let mut game = Game::from_position(*leaf);
            chosen_move(self.book, leaf).inspect(|(chosen, _)| game.push(chosen.played));
            pair.forget();
            while game.outcome().is_none() {
                let report = if game.position().turn() == leaf.turn() {
                    pair.short_search(&game, nodes, |_| false)
                } else {
                    pair.long_search(&game, nodes.saturating_mul(ODDS), Vec::new(), sees_the_end)
                };
                game.push(report.line[0]);
            }
            game.outcome().is_none_or(|outcome| outcome.winner != Some(leaf.turn())).then_some(*leaf)
        };
        Ok(self.searchers.map(self.sample(count), play)?.into_iter().flatten().collect())
    }

    /// A copy of the book in which these positions are open, so that solving it goes on past them.
    pub fn reopened(&self, failed: &[Position]) -> Result<Book> {
        let best_move = |pair: &mut Pair, position: &Position| match chosen_move(self.book, position) {
            Some((chosen, _)) => Some((chosen.played, chosen.entry)),
            None => judge(pair, self.standard, position, position.legal_moves()),
        };
        let mut book = self.book.clone();
        for (position, found) in failed.iter().zip(self.searchers.map(failed, best_move)?) {
            let Some((played, entry)) = found else { continue };
            book.add_root(position);
            *book.entry(position, played) = Entry { mark: Mark::Open, ..entry };
        }
        Ok(book)
    }

    fn sample(&self, count: usize) -> &[Position] {
        &self.survey.leaves[..count.min(self.leaves())]
    }
}

fn sees_the_end(report: &Report) -> bool {
    !matches!(report.score, Score::Centimen(_))
}
