//! The Swiss system: each round pairs engines that have done equally well and have not met.
//!
//! `swiss.json` keeps the pairings, since a replay or a withdrawal changes the results that they came from.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use serde::{Deserialize, Serialize};

use super::matching::pair_more;
use super::resumption::Resumption;
use super::seeds::scramble;
use crate::arena::settings::Schedule;
use crate::arena::store::{read_json, write_json};
use crate::arena::tally::{Pairing, Tally};
use crate::arena::wording::display_path;
use crate::record::Version;
use crate::system::Quoted;

const FILE: &str = "swiss.json";

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    version: Version<1>,
    rounds: Vec<Round<String>>,
}

#[derive(Serialize, Deserialize)]
struct Round<Engine> {
    pairings: Vec<[Engine; 2]>,
    bye: Option<Engine>,
}

impl<Engine> Round<Engine> {
    /// Without the engines that `change` has no other for.
    fn map<Other>(&self, change: impl Fn(&Engine) -> Option<Other>) -> Round<Other> {
        let pairings = self.pairings.iter().filter_map(|[one, other]| Some([change(one)?, change(other)?])).collect();
        Round { pairings, bye: self.bye.as_ref().and_then(change) }
    }
}

pub(super) struct Swiss {
    path: PathBuf,
    seed: u64,
    rounds: Vec<Round<usize>>,
}

impl Swiss {
    /// Pairings in a directory without games are left from other settings, and are not read.
    pub fn open(directory: &Path, resumption: &Resumption, seed: u64, tally: &Tally) -> anyhow::Result<Self> {
        let path = directory.join(FILE);
        let earlier = resumption.earlier_schedule;
        let stored: Stored = if earlier.is_some() { read_json(&path)?.unwrap_or_default() } else { Stored::default() };
        let number = |name: &String| tally.names.iter().position(|known| known == name);
        let mut rounds = Vec::from_iter(stored.rounds.iter().map(|round| round.map(number)));
        rounds.iter_mut().flat_map(|round| &mut round.pairings).for_each(|pairing| pairing.sort_unstable());
        let swiss = Self { path, seed, rounds };
        let mut checked = swiss.check_seats(tally);
        if earlier == Some(Schedule::Swiss) {
            checked = checked.and_then(|()| swiss.check_games(tally));
        }
        checked.with_context(|| format!("{} does not fit the games", display_path(&swiss.path)))?;
        Ok(swiss)
    }

    fn check_seats(&self, tally: &Tally) -> anyhow::Result<()> {
        for (round, number) in self.rounds.iter().zip(1_u32..) {
            if let Some(engine) = first_repeated(round.pairings.as_flattened().iter().chain(&round.bye)) {
                bail!("it has {} twice in round {number}", Quoted(&tally.names[engine]));
            }
        }
        Ok(())
    }

    fn check_games(&self, tally: &Tally) -> anyhow::Result<()> {
        let mut played = BTreeMap::<u32, Vec<Pairing>>::new();
        for pairing in tally.pairings() {
            tally.rounds_of(pairing).for_each(|round| played.entry(round).or_default().push(pairing));
        }
        // A round in which an engine met several others was played before the schedule became a Swiss.
        played.retain(|_, pairings| first_repeated(pairings.as_flattened()).is_none());
        for (number, pairings) in played {
            let paired = self.rounds.get(number as usize - 1).map_or(&[][..], |round| &round.pairings);
            if let Some(stray) = pairings.iter().find(|pairing| !paired.contains(pairing)) {
                let [one, other] = stray.map(|engine| Quoted(&tally.names[engine]));
                bail!("{one} played {other} in round {number}, where it does not pair them");
            }
        }
        Ok(())
    }

    pub fn rounds_paired(&self) -> u32 {
        self.rounds.len() as u32
    }

    /// Round by round, from `first_round` on.
    pub fn pairs(&self, first_round: u32) -> impl Iterator<Item = (Pairing, u32)> {
        let rounds = self.rounds.iter().zip(1..).skip(first_round as usize - 1);
        rounds.flat_map(|(round, number)| round.pairings.iter().map(move |&pairing| (pairing, number)))
    }

