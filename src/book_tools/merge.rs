//! Adds one book to another.

use std::collections::HashSet;

use anyhow::{Result, ensure};

use crate::book::{Book, Entry};

pub(super) fn merge(book: &mut Book, other: &Book) -> Result<()> {
    let standards = book.standard.zip(other.standard);
    ensure!(standards.is_none_or(|(own, others)| own == others), "its strategy was made with another --bar or --nodes");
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
        for one in other.stored_moves(position) {
            let results = if shared == 0 { one.entry.results } else { Default::default() };
            book.entry(position, one.played).absorb(Entry { results, ..one.entry });
        }
    });
    Ok(())
}
