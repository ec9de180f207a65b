//! The few bytes of each game that scheduling and statistics need.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;

use anyhow::ensure;

use super::settings::MOST_ENTRANTS;
use super::store::{Absence, EntryList, GameLines, Manifest};
use crate::game::{Rules, Side};
use crate::record::{Ending, GameSummary};
use crate::system::{Quoted, check_interrupt};

/// Rounds are kept in blocks, which is compact when they are dense and safe when they are not.
const BLOCK: u32 = 16;

/// Two engines by their numbers, the lower first.
pub(super) type Pairing = [usize; 2];

/// A pairing's games in one round, by which of the two had White.
pub(super) type Pair = [Option<Played>; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Played {
    /// A hash of the start, the moves and the result.
    pub hash: u64,
    pub plies: u16,
    pub ending: Ending,
    /// Half points for the pairing's first engine, and for the side that moved first.
    pub for_first: u8,
    pub for_first_mover: u8,
}

pub(super) struct Tally {
    /// `None` until a manifest or a game names them.
    pub rules: Option<Rules>,
    pub names: Vec<String>,
    numbers: HashMap<String, usize>,
    pairings: BTreeMap<Pairing, BTreeMap<u32, [Pair; BLOCK as usize]>>,
    /// By name, as the manifest has them.
    absences: HashMap<String, Absence>,
    pub games: u64,
    /// Lines that gave a game a second time.
    pub duplicates: u64,
}

impl Tally {
    /// With no games yet, and the engines numbered as the manifest has them.
    pub fn new(manifest: Option<&Manifest>) -> anyhow::Result<Self> {
        let rules = manifest.map(Manifest::rules).transpose()?;
        let (names, numbers, pairings, absences) = Default::default();
        let mut tally = Self { rules, names, numbers, pairings, absences, games: 0, duplicates: 0 };
        for (name, absence) in manifest.into_iter().flat_map(Manifest::absences) {
            tally.number(name);
            tally.absences.insert(name.to_owned(), absence.clone());
        }
        Ok(tally)
    }

    pub fn absence(&self, engine: usize) -> Absence {
        self.absences.get(&self.names[engine]).cloned().unwrap_or_default()
    }

    /// Adds the games of a file, and returns its length without any torn last line.
    /// If there is an `entry_list`, every game must be one that it allows.
    pub fn read(&mut self, path: &Path, entry_list: Option<&EntryList>) -> anyhow::Result<u64> {
        let (mut lines, mut checked) = (GameLines::open(path)?, None);
        while let Some(game) = lines.next_game::<GameSummary>()? {
            check_interrupt()?;
            let mut check = || {
                if !checked.as_ref().is_some_and(|(variant, values)| *variant == game.game && *values == game.rules) {
                    self.check_rules(&game)?;
                    checked = Some((game.game, game.rules.clone()));
                }
                entry_list.map_or(Ok(()), |list| list.check(&game))
            };
            check().and_then(|()| self.add(&game)).map_err(|cause| lines.error(cause))?;
        }
        Ok(lines.sound_length())
    }

    fn check_rules(&mut self, game: &GameSummary) -> anyhow::Result<()> {
        let rules = game.rules.rules(game.game)?;
        ensure!(*self.rules.get_or_insert(rules) == rules, "this game has other rules than the rest");
        Ok(())
    }

    /// Returns White's and Black's numbers.
    pub fn add(&mut self, game: &GameSummary) -> anyhow::Result<[usize; 2]> {
        let (white, black) = (self.number(&game.white), self.number(&game.black));
        ensure!(white != black, "{} plays itself", Quoted(&game.white));
        ensure!(white.max(black) < 2 * MOST_ENTRANTS, "there are over {} engines", 2 * MOST_ENTRANTS);
        let first = if white < black { Side::White } else { Side::Black };
        let black_starts = game.start_fen.split_whitespace().nth(1) == Some("b");
        let hash = (&game.start_fen, &game.moves, game.result);
        let played = Played {
            hash: BuildHasherDefault::<DefaultHasher>::default().hash_one(hash),
            plies: game.moves.len().try_into().unwrap_or(u16::MAX),
            ending: game.reason,
            for_first: game.result.half_points(first) as u8,
            for_first_mover: game.result.half_points(if black_starts { Side::Black } else { Side::White }) as u8,
        };
        let rounds = self.pairings.entry([white.min(black), white.max(black)]).or_default();
        match &mut rounds.entry(game.round / BLOCK).or_default()[(game.round % BLOCK) as usize][first as usize] {
            Some(_) => self.duplicates += 1,
            slot => (*slot, self.games) = (Some(played), self.games + 1),
        }
        Ok([white, black])
    }

    pub fn pair(&self, pairing: Pairing, round: u32) -> Pair {
        let block = self.pairings.get(&pairing).and_then(|rounds| rounds.get(&(round / BLOCK)));
        block.map_or([None; 2], |block| block[(round % BLOCK) as usize])
    }

    pub fn pairings(&self) -> impl Iterator<Item = Pairing> {
        self.pairings.keys().copied()
    }

    /// In the order of their rounds, among empty ones.
    pub fn pairs(&self, pairing: Pairing) -> impl Iterator<Item = Pair> {
        self.pairings.get(&pairing).into_iter().flat_map(BTreeMap::values).flatten().copied()
    }

    /// The rounds in which the pairing has a game.
    pub fn rounds_of(&self, pairing: Pairing) -> impl Iterator<Item = u32> {
        let blocks = self.pairings.get(&pairing).into_iter().flatten();
        let pairs = blocks.flat_map(|(&block, pairs)| pairs.iter().zip(block * BLOCK..=u32::MAX));
        pairs.filter(|(pair, _)| **pair != [None; 2]).map(|(_, round)| round)
    }

    fn number(&mut self, name: &str) -> usize {
        self.numbers.get(name).copied().unwrap_or_else(|| {
            self.numbers.insert(name.to_owned(), self.names.len());
            self.names.push(name.to_owned());
            self.names.len() - 1
        })
    }
}

/// The pairs of one pairing that tell something new. One that replays an earlier pair move for move does not.
#[derive(Default)]
pub(super) struct Pentanomial {
    seen: HashSet<u64>,
    /// By the first engine's half points.
    pub pairs: [u64; 5],
    pub replayed: u64,
}

impl Pentanomial {
    /// Says whether the pair was new.
    pub fn add(&mut self, games: [Played; 2]) -> bool {
        let is_new = self.seen.insert(games[0].hash ^ games[1].hash.rotate_left(1));
        if is_new {
            self.pairs[usize::from(games[0].for_first + games[1].for_first)] += 1;
        } else {
            self.replayed += 1;
        }
        is_new
    }
}
