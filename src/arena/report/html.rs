//! The report as one page that needs no other file and runs no script.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::Report;
use super::plot::Plot;
use super::rating_bars::rating_bars;
use super::sections::Table;
use crate::arena::stats::{Counts, Estimate};
use crate::system::Escaped;

const AROUND_ZERO: [f64; 2] = [-1.0, 1.0];

impl Report {
    pub fn to_html(&self) -> String {
        let body = html! {
            (self.standings_markup())
            h2 { "Cross table" }
            (self.cross_table_markup())
            @if let Some(bars) = rating_bars(&self.standings).filter(|_| self.standings.len() > 2) {
                h2 { "Elo, with 95% intervals" }
                (bars)
            }
            @for plot in [self.elo_plot(), self.llr_plot()].into_iter().flatten() {
                h2 { (self.with_names_isolated(&plot.title)) }
                (plot.to_svg())
            }
        };
        page(&self.title(), &body)
    }

    /// As in "A against B", if there are just two engines.
    fn match_name(&self) -> Option<String> {
        let ([_, _], [only]) = (&self.standings[..], &self.matches[..]) else { return None };
        Some(format!("{} against {}", Escaped(&only.first), Escaped(&only.second)))
    }

    /// A match's Elo as its pairs came in.
    fn elo_plot(&self) -> Option<Plot> {
        let title = format!("Elo of {}, with its 95% interval", self.match_name()?);
        let point = |&pairs: &[u64; 5]| {
            let estimate = Estimate::of(Counts::Pairs(pairs));
            Some((pairs.iter().sum(), estimate.elo?, estimate.elo_error))
        };
        let points = Vec::from_iter(self.history.iter().filter_map(point));
        let plot = Plot { title, across: "pairs", points, is_line: true, levels: Vec::new(), spans: AROUND_ZERO };
        (!plot.points.is_empty()).then_some(plot)
    }

    fn llr_plot(&self) -> Option<Plot> {
        let test = self.sprt.as_ref()?;
        let point = |pairs: &[u64; 5]| (pairs.iter().sum(), test.settings.llr(Counts::Pairs(*pairs)), None);
        let points = [[0; 5]].iter().chain(&self.history).map(point).collect();
        let levels = ["H0", "H1"].into_iter().zip(test.bounds).collect();
        let of_match = self.match_name().map(|name| format!(": {name}")).unwrap_or_default();
        let title = format!("LLR, between the SPRT's bounds{of_match}");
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
            body { main { h1 { (title) } (body) } }
        }
    };
    page.into_string() + "\n"
}

pub(in crate::arena) fn table(rows: &Table) -> Markup {
    html! {
        div.wide tabindex="0" { table {
            @for (index, row) in rows.iter().enumerate() {
                tr { @for cell in row { @if index == 0 { th scope="col" { (cell) } } @else { td { (cell) } } } }
            }
        } }
    }
}
