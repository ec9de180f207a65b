//! Adding up a tally.

use std::collections::{BTreeMap, HashSet};

use super::{Lengths, Match, NotStarted, Report, Results, Standing, Test};
use crate::arena::stats::{Counts, Estimate, HeadToHead, Sprt, ratings};
use crate::arena::tally::{Pairing, Pentanomial, Played, Tally};
use crate::option::Word;
use crate::record::Version;

const HISTORY_POINTS: u64 = 300;

impl Results {
    fn add(&mut self, half_points: u8) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][usize::from(half_points)] += 1;
        self.games += 1;
        self.score = Some((self.wins as f64 + self.draws as f64 / 2.0) / self.games as f64);
    }
}

impl Report {
    pub(in crate::arena) fn new(tally: &Tally, excluded: &[String], sprt: Option<Sprt>) -> Self {
        let mut kept: Vec<usize> =
            (0..tally.names.len()).filter(|&engine| !excluded.contains(&tally.names[engine])).collect();
        let not_started = |&engine: &usize| {
            let absence = tally.absence(engine);
            Some(NotStarted {
                name: tally.names[engine].clone(),
                cause: absence.not_started?,
                failure: absence.failure,
            })
        };
        let not_started = kept.iter().filter_map(not_started).collect();
        let players: HashSet<usize> = tally.pairings().flatten().collect();
        kept.retain(|&engine| players.contains(&engine) || tally.absence(engine).not_started.is_none());
        let mut report = Self {
            version: Version,
            game: tally.rules.map(|rules| rules.variant()),
            rules: tally.rules,
            games: 0,
            scored_games: 0,
            replayed_games: 0,
            replayed_pairs: 0,
            duplicate_games: tally.duplicates,
            distinct_games: 0,
            standings: Vec::new(),
            not_started,
            matches: Vec::new(),
            sprt: None,
            first_mover: Results::default(),
            lengths: None,
            endings: BTreeMap::new(),
            forfeits: BTreeMap::new(),
            history: Vec::new(),
        };
        let (mut results, mut lengths) = (vec![Results::default(); tally.names.len()], BTreeMap::new());
        let (mut meetings, mut hashes) = (Vec::new(), Vec::new());
        for pairing in
            tally.pairings().filter(|pairing| pairing.iter().all(|engine| kept.binary_search(engine).is_ok()))
        {
            let pairs = report.add_match(tally, pairing, &mut results, &mut lengths);
            meetings.push(HeadToHead { engines: pairing, pairs });
            hashes.extend(tally.pairs(pairing).flatten().flatten().map(|game| game.hash));
        }
        hashes.sort_unstable();
        hashes.dedup();
        report.distinct_games = hashes.len() as u64;
        report.replayed_games = 2 * report.replayed_pairs;
        report.games = report.scored_games + report.replayed_games;
        report.lengths = Lengths::of(&lengths, report.scored_games);
        report.standings = standings(tally, &kept, &results, meetings);
        for standing in &mut report.standings {
            standing.forfeits = report.forfeits.get(&standing.name).map_or(0, |causes| causes.values().sum());
        }
        if let [first, second] = kept[..] {
            report.trace_match(tally, [first, second], sprt);
        }
        report
    }

    fn add_game(&mut self, game: Played, names: [&str; 2]) {
        self.scored_games += 1;
        self.first_mover.add(game.for_first_mover);
        *self.endings.entry(game.ending.word()).or_default() += 1;
        if game.ending.is_forfeit() {
            let loser = names[usize::from(game.for_first > 0)].to_owned();
            *self.forfeits.entry(loser).or_default().entry(game.ending.word()).or_default() += 1;
        }
    }

    /// Adds the pairing's match, and returns its pairs.
    fn add_match(
        &mut self,
        tally: &Tally,
        [one, other]: Pairing,
        by_engine: &mut [Results],
        lengths: &mut BTreeMap<u16, u64>,
    ) -> [u64; 5] {
        let (mut pentanomial, mut results) = (Pentanomial::default(), Results::default());
        let is_new =
            |pair: &[Option<Played>; 2]| pair[0].zip(pair[1]).is_none_or(|games| pentanomial.add(games.into()));
        for game in tally.pairs([one, other]).filter(is_new).flatten().flatten() {
            results.add(game.for_first);
            by_engine[one].add(game.for_first);
            by_engine[other].add(2 - game.for_first);
            *lengths.entry(game.plies).or_default() += 1;
            self.add_game(game, [one, other].map(|engine| tally.names[engine].as_str()));
        }
        self.replayed_pairs += pentanomial.replayed;
        let ([first, second], pairs) = ([one, other].map(|engine| tally.names[engine].clone()), pentanomial.pairs);
        self.matches.push(Match { first, second, results, pairs, estimate: Estimate::of(Counts::Pairs(pairs)) });
        pairs
    }

