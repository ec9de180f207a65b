//! A report in words and cells, which the terminal and the page both show.

use std::collections::HashMap;

use super::{Match, Report, Results, Standing, Test};
use crate::arena::stats::{Estimate, Sprt};
use crate::arena::wording::{counted, rules_in_words};
use crate::system::Escaped;

const UNDEFINED: &str = "n/a";
/// In fewer games than this, two that are the same are no surprise.
const LEAST_GAMES_FOR_WARNING: u64 = 4;

/// The first row is the header. The second column holds names, and the others numbers.
pub(in crate::arena) type Table = Vec<Vec<String>>;
/// Labels and what they stand for.
pub(super) type Facts = Vec<(&'static str, String)>;

pub(in crate::arena) fn signed(number: Option<f64>, decimals: usize) -> String {
    let scale = 10f64.powi(decimals as i32);
    // Adding zero turns a negative zero into a positive one.
    number.map_or(UNDEFINED.to_owned(), |number| format!("{:+.decimals$}", (number * scale).round() / scale + 0.0))
}

pub(in crate::arena) fn with_error(elo: Option<f64>, error: Option<f64>) -> String {
    signed(elo, 1) + &error.map(|error| format!(" ± {error:.1}")).unwrap_or_default()
}

fn percent(share: Option<f64>) -> String {
    share.map_or(UNDEFINED.to_owned(), |share| format!("{:.1}%", 100.0 * share))
}

fn listed<'a>(counts: impl IntoIterator<Item = (&'a &'static str, &'a u64)>) -> String {
    counts.into_iter().map(|(word, count)| format!("{count} {word}")).collect::<Vec<_>>().join(", ")
}

pub(super) fn estimate_facts(estimate: &Estimate) -> Facts {
    vec![
        ("Elo", with_error(estimate.elo, estimate.elo_error)),
        ("Normalized Elo", with_error(estimate.nelo, estimate.nelo_error)),
        ("LOS", percent(estimate.los)),
    ]
}

pub(super) fn sprt_fact(test: &Sprt, llr: f64, state: &str) -> (&'static str, String) {
    let (Sprt { elo0, elo1, model, .. }, [lower, upper]) = (test, test.bounds());
    (
        "SPRT",
        format!("{state}; LLR {} ({lower:.2}, {upper:.2}) for {elo0} against {elo1} {model} Elo", signed(Some(llr), 2)),
    )
}

impl Results {
    /// Out of the games.
    pub(super) fn points(&self) -> String {
        format!("{}/{}", self.wins as f64 + self.draws as f64 / 2.0, self.games)
    }

    fn summary(&self) -> String {
        format!("+{} ={} -{} ({})", self.wins, self.draws, self.losses, percent(self.score))
    }
}

impl Standing {
    pub(super) fn label(&self) -> String {
        format!("{}{}", Escaped(&self.name), if self.withdrawn { " (withdrawn)" } else { "" })
    }
}

/// What to say when at most half of the games are distinct.
pub(in crate::arena) fn sameness_warning(distinct: u64, games: u64) -> Option<String> {
    let advice = "for games that differ, use more openings or give Qirkat some Variety";
    (games >= LEAST_GAMES_FOR_WARNING && 2 * distinct <= games).then(|| {
        let are = if distinct == 1 { "is" } else { "are" };
        format!("only {distinct} of the {games} games {are} distinct, so they tell less than they seem to; {advice}")
    })
}

impl Report {
    pub fn warning(&self) -> Option<String> {
        sameness_warning(self.distinct_games, self.games)
    }

    pub(super) fn title(&self) -> String {
        let Some(rules) = self.rules else { return "no games".to_owned() };
        let replayed = (self.replayed_games > 0).then(|| format!(", and {} more replayed", self.replayed_games));
        let total = counted(self.scored_games, "game") + &replayed.unwrap_or_default();
        format!("{}: {total}", rules_in_words(&rules))
    }

    pub(super) fn standings_table(&self) -> Table {
        let header = ["#", "Engine", "Elo", "Score", "Games", "Wins", "Draws", "Losses", "Forfeits"].map(str::to_owned);
        let rows = self.standings.iter().zip(1..).map(|(standing, rank): (_, usize)| {
            let Results { games, wins, draws, losses, score } = standing.results;
            let elo = with_error(standing.elo, standing.elo_error);
            let rank = if standing.withdrawn { "-".to_owned() } else { rank.to_string() };
            let counts = [games, wins, draws, losses, standing.forfeits].map(|count| count.to_string());
            [rank, standing.label(), elo, percent(score)].into_iter().chain(counts).collect()
        });
        [header.to_vec()].into_iter().chain(rows).collect()
    }

    /// For each engine in the order of the standings, its results against each.
    pub(super) fn cross_results(&self) -> impl Iterator<Item = Vec<Option<Results>>> {
        let mut cells = HashMap::new();
        for Match { first, second, results, .. } in &self.matches {
            let score = results.score.map(|score| 1.0 - score);
            let turned = Results { wins: results.losses, losses: results.wins, score, ..*results };
            cells.extend([((first, second), *results), ((second, first), turned)]);
        }
        let against = move |row: &'_ Standing| {
            Vec::from_iter(self.standings.iter().map(|column| cells.get(&(&row.name, &column.name)).copied()))
        };
        self.standings.iter().map(against)
    }

    pub(super) fn facts(&self) -> Facts {
        let mut facts = Facts::new();
        if let ([_, _], [only]) = (&self.standings[..], &self.matches[..]) {
            let (first, second) = (Escaped(&only.first), Escaped(&only.second));
            facts.push(("Match", format!("{first} against {second} {}", only.results.summary())));
            facts.extend(estimate_facts(&only.estimate));
            facts.push(("Pairs", format!("{:?} from two losses to two wins", only.pairs)));
        }
        if let Some(Test { settings, llr, verdict, decided_after_pairs, .. }) = &self.sprt {
            let accepted = |(verdict, pairs)| format!("{verdict} accepted after {}", counted(pairs, "pair"));
            let state = verdict.zip(*decided_after_pairs).map_or("undecided".into(), accepted);
            let question = self
                .matches
                .first()
                .map(|only| format!("whether {} is stronger than {}: ", Escaped(&only.first), Escaped(&only.second)));
            facts.push(sprt_fact(settings, *llr, &(question.unwrap_or_default() + &state)));
        }
        if let Some(lengths) = &self.lengths {
            facts.push(("First mover", self.first_mover.summary()));
            let super::Lengths { shortest, median, mean, longest } = lengths;
            facts.push(("Plies", format!("mean {mean:.1}, median {median}, from {shortest} to {longest}")));
            facts.push(("Endings", listed(&self.endings)));
            facts.push(("Distinct games", format!("{} of {}", self.distinct_games, self.games)));
        }
        let not_started = self.not_started.iter();
        facts.extend(not_started.map(|of| ("Not started", format!("{} {}", Escaped(&of.name), Escaped(&of.cause)))));
        facts.extend(
            self.forfeits.iter().map(|(name, causes)| ("Forfeits", format!("{}: {}", Escaped(name), listed(causes)))),
        );
        if self.replayed_pairs > 0 {
            let (games, pairs) = (self.replayed_games, counted(self.replayed_pairs, "pair"));
            facts.push(("Not scored", format!("{games} games, in {pairs} that replayed an earlier one move for move")));
        }
        if self.duplicate_games > 0 {
            facts.push(("Counted once", format!("{} found more than once", counted(self.duplicate_games, "game"))));
        }
        facts.extend(self.warning().map(|warning| ("Warning", warning)));
        facts
    }
}
