//! What has been played and what comes next.

use std::collections::BTreeMap;
use std::iter::Peekable;

use super::schedule::{ScheduledGame, Shard};
use super::swiss::Swiss;
use crate::arena::progress::Status;
use crate::arena::report::{signed, with_error};
use crate::arena::settings::Tournament;
use crate::arena::stats::{Counts, Estimate, Sprt};
use crate::arena::tally::{Pairing, Pentanomial, Tally};
use crate::arena::wording::counted;
use crate::game::Side;
use crate::record::GameRecord;
use crate::system::Escaped;

type Pairs<'a> = Box<dyn Iterator<Item = (Pairing, u32)> + Send + 'a>;

pub(super) enum Next {
    Play(ScheduledGame),
    /// The next round cannot be paired until the games in play have ended.
    Wait,
    Done,
}

pub(super) struct Scoreboard<'a> {
    tournament: &'a Tournament,
    /// The numbers of the engines that take part, in order.
    starters: &'a [usize],
    swiss: Option<Swiss>,
    tally: Tally,
    unstarted: Box<dyn Iterator<Item = ScheduledGame> + Send + 'a>,
    /// Pairs join `pentanomial` in the order of their rounds, not as they end, which would favour short games.
    unscored: Peekable<Pairs<'a>>,
    pentanomial: BTreeMap<Pairing, Pentanomial>,
    may_stop_early: bool,
    is_decided: bool,
    /// The games whose engines are known.
    paired: u64,
    done: u64,
    /// Each engine's losses, draws and wins, without the replayed pairs.
    results: Vec<[u64; 3]>,
}

impl<'a> Scoreboard<'a> {
    /// `tally` numbers the engines as `tournament` does.
    pub fn new(
        tournament: &'a Tournament,
        starters: &'a [usize],
        shard: Option<Shard>,
        swiss: Option<Swiss>,
        tally: Tally,
    ) -> Self {
        let nothing: Pairs = Box::new(std::iter::empty());
        let mut scoreboard = Self {
            tournament,
            starters,
            swiss,
            tally,
            unstarted: Box::new(std::iter::empty()),
            unscored: nothing.peekable(),
            pentanomial: BTreeMap::new(),
            may_stop_early: shard.is_none(),
            is_decided: false,
            paired: 0,
            done: 0,
            results: vec![[0; 3]; tournament.entrants.len()],
        };
        if scoreboard.swiss.is_some() {
            scoreboard.schedule_swiss(1);
        } else {
            scoreboard.schedule(|| Box::new(tournament.pairs(shard)));
        }
        scoreboard
    }

    /// Takes these pairs as the next to play, after all the earlier ones have ended.
    fn schedule(&mut self, all_pairs: impl Fn() -> Pairs<'a>) {
        let (starters, rounds) = (self.starters, self.tournament.rounds);
        let is_playable = move |&(pairing, round): &(Pairing, u32)| {
            round <= rounds && pairing.iter().all(|engine| starters.binary_search(engine).is_ok())
        };
        let pairs = || -> Pairs<'a> { Box::new(all_pairs().filter(is_playable)) };
        self.unscored = pairs().peekable();
        self.unstarted = Box::new(pairs().flat_map(|([first, second], round)| {
            [[first, second], [second, first]].map(|engines| ScheduledGame { round, engines })
        }));
        for (pairing, round) in pairs() {
            self.paired += 2;
            for game in self.tally.pair(pairing, round).into_iter().flatten() {
                self.count(pairing, game.for_first.into());
            }
        }
        self.score_pairs();
    }

    fn schedule_swiss(&mut self, first_round: u32) {
        let pairs = Vec::from_iter(self.swiss.iter().flat_map(|swiss| swiss.pairs(first_round)));
        self.schedule(|| Box::new(pairs.clone().into_iter()));
    }

    fn unpaired_rounds(&self) -> u32 {
        self.swiss.as_ref().map_or(0, |swiss| self.tournament.rounds.saturating_sub(swiss.rounds_paired()))
    }

    /// The games of this run's schedule, played or not.
    pub fn total(&self) -> u64 {
        self.paired + u64::from(self.unpaired_rounds()) * (self.starters.len() as u64 / 2 * 2)
    }

