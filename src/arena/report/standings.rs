//! The standings and the cross table as markup, for `--html`, the live pages and the site alike.
//!
//! A link has no address here. Its `data-` attributes say which games or engine it stands for, with an engine given by
//! its place in the standings, and a page that can show those fills in the address.

use std::cmp::{Ordering, Reverse};

use maud::{Markup, html};

use super::{Report, Results};
use crate::system::Escaped;

/// For each column of the standings, its class, and the `result` and `ending` of the games that it counts, if it does.
const COLUMNS: [(&str, Option<[Option<&str>; 2]>); 9] = [
    ("rank", None),
    ("name", None),
    ("figure elo", None),
    ("figure", None),
    ("figure minor", Some([None, None])),
    ("figure minor", Some([Some("win"), None])),
    ("figure minor", Some([Some("draw"), None])),
    ("figure minor", Some([Some("loss"), None])),
    ("figure", Some([Some("loss"), Some("forfeit")])),
];

#[cfg(feature = "web")]
#[derive(serde::Serialize)]
pub(crate) struct StandingsMarkup {
    standings: String,
    cross_table: String,
}

impl Report {
    #[cfg(feature = "web")]
    pub fn to_markup(&self) -> StandingsMarkup {
        StandingsMarkup { standings: self.standings_markup().into(), cross_table: self.cross_table_markup().into() }
    }

    pub(super) fn standings_markup(&self) -> Markup {
        let table = self.standings_table();
        let origin = if self.standings.len() > 2 { "the average engine" } else { "the opponent" };
        html! {
            table #standings {
                thead { tr { @for (heading, (class, _)) in table[0].iter().zip(COLUMNS) { th scope="col" class=(class) { (heading) } } } }
                tbody { @for (place, row) in table[1..].iter().enumerate() {
                    tr { @for (cell, (class, games)) in row.iter().zip(COLUMNS) {
                        td class=(class) {
                            @if class == "name" {
                                (self.entrant(place))
                            } @else if let Some([result, ending]) = games.filter(|_| cell != "0") {
                                a data-view="games" data-engine=(place) data-result=[result] data-ending=[ending] { (cell) }
                            } @else {
                                (cell.replace("± ", "±\u{a0}"))
                            }
                        }
                    } }
                } }
            }
            div #remarks {
                p.remark {
                    @if self.games == 0 { "No game has finished yet." } @else { "Elo is measured from " (origin) ", with a 95% interval." }
                }
                dl.facts { @for (label, fact) in self.facts() { dt { (label) } dd { (self.with_names_isolated(&fact)) } } }
            }
        }
    }

    pub(super) fn cross_table_markup(&self) -> Markup {
        let rank =
            |place: usize| if self.standings[place].withdrawn { "-".to_owned() } else { (place + 1).to_string() };
        let lead = |results: Results| match results.wins.cmp(&results.losses) {
            Ordering::Greater => Some("ahead"),
            Ordering::Equal => None,
            Ordering::Less => Some("behind"),
        };
        html! {
            div.scroller tabindex="0" role="group" aria-label="Cross table" { table #cross-table {
                thead { tr {
                    th scope="col" { "Engine" }
                    @for (place, of) in self.standings.iter().enumerate() {
                        th scope="col" title=(of.label()) { bdi { (Escaped(&of.name)) } (rank(place)) }
                    }
                } }
                tbody { @for (row, against) in self.cross_results().enumerate() {
                    tr {
                        th scope="row" { div { span { (rank(row)) } span { (self.entrant(row)) } } }
                        @for (column, cell) in against.into_iter().enumerate() {
                            @if let Some(results) = cell {
                                td class=[lead(results)] {
                                    a data-view="games" data-engine=(row) data-opponent=(column) { (results.points()) }
                                }
                            } @else {
                                td class=[(row == column).then_some("self")] {}
                            }
                        }
                    }
                } }
            } }
            p.remark { "Each cell has the points of its row's engine against its column's, out of their games." }
        }
    }

    fn entrant(&self, place: usize) -> Markup {
        let standing = &self.standings[place];
        html! { a data-engine=(place) { bdi { (Escaped(&standing.name)) } } @if standing.withdrawn { small { " (withdrawn)" } } }
    }

    /// Sets apart the names that could turn the figures beside them round, as one in Hebrew would.
    pub(super) fn with_names_isolated(&self, mut text: &str) -> Markup {
        let names = self.standings.iter().map(|of| &of.name).chain(self.not_started.iter().map(|of| &of.name));
        let names = Vec::from_iter(names.filter(|name| !name.is_ascii()).map(|name| Escaped(name).to_string()));
        let mut parts = Vec::new();
        while let Some((start, Reverse(length))) =
            names.iter().filter_map(|name| Some((text.find(name.as_str())?, Reverse(name.len())))).min()
        {
            parts.push((&text[..start], &text[start..start + length]));
            text = &text[start + length..];
        }
        html! { @for (before, name) in parts { (before) bdi { (name) } } (text) }
    }
}
