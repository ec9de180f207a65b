//! The report as one page that needs no other file and runs no script.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::Report;
use super::plot::Plot;
use super::sections::Table;
use crate::arena::stats::{Counts, Estimate};

const AROUND_ZERO: [f64; 2] = [-1.0, 1.0];

impl Report {
    pub fn to_html(&self) -> String {
        let body = html! {
            (table(&self.standings_table()))
            dl { @for (label, fact) in self.facts() { dt { (label) } dd { (fact) } } }
            h2 { "Crosstable" }
            (table(&self.crosstable()))
            @for plot in [self.elo_plot(), self.llr_plot()].into_iter().flatten() {
                h2 { (plot.title) }
                (plot.to_svg())
            }
        };
        page(&self.title(), &body)
    }

    /// A match's Elo as its pairs came in, or else every engine's rating.
    fn elo_plot(&self) -> Option<Plot> {
        let (title, across, points): (&str, _, Vec<_>) = if self.standings.len() == 2 {
            let point = |&pairs: &[u64; 5]| {
                let estimate = Estimate::of(Counts::Pairs(pairs));
                Some((pairs.iter().sum(), estimate.elo?, estimate.elo_error))
            };
            ("Elo of the first engine, with its 95% interval", "pairs", self.history.iter().filter_map(point).collect())
        } else {
            let points = self.standings.iter().zip(1..).filter_map(|(of, rank)| Some((rank, of.elo?, of.elo_error)));
            ("Elo, with 95% intervals", "rank", points.collect())
        };
        let is_line = self.standings.len() == 2;
        (!points.is_empty()).then_some(Plot {
            title: title.to_owned(),
            across,
            points,
            is_line,
            levels: Vec::new(),
            spans: AROUND_ZERO,
        })
    }

    fn llr_plot(&self) -> Option<Plot> {
        let test = self.sprt.as_ref()?;
        let point = |pairs: &[u64; 5]| (pairs.iter().sum(), test.settings.llr(Counts::Pairs(*pairs)), None);
        let points = [[0; 5]].iter().chain(&self.history).map(point).collect();
        let levels = ["H0", "H1"].into_iter().zip(test.bounds).collect();
        let title = "LLR, between the SPRT's bounds".to_owned();
        Some(Plot { title, across: "pairs", points, is_line: true, levels, spans: AROUND_ZERO })
    }
}

pub(in crate::arena) fn page(title: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body { h1 { (title) } (body) }
        }
    };
    page.into_string() + "\n"
}

pub(in crate::arena) fn table(rows: &Table) -> Markup {
    html! {
        div.wide { table {
            @for (index, row) in rows.iter().enumerate() {
                tr { @for cell in row { @if index == 0 { th scope="col" { (cell) } } @else { td { (cell) } } } }
            }
        } }
    }
}
