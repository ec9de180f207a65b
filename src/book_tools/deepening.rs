//! Scores a book's moves by search, and adds the best moves that it lacks.

use std::collections::HashSet;

use anyhow::Result;

use super::searchers::{Pair, Searchers};
use crate::book::{Analysis, Book, Entry, Folded, Mark};
use crate::game::{Game, Move, Position};
use crate::search::Report;

pub(crate) struct Deepening {
    pub nodes: u64,
    /// How far from the root positions are searched.
    pub plies: usize,
    /// The most moves that a search adds to a position.
    pub lines: usize,
    /// How much less than the best they may score.
    pub margin: i16,
}

impl Deepening {
    /// Goes a ply at a time, and skips what has been searched as long before. `advanced` is told the ply, and how many
    /// of its positions are left.
    pub fn run(
        &self,
        book: &mut Book,
        root: &Position,
        searchers: &Searchers,
        advanced: impl Fn(&Book, usize, usize) -> Result<()>,
    ) -> Result<()> {
        book.add_root(root);
        let (mut positions, mut met) = (vec![*root], HashSet::from([Folded::new(root).key]));
        for ply in 1..=self.plies {
            let mut due: Vec<Position> = positions.iter().copied().filter(|one| self.is_due(book, one)).collect();
            while !due.is_empty() {
                let batch = due.split_off(due.len().saturating_sub(4 * searchers.threads()));
                let found = searchers.map(&batch, |pair, position| self.search(pair, book, position))?;
                for (position, moves) in batch.iter().zip(found) {
                    moves.into_iter().for_each(|(played, entry)| book.entry(position, played).absorb(entry));
                }
                advanced(book, ply, due.len())?;
            }
            let successors = |position: &Position| {
                let moves = book.stored_moves(position).into_iter().filter(|one| one.entry.mark != Mark::Bad);
                moves.map(|one| position.after(one.played)).collect::<Vec<_>>()
            };
            positions =
                positions.iter().flat_map(successors).filter(|next| met.insert(Folded::new(next).key)).collect();
            if positions.is_empty() {
                break;
            }
        }
        Ok(())
    }

    fn is_due(&self, book: &Book, position: &Position) -> bool {
        let (moves, effort) = (book.stored_moves(position), Analysis::effort(self.nodes));
        moves.is_empty() || moves.iter().any(|one| one.entry.analysis.is_none_or(|found| found.effort < effort))
    }

    fn search(&self, pair: &mut Pair, book: &Book, position: &Position) -> Vec<(Move, Entry)> {
        let (game, effort) = (Game::from_position(position.without_counters()), Analysis::effort(self.nodes));
        let entry = |report: &Report, mark| {
            let analysis = Some(Analysis { effort, ..Analysis::new(report.score, report.depth) });
            Some((*report.line.first()?, Entry { mark, analysis, ..Entry::default() }))
        };
        let (folded, mut numbers) = (Folded::new(position), HashSet::new());
        let mut distinct = position.legal_moves();
        distinct.retain(|&played| numbers.insert(folded.number(played)));
        pair.forget();
        let best = pair.best_lines(&game, self.nodes, distinct, self.lines);
        let mut found: Vec<(Move, Entry)> = best.iter().filter_map(|report| entry(report, Mark::Plain)).collect();
        let score = |(_, entry): &(Move, Entry)| entry.analysis.map_or(0, |analysis| analysis.score);
        let least = found.first().map_or(0, score).saturating_sub(self.margin);
        found.retain(|one| score(one) >= least);

        let mut others: Vec<Move> = book.stored_moves(position).iter().map(|one| one.played).collect();
        others.retain(|&other| found.iter().all(|&(played, _)| folded.number(played) != folded.number(other)));
        if !others.is_empty() {
            let lines = pair.best_lines(&game, self.nodes, others.clone(), others.len());
            // The lowest mark leaves theirs as it is.
            found.extend(lines.iter().filter_map(|report| entry(report, Mark::Prepared)));
        }
        found
    }
}