    /// Pairs one more round among `engines`, by the games of the rounds so far, and stores it.
    pub fn pair_round(&mut self, mut engines: Vec<usize>, tally: &Tally) -> anyhow::Result<()> {
        // Wins less losses, so that a bye or a late entry counts as drawn games.
        let (mut leads, mut meetings) = (vec![0_i64; tally.names.len()], Meetings::new());
        for (pairing, round) in self.pairs(1) {
            *meetings.entry(pairing).or_default() += 1;
            for game in tally.pair(pairing, round).into_iter().flatten() {
                leads[pairing[0]] += i64::from(game.for_first) - 1;
                leads[pairing[1]] -= i64::from(game.for_first) - 1;
            }
        }
        engines.sort_by_cached_key(|&engine| {
            let name = &tally.names[engine];
            let lot = scramble([self.seed, self.rounds_paired().into(), crc32fast::hash(name.as_bytes()).into()]);
            (-leads[engine], lot, name)
        });
        let byes = |engine: usize| self.rounds.iter().filter(|round| round.bye == Some(engine)).count();
        let resting = (0..engines.len()).rev().min_by_key(|&place| byes(engines[place]));
        let bye = resting.filter(|_| engines.len() % 2 == 1).map(|place| engines.remove(place));
        self.rounds.push(Round { pairings: pairings(&engines, &meetings), bye });

        let rounds = self.rounds.iter().map(|round| round.map(|&engine| Some(tally.names[engine].clone())));
        write_json(&self.path, &Stored { version: Version, rounds: rounds.collect() })
    }
}

fn first_repeated<'a>(engines: impl IntoIterator<Item = &'a usize>) -> Option<usize> {
    let mut seen = HashSet::new();
    engines.into_iter().copied().find(|&engine| !seen.insert(engine))
}

/// How often two engines have been paired.
type Meetings = HashMap<Pairing, u32>;

fn pairing(one: usize, other: usize) -> Pairing {
    [one.min(other), one.max(other)]
}

/// `ranked` is an even number of engines, best first. Two meet once more only if the round cannot be paired without.
fn pairings(ranked: &[usize], meetings: &Meetings) -> Vec<Pairing> {
    let met = |one: usize, other: usize| meetings.get(&pairing(ranked[one], ranked[other])).copied().unwrap_or(0);
    let (mut partners, mut most_met) = (vec![None; ranked.len()], 0);
    while partners.iter().filter(|partner| partner.is_none()).count() > 1 {
        pair_more(&mut partners, &|one, other| met(one, other) <= most_met);
        most_met += 1;
    }
    let places = partners.into_iter().enumerate().filter_map(|(place, partner)| Some((place, partner?)));
    places.filter(|(place, partner)| place < partner).map(|(one, other)| pairing(ranked[one], ranked[other])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Rounds among engines whose ranks drift by a few places.
    fn most_meetings(engines: usize, rounds: u64, seed: u64) -> u32 {
        let mut meetings = Meetings::new();
        for round in 0..rounds {
            let mut ranked = Vec::from_iter(0..engines);
            ranked.sort_by_key(|&engine| engine as u64 + scramble([seed, round, engine as u64]) % 4);
            let paired = pairings(&ranked, &meetings);
            let mut seated = paired.concat();
            seated.sort_unstable();
            assert_eq!(seated, Vec::from_iter(0..engines));
            paired.into_iter().for_each(|pairing| *meetings.entry(pairing).or_default() += 1);
        }
        meetings.into_values().max().unwrap()
    }

    #[test]
    fn everyone_plays_once_a_round_and_meets_nobody_twice() {
        for seed in 0..5 {
            for (engines, rounds) in [(4, 3), (10, 5), (30, 12), (100, 20)] {
                assert_eq!(most_meetings(engines, rounds, seed), 1, "{engines} engines, seed {seed}");
            }
        }
    }

    #[test]
    fn rematches_are_spread_once_everyone_has_met() {
        assert_eq!([most_meetings(2, 5, 0), most_meetings(4, 9, 0)], [5, 3]);
    }

    #[test]
    fn the_leaders_give_way_so_that_the_last_two_need_no_rematch() {
        assert_eq!(pairings(&[0, 1, 2, 3], &Meetings::from([([2, 3], 1)])), [[0, 3], [1, 2]]);
    }
}
