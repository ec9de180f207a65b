//! Adds one book to another.

use std::collections::HashSet;

use anyhow::{Result, ensure};

use crate::book::{Book, Entry};

pub(super) fn merge(book: &mut Book, other: &Book) -> Result<()> {
    let standards = book.standard.zip(other.standard).filter(|(own, others)| own != others);
    ensure!(
        standards.is_none_or(|(own, others)| others.bar >= own.bar && others.nodes >= own.nodes),
        "its strategy was made with a lower --bar or fewer --nodes than the book's"
    );
    let counted: HashSet<&u64> = book.games.iter().collect();
    let shared = other.games.iter().filter(|game| counted.contains(game)).count();
    ensure!(
        shared == 0 || shared == other.games.len(),
        "only {shared} of its games are in the book already, so they would count twice; give the games themselves"
    );
    if shared == 0 {
        book.games.extend(&other.games);
    }
    book.standard = book.standard.or(other.standard);
    book.longest_distance = book.longest_distance.max(other.longest_distance);
    book.roots.extend(&other.roots);
    other.for_each_position(|position| {
        let moves = other.stored_moves(position);
        // A stricter strategy takes the place of the book's.
        if standards.is_some() && moves.iter().any(|one| one.entry.mark.is_of_strategy()) {
            for own in book.stored_moves(position).iter().filter(|own| own.entry.mark.is_of_strategy()) {
                *book.entry(position, own.played) = Entry { results: own.entry.results, ..Entry::default() };
            }
        }
        for one in moves {
            let results = if shared == 0 { one.entry.results } else { Default::default() };
            book.entry(position, one.played).absorb(Entry { results, ..one.entry });
        }
    });
    Ok(())
}
