//! Adds games to a book, with their variations and their authors' marks.

use std::collections::{HashMap, HashSet};

use sha2::{Digest, Sha256};

use crate::book::{Book, Entry, Folded, Key, Mark, Results, rank};
use crate::game::{Move, Position, Side};
use crate::record::{GameResult, Note, PgnGame};

pub(crate) struct GameAdder {
    pub book: Book,
    /// Later moves are left out.
    plies: usize,
    counted: HashSet<u64>,
    /// How often each game has come in the present file, where like games are separate games.
    occurrences: HashMap<u64, u64>,
    /// The games that were in the book already, and those that were cut short.
    pub known: u64,
    pub cut: u64,
}

impl GameAdder {
    pub fn new(book: Book, plies: usize) -> Self {
        let counted = book.games.iter().copied().collect();
        Self { book, plies, counted, occurrences: HashMap::new(), known: 0, cut: 0 }
    }

    pub fn merge(&mut self, other: &Book) -> anyhow::Result<()> {
        super::merge::merge(&mut self.book, other)?;
        self.counted.extend(&other.games);
        Ok(())
    }

    pub fn begin_file(&mut self) {
        self.occurrences.clear();
    }

    /// A game that the book has counted before adds only its marks and variations.
    pub fn add(&mut self, pgn: &PgnGame) {
        let is_new = self.count(pgn);
        self.known += u64::from(!is_new);
        self.cut += u64::from(pgn.game.moves().len() > self.plies);
        let (mut position, mut met) = (*pgn.game.start(), HashSet::<(Key, Key)>::new());
        self.book.add_root(&position);
        for (ply, &played) in pgn.game.moves().iter().enumerate().take(self.plies) {
            let next = position.after(played);
            // A move that a game repeats has still been played in one game.
            let counts = is_new && met.insert((Folded::new(&position).key, Folded::new(&next).key));
            let results = if counts { results(pgn.result, position.turn()) } else { Results::default() };
            self.book.entry(&position, played).absorb(Entry { mark: Mark::Plain, analysis: None, results });
            self.add_notes(pgn.notes.get(ply).map_or(&[], Vec::as_slice), (position, played), ply);
            position = next;
        }
    }

    /// The reader has checked that the variations are legal.
    fn add_notes(&mut self, notes: &[Note], (before, played): (Position, Move), ply: usize) {
        // For each line that is open: the ply of its next move, and its last move with the position before that.
        let mut lines = vec![(ply + 1, before, Some(played))];
        for note in notes {
            let Some(&(ply, before, last)) = lines.last() else { break };
            match (note, last) {
                (Note::Open, _) => lines.push((ply.saturating_sub(1), before, None)),
                (Note::Close, _) => drop(lines.pop()),
                (Note::Move(name), _) => {
                    let now = last.map_or(before, |last| before.after(last));
                    let Ok(played) = now.read_move(name) else { break };
                    lines.pop();
                    lines.push((ply + 1, now, Some(played)));
                    if ply < self.plies {
                        self.book.entry(&now, played).absorb(Entry { mark: Mark::Plain, ..Entry::default() });
                    }
                }
                (&Note::Glyph(glyph @ 1..=4), Some(last)) if ply <= self.plies => {
                    let mark = &mut self.book.entry(&before, last).mark;
                    *mark = match (glyph % 2, *mark) {
                        (0, _) => Mark::Bad,
                        (_, Mark::Plain | Mark::Bad) => Mark::Good,
                        (_, stronger) => stronger,
                    };
                }
                _ => {}
            }
        }
    }

    /// Returns whether the game is new to the book.
    fn count(&mut self, pgn: &PgnGame) -> bool {
        let mut hasher = Sha256::new();
        for tag in ["White", "Black", "Round"] {
            hasher.update(pgn.tag(tag).unwrap_or_default());
            hasher.update([0]);
        }
        hasher.update(pgn.game.start().to_string());
        pgn.game.moves().iter().for_each(|&played| hasher.update(rank(played).to_le_bytes()));
        let hash = hasher.finalize().first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes));
        let earlier = self.occurrences.entry(hash).and_modify(|earlier| *earlier += 1).or_default();
        let fingerprint = hash.wrapping_add(*earlier);
        let is_new = self.counted.insert(fingerprint);
        self.book.games.extend(is_new.then_some(fingerprint));
        is_new
    }
}

fn results(result: Option<GameResult>, mover: Side) -> Results {
    let count = |half_points| u32::from(result.is_some_and(|result| result.half_points(mover) == half_points));
    Results { games: 1, wins: count(2), draws: count(1), losses: count(0) }
}
