//! Charts with a row for each tournament. Their words are HTML and not SVG, so that they keep their size on a phone.

use maud::{Markup, html};

/// Okabe and Ito's colours, which people with any kind of colour vision can tell apart.
const COLOURS: [&str; 6] = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"];

pub(super) struct Row {
    pub label: String,
    pub figure: String,
    pub marks: Markup,
}

/// `scale` names evenly spaced places from the left edge to the right.
pub(super) fn chart(title: &str, scale: &[String], legend: Markup, rows: impl IntoIterator<Item = Row>) -> Markup {
    let gaps = scale.len().saturating_sub(1).max(1);
    html! {
        figure.chart {
            figcaption { b { (title) } " " (legend) }
            @for Row { label, figure, marks } in rows {
                div.words { bdi { (label) } span { (figure) } }
                svg role="img" aria-label={ (label) ": " (figure) } {
                    @for place in (0..scale.len()).map(|index| at(index as f64 / gaps as f64)) {
                        line.rule x1=(place) x2=(place) y1="0" y2="100%" {}
                    }
                    (marks)
                }
            }
            div.scale { @for name in scale { span { span { (name) } } } }
        }
    }
}

fn at(share: f64) -> String {
    format!("{:.1}%", 100.0 * share.clamp(0.0, 1.0))
}

pub(super) fn dot(place: f64) -> Markup {
    html! { circle cx=(at(place)) cy="50%" r="4" {} }
}

pub(super) fn ring(place: f64) -> Markup {
    html! { circle.ring cx=(at(place)) cy="50%" r="7" {} }
}

pub(super) fn whisker([from, to]: [f64; 2]) -> Markup {
    html! { line.whisker x1=(at(from)) x2=(at(to)) y1="50%" y2="50%" {} }
}

pub(super) fn bar([from, to]: [f64; 2]) -> Markup {
    html! { rect.bar x=(at(from)) width=(at(to - from)) y="15%" height="70%" {} }
}

/// Shares that add up to one, in the colours of [`legend`].
pub(super) fn stack(shares: impl IntoIterator<Item = f64>) -> Markup {
    let spans = shares.into_iter().scan(0.0, |end, share| Some((std::mem::replace(end, *end + share), share)));
    html! {
        @for ((from, share), colour) in spans.zip(COLOURS.iter().cycle()) {
            rect x=(at(from)) width=(at(share)) y="15%" height="70%" fill=(colour) {}
        }
    }
}

pub(super) fn legend(names: &[&str]) -> Markup {
    html! {
        @for (name, colour) in names.iter().zip(COLOURS.iter().cycle()) {
            span.key { span style={ "color: " (colour) } { "■ " } (name) } " "
        }
    }
}

/// Both coordinates are from 0 to 1.
pub(super) fn curve(points: impl Iterator<Item = (f64, f64)>) -> Markup {
    let points = Vec::from_iter(points.map(|(across, up)| format!("{across:.3},{:.3}", 1.0 - up)));
    html! { svg.curve viewBox="0 0 1 1" preserveAspectRatio="none" { polyline points=(points.join(" ")) {} } }
}
