//! Trims a closed strategy to what is played, and chooses the loser's most stubborn reply to each of its moves.

use std::collections::{HashMap, HashSet};

use anyhow::Result;

use super::survey::{chosen_move, replies};
use crate::book::{Book, Entry, Folded, Key, Mark};
use crate::book_tools::Searchers;
use crate::game::{Game, Position};

/// A defence may score this much less than the best one.
const DEFENCE_MARGIN: i16 = 30;
/// A position is a trap if a search of this many nodes misses the strategy's move.
const TRAP_NODES: u64 = 2000;

pub(super) fn with_defences(work: &Book, root: &Position, searchers: &Searchers) -> Result<Book> {
    let mut book = Book::new(work.rules);
    (book.standard, book.roots) = (work.standard, vec![*root]);
    let mut inner = Vec::new();
    copy_strategy(work, root, &mut book, &mut inner);
    let is_trap = searchers.map(&inner, |pair, position| {
        let found = pair
            .short_search(&Game::from_position(position.without_counters()), TRAP_NODES, |_| false)
            .line
            .first()
            .copied();
        chosen_move(&book, position).is_some_and(|(chosen, _)| found != Some(chosen.played) && found != chosen.twin)
    })?;
    // The moves that the winner has yet to find against the best defence, where a trap counts twice.
    let mut stubbornness: HashMap<Key, u32> = HashMap::new();
    let mut defended = HashSet::new();
    for (position, is_trap) in inner.iter().zip(is_trap) {
        let Some((chosen, _)) = chosen_move(&book, position) else { continue };
        let after = position.after(chosen.played);
        let rate = |(reply, next): (_, Position)| {
            let found = chosen_move(&book, &next)?.1.backed_up();
            Some((stubbornness.get(&Folded::new(&next).key).copied().unwrap_or(0), found, reply))
        };
        let mut defences: Vec<_> = replies(&after).into_iter().filter_map(rate).collect();
        let best_score = defences.iter().map(|(_, found, _)| found.score).max().unwrap_or(0);
        defences.retain(|(_, found, _)| found.score >= best_score - DEFENCE_MARGIN);
        let best = defences.into_iter().max_by_key(|&(stubbornness, found, _)| (stubbornness, found.score));
        stubbornness.insert(Folded::new(position).key, 1 + u32::from(is_trap) + best.map_or(0, |best| best.0));
        if let Some((_, found, reply)) = best.filter(|_| defended.insert(Folded::new(&after).key)) {
            *book.entry(&after, reply) = Entry { mark: Mark::Plain, analysis: Some(found), ..Entry::default() };
        }
    }
    Ok(book)
}

/// Lists in `inner` the winner's positions that are not leaves, each after all that follow it.
fn copy_strategy(work: &Book, position: &Position, book: &mut Book, inner: &mut Vec<Position>) {
    let Some((chosen, _)) = chosen_move(work, position).filter(|_| !book.has(Folded::new(position).key)) else {
        return;
    };
    *book.entry(position, chosen.played) = chosen.entry;
    if chosen.entry.mark == Mark::Answered {
        let after = position.after(chosen.played);
        for (reply, next) in replies(&after).into_iter().filter(|(_, next)| chosen_move(work, next).is_some()) {
            book.entry(&after, reply);
            copy_strategy(work, &next, book, inner);
        }
        inner.push(*position);
    }
}
