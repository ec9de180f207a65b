//! Adding up the games of one tournament.

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::Path;

use anyhow::{Context, ensure};

use super::course::Course;
use super::{Choices, FirstMove, LeadChanges, Lengths, Origin, Outcomes, Profile};
use crate::arena::settings::{ExactValue, START};
use crate::arena::stats::interval;
use crate::arena::store::{GAMES, GameLines, Manifest};
use crate::arena::wording::{display_path, rules_in_words, spelled_out};
use crate::game::{Position, Rules};
use crate::option::Word;
use crate::record::GameRecord;

#[derive(Default)]
struct Sums {
    rules: Option<Rules>,
    forfeits: u64,
    has_openings: bool,
    distinct: HashSet<u64>,
    all: Sample,
    by_first_move: BTreeMap<String, Sample>,
    lengths: Vec<usize>,
    endings: BTreeMap<&'static str, u64>,
    /// For each ply, the positions and their legal moves.
    choices: Vec<(u64, u64)>,
    forced: u64,
    lead_changes: u64,
    games_with_lead_change: u64,
}

#[derive(Default)]
struct Sample {
    /// The first mover's losses, draws and wins.
    results: [u64; 3],
    trials: HashSet<u64>,
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

fn ratio(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

impl Profile {
    pub fn read(directory: &Path) -> anyhow::Result<Self> {
        let manifest = Manifest::read(directory)?;
        let mut sums = Sums { rules: manifest.as_ref().map(Manifest::rules).transpose()?, ..Sums::default() };
        let (mut lines, mut seen) = (GameLines::open(&directory.join(GAMES))?, HashSet::new());
        while let Some(game) = lines.next_game::<GameRecord>()? {
            if seen.insert(hash((game.round, &game.white, &game.black))) {
                sums.add(&game).map_err(|cause| lines.error(cause))?;
            }
        }
        let rules = sums.rules.with_context(|| format!("{} holds no game and no manifest", display_path(directory)))?;
        let study = manifest.and_then(|manifest| manifest.study);
        let (name, exact) = study.map_or((rules_in_words(&rules), BTreeMap::new()), |entry| (entry.name, entry.exact));
        for first_move in exact.keys().filter(|&key| key != START) {
            sums.by_first_move.entry(first_move.clone()).or_default();
        }
        let first_move = |(name, sample): (&String, &Sample)| FirstMove {
            name: name.clone(),
            outcomes: sample.outcomes(exact.get(name).copied()),
        };
        let games = sums.lengths.len() as u64;
        let lead_changes = ratio(sums.lead_changes, games).zip(ratio(sums.games_with_lead_change, games));
        Ok(Self {
            name,
            directory: spelled_out(directory),
            game: rules.variant(),
            rules,
            forfeits: sums.forfeits,
            distinct_games: sums.distinct.len() as u64,
            starts_from: if sums.has_openings { Origin::Openings } else { Origin::Start },
            first_mover: sums.all.outcomes(exact.get(START).copied().filter(|_| !sums.has_openings)),
            first_moves: sums.by_first_move.iter().map(first_move).collect(),
            choices: sums.choices(),
            lengths: Lengths::of(sums.lengths),
            endings: sums.endings,
            lead_changes: lead_changes.map(|(mean, share_of_games)| LeadChanges { mean, share_of_games }),
        })
    }
}

impl Sums {
    fn add(&mut self, game: &GameRecord) -> anyhow::Result<()> {
        let course = Course::of(game)?;
        let rules = *course.start.rules();
        ensure!(*self.rules.get_or_insert(rules) == rules, "this game has other rules than the rest");
        let is_from_start = course.start.repeats(&Position::start(rules));
        self.has_openings |= !is_from_start || game.opening_plies > 0;
        if game.reason.is_forfeit() {
            self.forfeits += 1;
            return Ok(());
        }
        let whole = hash((&game.start_fen, &game.moves, game.result));
        self.distinct.insert(whole);
        // Games from one opening go alike, so they are one trial. A first move alone is what its row is about.
        let opening = &game.moves[..game.opening_plies.min(game.moves.len())];
        let trial = if is_from_start && opening.len() <= 1 { whole } else { hash((&game.start_fen, opening)) };
        let by_first_move =
            course.first_move.filter(|_| is_from_start).map(|name| self.by_first_move.entry(name).or_default());
        for sample in by_first_move.into_iter().chain([&mut self.all]) {
            sample.results[game.result.half_points(course.start.turn())] += 1;
            sample.trials.insert(trial);
        }
        self.lengths.push(game.moves.len());
        *self.endings.entry(game.reason.word()).or_default() += 1;
        self.choices.resize(self.choices.len().max(course.choices.len()), (0, 0));
        for ((positions, moves), &legal) in self.choices.iter_mut().zip(&course.choices).skip(opening.len()) {
            (*positions, *moves) = (*positions + 1, *moves + legal as u64);
            self.forced += u64::from(legal == 1);
        }
        self.lead_changes += course.lead_changes;
        self.games_with_lead_change += u64::from(course.lead_changes > 0);
        Ok(())
    }

    fn choices(&self) -> Option<Choices> {
        let (positions, moves) = self.choices.iter().fold((0, 0), |sum, at_ply| (sum.0 + at_ply.0, sum.1 + at_ply.1));
        let by_ply = self.choices.iter().map(|&(positions, moves)| ratio(moves, positions)).collect();
        Some(Choices { mean: ratio(moves, positions)?, forced_share: ratio(self.forced, positions)?, by_ply })
    }
}

impl Sample {
    fn outcomes(&self, exact: Option<ExactValue>) -> Outcomes {
        let ([losses, draws, wins], trials) = (self.results, self.trials.len() as u64);
        let games = losses + draws + wins;
        Outcomes {
            games,
            wins,
            draws,
            losses,
            trials,
            score: ratio(2 * wins + draws, 2 * games),
            score_interval: interval(&self.results, trials),
            draw_share: ratio(draws, games),
            draw_interval: interval(&[losses + wins, draws], trials),
            exact,
        }
    }
}

impl Lengths {
    fn of(mut lengths: Vec<usize>) -> Option<Self> {
        lengths.sort_unstable();
        let mean = ratio(lengths.iter().sum::<usize>() as u64, lengths.len() as u64)?;
        let [shortest, lower_quartile, median, upper_quartile, longest] =
            [0, 1, 2, 3, 4].map(|quarters| lengths[(quarters * lengths.len()).div_ceil(4).saturating_sub(1)]);
        Some(Self { shortest, lower_quartile, median, upper_quartile, longest, mean })
    }
}
