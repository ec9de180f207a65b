//! A comparison in words and cells, which the terminal and the page both show.

use std::collections::BTreeSet;
use std::fmt;

use super::{Comparison, Origin, Outcomes, Profile};
use crate::arena::report::{Table, aligned, sameness_warning};
use crate::arena::wording::counted;
use crate::system::Escaped;

const NONE: &str = "-";
const FROM_START: &str =
    "From the start, the engines chose every move, so the score measures the first move's advantage.";
const FROM_OPENINGS: &str = "From openings, the score is that of the side that moves first in the record. It measures \
    the openings, and is not the first move's advantage.";
const INTERVALS: &str = "Brackets hold 95% intervals, for which copies of a game count once, and so do all the games \
    from one opening that is more than a first move. Exact values are those of perfect play.";
const COURSE: &str = "Choices are the legal moves in a position, and a forced position has one. The lead changes when \
    the side with more men comes to have fewer, outside an exchange.";

pub(super) struct Section {
    pub title: &'static str,
    pub table: Table,
    pub notes: Vec<String>,
}

/// Only none and all read as 0% and 100%.
pub(super) fn percent(share: Option<f64>) -> String {
    match share.map(|share| 100.0 * share) {
        None => NONE.to_owned(),
        Some(few) if few > 0.0 && few < 1.0 => "<1%".to_owned(),
        Some(most) if most > 99.0 && most < 100.0 => ">99%".to_owned(),
        Some(percent) => format!("{percent:.0}%"),
    }
}

pub(super) fn with_interval(share: Option<f64>, interval: Option<[f64; 2]>) -> String {
    let range = interval.map(|[low, high]| format!(" ({:.0} to {:.0})", 100.0 * low, 100.0 * high));
    percent(share) + &range.unwrap_or_default()
}

impl Outcomes {
    fn cells(&self) -> [String; 3] {
        let exact = self.exact.map_or(NONE.to_owned(), |value| value.to_string());
        [with_interval(self.score, self.score_interval), exact, with_interval(self.draw_share, self.draw_interval)]
    }
}

impl Profile {
    pub(super) fn label(&self) -> String {
        Escaped(&self.name).to_string()
    }

    pub(super) fn origin(&self) -> &'static str {
        if self.starts_from == Origin::Start { "the start" } else { "openings" }
    }

    pub(super) fn ending_share(&self, ending: &str) -> Option<f64> {
        self.endings.get(ending).map(|&games| games as f64 / self.first_mover.games as f64)
    }

    fn caveats(&self) -> impl Iterator<Item = String> {
        let forfeits = (self.forfeits > 0).then(|| format!("{} left out", counted(self.forfeits, "forfeit")));
        let caveats = forfeits.into_iter().chain(sameness_warning(self.distinct_games, self.first_mover.games));
        caveats.map(|caveat| format!("Warning: {}: {caveat}.", self.label()))
    }
}

impl Comparison {
    /// `rows` gives the cells after a tournament's number and name.
    fn table(&self, header: &[&str], rows: impl Fn(&Profile) -> Vec<Vec<String>>) -> Table {
        let mut table = vec![["#", "Tournament"].iter().chain(header).map(ToString::to_string).collect()];
        for (profile, number) in self.tournaments.iter().zip(1_usize..) {
            for (index, cells) in rows(profile).into_iter().enumerate() {
                let heading = if index == 0 { [number.to_string(), profile.label()] } else { Default::default() };
                table.push(heading.into_iter().chain(cells).collect());
            }
        }
        table
    }

    pub(super) fn endings(&self) -> Vec<&'static str> {
        let all = BTreeSet::from_iter(self.tournaments.iter().flat_map(|profile| profile.endings.keys().copied()));
        all.into_iter().collect()
    }

    pub(super) fn results_section(&self) -> Section {
        let table = self.table(&["From", "Games", "Distinct", "First mover's score", "Exact", "Draws"], |profile| {
            let counts = [profile.first_mover.games, profile.distinct_games].map(|count| count.to_string());
            vec![[profile.origin().to_owned()].into_iter().chain(counts).chain(profile.first_mover.cells()).collect()]
        });
        let any_from = |origin| self.tournaments.iter().any(|profile| profile.starts_from == origin);
        let notes =
            [any_from(Origin::Start).then_some(FROM_START), any_from(Origin::Openings).then_some(FROM_OPENINGS)];
        let notes = notes.into_iter().flatten().chain([INTERVALS]).map(str::to_owned);
        Section {
            title: "Results",
            table,
            notes: notes.chain(self.tournaments.iter().flat_map(Profile::caveats)).collect(),
        }
    }

    pub(super) fn first_moves_section(&self) -> Section {
        let table = self.table(&["Move", "Games", "First mover's score", "Exact", "Draws"], |profile| {
            let rows = profile.first_moves.iter().map(|first| {
                let heading = [Escaped(&first.name).to_string(), first.outcomes.games.to_string()];
                heading.into_iter().chain(first.outcomes.cells()).collect()
            });
            rows.collect()
        });
        let notes = (table.len() == 1).then(|| "No record begins at the start position.".to_owned());
        Section { title: "Results by first move", table, notes: notes.into_iter().collect() }
    }

    pub(super) fn course_section(&self) -> Section {
        let header = ["Median plies", "Middle half", "Choices", "Forced", "Lead changes", "Games with one"];
        let table = self.table(&header, |Profile { lengths, choices, lead_changes, .. }| {
            let cells = [
                lengths.as_ref().map(|of| of.median.to_string()),
                lengths.as_ref().map(|of| format!("{} to {}", of.lower_quartile, of.upper_quartile)),
                choices.as_ref().map(|of| format!("{:.1}", of.mean)),
                choices.as_ref().map(|of| percent(Some(of.forced_share))),
                lead_changes.as_ref().map(|of| format!("{:.2}", of.mean)),
                lead_changes.as_ref().map(|of| percent(Some(of.share_of_games))),
            ];
            vec![cells.map(|cell| cell.unwrap_or(NONE.to_owned())).to_vec()]
        });
        Section { title: "How the games went", table, notes: vec![COURSE.to_owned()] }
    }

    pub(super) fn endings_section(&self) -> Section {
        let endings = self.endings();
        let shares =
            |profile: &Profile| vec![endings.iter().map(|ending| percent(profile.ending_share(ending))).collect()];
        Section { title: "Endings", table: self.table(&endings, shares), notes: Vec::new() }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sections =
            [self.results_section(), self.first_moves_section(), self.course_section(), self.endings_section()];
        for (index, Section { title, table, notes }) in sections.into_iter().enumerate() {
            writeln!(f, "{}{title}\n\n{}", if index == 0 { "" } else { "\n" }, aligned(table))?;
            if !notes.is_empty() {
                writeln!(f, "\n{}", notes.join("\n"))?;
            }
        }
        Ok(())
    }
}
