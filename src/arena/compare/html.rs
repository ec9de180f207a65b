//! A comparison as one page that needs no other file and runs no script.

use maud::{Markup, PreEscaped, html};

use super::charts::{Row, bar, chart, curve, dot, legend, ring, stack, whisker};
use super::tables::{Section, percent, with_interval};
use super::{Comparison, Outcomes, Profile};
use crate::arena::report::{page, table};
use crate::arena::settings::ExactValue;

impl Comparison {
    pub fn to_html(&self) -> String {
        let body = html! {
            style { (PreEscaped(include_str!("charts.css"))) }
            (section(self.results_section()))
            (self.score_chart())
            (self.draws_chart())
            (section(self.first_moves_section()))
            @for profile in self.tournaments.iter().filter(|profile| !profile.first_moves.is_empty()) {
                (profile.first_moves_chart())
            }
            (section(self.course_section()))
            (self.lengths_chart())
            (self.choices_chart())
            (self.lead_chart())
            (section(self.endings_section()))
            (self.endings_chart())
        };
        page("Rules compared", &body)
    }

    /// `draw` gives a tournament's figure and marks, if it has any.
    fn rows(&self, draw: impl Fn(&Profile) -> Option<(String, Markup)>) -> impl Iterator<Item = Row> {
        let row = move |profile| draw(profile).map(|(figure, marks)| Row { label: profile.label(), figure, marks });
        self.tournaments.iter().filter_map(row)
    }

    fn score_chart(&self) -> Markup {
        let row = |profile: &Profile| {
            profile.first_mover.score_row(format!("{}, from {}", profile.label(), profile.origin()))
        };
        score_chart("The first mover's score", self.tournaments.iter().map(row))
    }

    fn draws_chart(&self) -> Markup {
        let rows = self.rows(|Profile { first_mover: all, .. }| {
            let marks = html! { (whisker(all.draw_interval?)) (dot(all.draw_share?)) };
            Some((with_interval(all.draw_share, all.draw_interval), marks))
        });
        chart("The share of draws", &percent_scale(), html! { "with its 95% interval" }, rows)
    }

    /// A round number of plies that no game exceeds, and its scale.
    fn ply_scale(&self) -> (f64, Vec<String>) {
        let longest = self.tournaments.iter().filter_map(|profile| Some(profile.lengths.as_ref()?.longest)).max();
        let step = longest.unwrap_or(0).max(1).div_ceil(40) * 10;
        (4.0 * step as f64, (0..=4).map(|index| (index * step).to_string()).collect())
    }

    fn lengths_chart(&self) -> Markup {
        let (most, scale) = self.ply_scale();
        let rows = self.rows(|profile| {
            let (of, place) = (profile.lengths.as_ref()?, |plies: usize| plies as f64 / most);
            let (all, middle) =
                ([of.shortest, of.longest].map(place), [of.lower_quartile, of.upper_quartile].map(place));
            Some((format!("median {}", of.median), html! { (whisker(all)) (bar(middle)) (dot(place(of.median))) }))
        });
        chart("Length in plies", &scale, html! { "from the shortest to the longest, with the middle half" }, rows)
    }

    fn choices_chart(&self) -> Markup {
        let (most_plies, scale) = self.ply_scale();
        let means =
            self.tournaments.iter().flat_map(|profile| &profile.choices).flat_map(|of| of.by_ply.iter().flatten());
        let most = means.fold(1.0, |most, &mean| mean.max(most)).ceil();
        let rows = self.rows(|profile| {
            let of = profile.choices.as_ref()?;
            // The two sides' plies are taken together, or the side with more men would make the curve a zigzag.
            let point = |(ply, means): (usize, &[Option<f64>])| {
                Some(((ply as f64 + 0.5) / most_plies, f64::midpoint(means[0]?, means[1]?) / most))
            };
            let points = of.by_ply.windows(2).enumerate().filter_map(point);
            Some((format!("mean {:.1}", of.mean), curve(points)))
        });
        chart("Moves to choose from, by ply", &scale, html! { "in strips that reach from 0 to " (most) }, rows)
    }

    fn lead_chart(&self) -> Markup {
        let rows = self.rows(|profile| {
            let share = profile.lead_changes.as_ref()?.share_of_games;
            Some((percent(Some(share)), bar([0.0, share])))
        });
        chart("Games in which the lead changes", &percent_scale(), html! {}, rows)
    }

    fn endings_chart(&self) -> Markup {
        let endings = self.endings();
        let rows = self.rows(|profile| {
            let (commonest, _) = profile.endings.iter().max_by_key(|&(_, games)| games)?;
            let shares = endings.iter().map(|ending| profile.ending_share(ending).unwrap_or(0.0));
            Some((format!("{} {commonest}", percent(profile.ending_share(commonest))), stack(shares)))
        });
        chart("Endings", &percent_scale(), legend(&endings), rows)
    }
}

impl Profile {
    fn first_moves_chart(&self) -> Markup {
        let rows = self.first_moves.iter().map(|first| first.outcomes.score_row(first.name.clone()));
        score_chart(&format!("{}: the score of each first move", self.label()), rows)
    }
}

impl Outcomes {
    fn score_row(&self, label: String) -> Row {
        let place = |value| match value {
            ExactValue::Win => 1.0,
            ExactValue::Draw => 0.5,
            ExactValue::Loss => 0.0,
        };
        let marks = html! {
            @if let Some((score, interval)) = self.score.zip(self.score_interval) { (whisker(interval)) (dot(score)) }
            @if let Some(value) = self.exact { (ring(place(value))) }
        };
        let figure =
            if self.games == 0 { "not played".to_owned() } else { with_interval(self.score, self.score_interval) };
        Row { label, figure, marks }
    }
}

fn score_chart(title: &str, rows: impl Iterator<Item = Row>) -> Markup {
    chart(title, &percent_scale(), html! { "with its 95% interval, and a ring at any exact value" }, rows)
}

fn percent_scale() -> [String; 5] {
    [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| percent(Some(share)))
}

fn section(section: Section) -> Markup {
    html! { h2 { (section.title) } (table(&section.table)) @for note in section.notes { p { (note) } } }
}