    /// The games that the directory will hold in the end, with those that are no longer in the schedule.
    pub fn planned_games(&self) -> u64 {
        self.tally.games + self.total() - self.done
    }

    pub fn next_game(&mut self) -> anyhow::Result<Next> {
        while !self.is_decided {
            let unplayed = self.unstarted.find(|&ScheduledGame { round, engines: [white, black] }| {
                self.tally.pair([white.min(black), white.max(black)], round)[usize::from(white > black)].is_none()
            });
            match (unplayed, self.unpaired_rounds(), &mut self.swiss) {
                (Some(game), ..) => return Ok(Next::Play(game)),
                (None, 1.., Some(_)) if self.done < self.paired => return Ok(Next::Wait),
                (None, 1.., Some(swiss)) => {
                    swiss.pair_round(self.starters.to_vec(), &self.tally)?;
                    let round = swiss.rounds_paired();
                    self.schedule_swiss(round);
                }
                _ => break,
            }
        }
        Ok(Next::Done)
    }

    pub fn record(&mut self, game: &GameRecord) -> anyhow::Result<()> {
        let engines = self.tally.add(&game.summary())?;
        self.count(engines, game.result.half_points(Side::White));
        self.score_pairs();
        Ok(())
    }

    fn count(&mut self, [one, other]: [usize; 2], half_points_of_one: usize) {
        self.done += 1;
        self.results[one][half_points_of_one] += 1;
        self.results[other][2 - half_points_of_one] += 1;
    }

    fn score_pairs(&mut self) {
        while let Some(&(pairing, round)) = self.unscored.peek()
            && let [Some(one), Some(other)] = self.tally.pair(pairing, round)
        {
            self.unscored.next();
            let pentanomial = self.pentanomial.entry(pairing).or_default();
            if !pentanomial.add([one, other]) {
                for half_points in [one, other].map(|game| usize::from(game.for_first)) {
                    self.results[pairing[0]][half_points] -= 1;
                    self.results[pairing[1]][2 - half_points] -= 1;
                }
            } else if self.may_stop_early && !self.is_decided {
                let verdict = |test: Sprt| test.verdict(test.llr(Counts::Pairs(pentanomial.pairs)));
                self.is_decided = self.tournament.sprt.and_then(verdict).is_some();
            }
        }
    }

    /// Whether the SPRT has ended the match.
    pub fn is_decided(&self) -> bool {
        self.is_decided
    }

    pub fn summary(&self) -> String {
        match (self.is_decided, self.done) {
            (true, _) => "the SPRT is already decided".to_owned(),
            (false, 0) => format!("{} to play", counted(self.total(), "game")),
            (false, done) => format!("resuming with {done} of {} played", counted(self.total(), "game")),
        }
    }

    pub fn status(&self) -> Status {
        let name = |engine: usize| Escaped(&self.tally.names[engine]);
        let record = |[losses, draws, wins]: [u64; 3]| format!("+{wins} ={draws} -{losses}");
        let mut score = if self.results.len() == 2 {
            let counts = Counts::Pairs(self.pentanomial.values().next().map_or([0; 5], |only| only.pairs));
            let Estimate { elo, elo_error, .. } = Estimate::of(counts);
            let llr = self.tournament.sprt.map(|test| format!(", LLR {}", signed(Some(test.llr(counts)), 2)));
            let (elo, llr) = (with_error(elo, elo_error), llr.unwrap_or_default());
            format!("{} against {} {}, Elo {elo}{llr}", name(0), name(1), record(self.results[0]))
        } else {
            let lead = |&engine: &usize| self.results[engine][2] as i64 - self.results[engine][0] as i64;
            let leader = self.starters.iter().copied().rev().max_by_key(lead).unwrap_or_default();
            format!("{} leads with {}", name(leader), record(self.results[leader]))
        };
        if let replayed @ 1.. = self.pentanomial.values().map(|pentanomial| 2 * pentanomial.replayed).sum::<u64>() {
            score += &format!(", and {replayed} replayed");
        }
        Status { done: self.done, remark: score }
    }

    pub fn into_tally(self) -> Tally {
        self.tally
    }
}
