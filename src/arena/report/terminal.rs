//! The report for a terminal.

use std::fmt;

use comfy_table::{CellAlignment, presets};

use super::Report;
use super::sections::{Facts, Table, estimate_facts, sprt_fact};
use crate::arena::stats::{Counts, Estimate, Sprt};

/// One of more engines fits no terminal, and is left to the page.
const WIDEST_CROSSTABLE: usize = 24;

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n\n{}\n", self.title(), aligned(self.standings_table()))?;
        if (3..=WIDEST_CROSSTABLE).contains(&self.standings.len()) {
            writeln!(f, "{}\n", aligned(self.crosstable()))?;
        }
        f.write_str(&labelled(self.facts()))
    }
}

impl Report {
    /// Each cell is the points of its row's engine against its column's.
    fn crosstable(&self) -> Table {
        let ranks = (1..=self.standings.len()).map(|rank| rank.to_string());
        let header = ["#".to_owned(), "Engine".to_owned()].into_iter().chain(ranks.clone()).collect();
        let rows = self.standings.iter().zip(ranks).zip(self.cross_results()).map(|((standing, rank), against)| {
            let cells = against.into_iter().map(|cell| cell.map_or("-".to_owned(), |results| results.points()));
            [rank, standing.label()].into_iter().chain(cells).collect()
        });
        [header].into_iter().chain(rows).collect()
    }
}

pub(crate) fn counts_as_text(counts: Counts, sprt: Option<Sprt>) -> String {
    let mut facts = estimate_facts(&Estimate::of(counts));
    facts.extend(sprt.map(|test| {
        let llr = test.llr(counts);
        sprt_fact(&test, llr, &test.verdict(llr).map_or("undecided".into(), |verdict| format!("{verdict} accepted")))
    }));
    labelled(facts)
}

fn labelled(facts: Facts) -> String {
    facts.iter().map(|(label, fact)| format!("{label:<16}{fact}\n")).collect()
}

pub(in crate::arena) fn aligned(rows: Table) -> String {
    let mut table = comfy_table::Table::new();
    table.load_style(presets::NOTHING).add_rows(rows);
    for column in table.column_iter_mut() {
        column.set_padding((0, 2));
        column.set_cell_alignment(if column.index == 1 { CellAlignment::Left } else { CellAlignment::Right });
    }
    table.trim_fmt()
}