    /// Goes through the pairs in order, as the run did.
    fn trace_match(&mut self, tally: &Tally, pairing: Pairing, sprt: Option<Sprt>) {
        let total: u64 = self.matches.iter().flat_map(|only| only.pairs).sum();
        let stride = total.div_ceil(HISTORY_POINTS);
        let (mut pentanomial, mut decision, mut count) = (Pentanomial::default(), None, 0);
        // A round that is still missing, as another shard's may be, could change the verdict of those after it.
        let unbroken = (1..).take_while(|&round| tally.pair(pairing, round).iter().all(Option::is_some)).count();
        for (index, games) in tally.pairs(pairing).filter_map(|[one, other]| one.zip(other)).enumerate() {
            if !pentanomial.add(games.into()) {
                continue;
            }
            count += 1;
            if let (Some(test), None) = (sprt, decision)
                && index < unbroken
            {
                decision = test.verdict(test.llr(Counts::Pairs(pentanomial.pairs))).zip(Some(count));
            }
            if count % stride == 0 || count == total || decision.is_some_and(|(_, after)| after == count) {
                self.history.push(pentanomial.pairs);
            }
        }
        let (verdict, decided_after_pairs) = decision.unzip();
        self.sprt = sprt.map(|settings| {
            let llr = settings.llr(Counts::Pairs(pentanomial.pairs));
            Test { settings, bounds: settings.bounds(), llr, verdict, decided_after_pairs }
        });
    }
}

fn standings(tally: &Tally, kept: &[usize], results: &[Results], mut meetings: Vec<HeadToHead>) -> Vec<Standing> {
    meetings.retain(|meeting| meeting.pairs != [0; 5]);
    let mut elos = vec![(None, None); results.len()];
    if let (&[first, second], [only]) = (kept, &meetings[..]) {
        let Estimate { elo, elo_error, .. } = Estimate::of(Counts::Pairs(only.pairs));
        (elos[first], elos[second]) = ((elo, elo_error), (elo.map(|elo| 0.0 - elo), elo_error));
    } else {
        // An engine that has yet to finish a pair must not keep the others from being rated.
        let mut rated: Vec<usize> = meetings.iter().flat_map(|meeting| meeting.engines).collect();
        rated.sort_unstable();
        rated.dedup();
        for meeting in &mut meetings {
            meeting.engines = meeting.engines.map(|engine| rated.partition_point(|&other| other < engine));
        }
        for (&engine, rating) in rated.iter().zip(ratings(rated.len(), &meetings).unwrap_or_default()) {
            elos[engine] = (Some(rating.elo), rating.error);
        }
    }
    let standing = |&engine: &usize| {
        let (elo, elo_error) = elos[engine];
        let (name, withdrawn) = (tally.names[engine].clone(), tally.absence(engine).withdrawn);
        Standing { name, results: results[engine], elo, elo_error, forfeits: 0, withdrawn }
    };
    let mut standings: Vec<Standing> = kept.iter().map(standing).collect();
    // Rounded, so that ratings which differ only by rounding errors leave the entrants in their order.
    let rank = |standing: &Standing| {
        (!standing.withdrawn, standing.elo.map(|elo| (elo * 1e3).round()), standing.results.score)
    };
    standings.sort_by(|one, other| rank(other).partial_cmp(&rank(one)).unwrap_or(std::cmp::Ordering::Equal));
    standings
}

impl Lengths {
    /// `counts` holds the number of games of each length.
    fn of(counts: &BTreeMap<u16, u64>, games: u64) -> Option<Self> {
        let mut up_to = counts.iter().scan(0, |sum, (&plies, count)| {
            *sum += count;
            Some((plies, *sum))
        });
        Some(Self {
            shortest: *counts.first_key_value()?.0,
            median: up_to.find(|&(_, sum)| 2 * sum >= games)?.0,
            mean: counts.iter().map(|(&plies, &count)| u64::from(plies) * count).sum::<u64>() as f64 / games as f64,
            longest: *counts.last_key_value()?.0,
        })
    }
}
