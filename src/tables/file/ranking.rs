//! What a table with bars keeps for a position, and the tokens that spell it.
//!
//! A position's *record* is its ranking when the opponent has no bar, and then each bar that changes that ranking.

use crate::tables::Entry;
use crate::tables::situation::Step;

/// The best two entries of a position. They give its entry for every bar that its mover may have, since only a bar on
/// the one best step changes anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tables) struct Ranking {
    pub best: Entry,
    /// The entry if `step` is barred.
    pub second: Entry,
    pub step: Step,
}

impl Ranking {
    #[inline(always)]
    pub fn flat(entry: Entry) -> Self {
        Self { best: entry, second: entry, step: Step::NONE }
    }

    #[inline(always)]
    pub fn given(self, own_bar: Step) -> Entry {
        if own_bar == self.step { self.second } else { self.best }
    }
}

/// The top four bits of a token say what the other twelve are.
#[derive(Clone, Copy)]
pub(in crate::tables) enum Tag {
    /// Begins a record, with the best entry. One more of these ends the chunk.
    Record,
    /// Begins the ranking under a bar of the opponent's, and names that bar.
    Bar,
    Best,
    Second,
    Step,
}

pub(in crate::tables) const TAG_SHIFT: u32 = Entry::CODES.ilog2();

/// Picks one ranking from the tokens of a chunk.
pub(super) struct RankingReader {
    /// How many records have yet to begin, up to and including the wanted one.
    records_ahead: usize,
    other_bar: Step,
    is_in_wanted_ranking: bool,
    ranking: Ranking,
}

impl RankingReader {
    #[inline(always)]
    pub fn new(record: usize, other_bar: Step) -> Self {
        let ranking = Ranking::flat(Entry::from_code(0));
        Self { records_ahead: record + 1, other_bar, is_in_wanted_ranking: false, ranking }
    }

    /// The ranking, once the token after its record has come.
    #[inline(always)]
    pub fn read(&mut self, token: u16) -> Option<Ranking> {
        let (has_tag, entry, step) =
            (|tag: Tag| token >> TAG_SHIFT == tag as u16, Entry::from_code(token), Step(token as u8));
        if self.records_ahead > 0 {
            self.records_ahead -= usize::from(has_tag(Tag::Record));
            (self.ranking, self.is_in_wanted_ranking) = (Ranking::flat(entry), true);
        } else if has_tag(Tag::Record) {
            return Some(self.ranking);
        } else if has_tag(Tag::Bar) {
            self.is_in_wanted_ranking = step == self.other_bar;
        } else if self.is_in_wanted_ranking && has_tag(Tag::Best) {
            self.ranking = Ranking::flat(entry);
        } else if self.is_in_wanted_ranking && has_tag(Tag::Second) {
            self.ranking.second = entry;
        } else if self.is_in_wanted_ranking && has_tag(Tag::Step) {
            self.ranking.step = step;
        }
        None
    }
}
