//! Every engine's rating and its interval, each under the engine's name.

use maud::{Markup, html};

use super::Standing;
use super::plot::{Axis, WIDTH};
use super::sections::with_error;
use crate::system::Escaped;

/// `None` if no engine has a rating.
pub(super) fn rating_bars(standings: &[Standing]) -> Option<Markup> {
    let rated = Vec::from_iter(standings.iter().filter_map(|of| Some((of, of.elo?, of.elo_error.unwrap_or(0.0)))));
    let widen =
        |(low, high): (f64, f64), &(_, elo, error): &(_, f64, f64)| (low.min(elo - error), high.max(elo + error));
    let axis = Axis { values: rated.iter().fold((-1.0, 1.0), widen), pixels: (0.0, WIDTH) };
    let bars = html! {
        figure.ratings {
            @for &(standing, elo, error) in &rated {
                div { bdi { (Escaped(&standing.name)) } span { (with_error(standing.elo, standing.elo_error)) } }
                svg height="16" aria-hidden="true" {
                    @for tick in axis.ticks(5) { line.grid x1=(axis.percent(tick)) x2=(axis.percent(tick)) y2="16" {} }
                    line.series x1=(axis.percent(elo - error)) x2=(axis.percent(elo + error)) y1="8" y2="8" {}
                    circle cx=(axis.percent(elo)) cy="8" r="4" {}
                }
            }
            svg height="18" aria-hidden="true" {
                @for tick in axis.ticks(5) { text x=(axis.percent(tick)) y="14" text-anchor="middle" { (tick) } }
            }
        }
    };
    (!rated.is_empty()).then_some(bars)
}
