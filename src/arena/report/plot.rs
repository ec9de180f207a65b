//! A small chart in SVG. It takes the width that there is, and its words keep their size.

use maud::{Markup, html};

/// Places across are in thousandths of the width, and those down are in pixels.
pub(super) const WIDTH: f64 = 1000.0;
const HEIGHT: f64 = 280.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = HEIGHT - 40.0;

pub(in crate::arena) struct Plot {
    pub title: String,
    /// What the horizontal axis counts.
    pub across: &'static str,
    /// From left to right: a place, its value and that value's error.
    pub points: Vec<(u64, f64, Option<f64>)>,
    /// A line in a band, or else dots with bars.
    pub is_line: bool,
    /// Named values, marked all across.
    pub levels: Vec<(&'static str, f64)>,
    /// The vertical axis reaches at least from the one to the other.
    pub spans: [f64; 2],
}

/// A range of values, laid over a range of pixels.
pub(super) struct Axis {
    pub values: (f64, f64),
    pub pixels: (f64, f64),
}

impl Axis {
    fn place(&self, value: f64) -> f64 {
        let share = ((value - self.values.0) / (self.values.1 - self.values.0)).clamp(0.0, 1.0);
        (self.pixels.0 + share * (self.pixels.1 - self.pixels.0)).round()
    }

    /// For an axis that runs across.
    pub fn percent(&self, value: f64) -> String {
        format!("{}%", self.place(value) * 100.0 / WIDTH)
    }

    /// Round whole values, with no more than `most` steps between them.
    pub fn ticks(&self, most: u8) -> impl Iterator<Item = f64> {
        let least = ((self.values.1 - self.values.0) / f64::from(most)).max(1.0);
        let power = 10f64.powf(least.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power).find(|&step| step >= least);
        let step = step.unwrap_or(10.0 * power);
        let (first, last) = ((self.values.0 / step).ceil() as i64, (self.values.1 / step).floor() as i64);
        (first..=last).map(move |index| index as f64 * step)
    }
}

impl Plot {
    fn axes(&self) -> (Axis, Axis) {
        // A line's first estimates are wild, and would flatten the rest.
        let settled = self.points.iter().skip(if self.is_line { self.points.len() / 10 } else { 0 });
        let extremes =
            settled.flat_map(|&(_, value, error)| [-1.0, 1.0].map(|sign| value + sign * error.unwrap_or(0.0)));
        let values = extremes.chain(self.levels.iter().map(|&(_, level)| level));
        let (low, high) =
            values.fold(self.spans.into(), |(low, high): (f64, f64), value| (value.min(low), value.max(high)));
        let last = self.points.last().map_or(1, |point| point.0.max(1)) as f64;
        let (across, room) = (if self.is_line { (0.0, last) } else { (0.5, last + 0.5) }, (high - low) / 20.0);
        (
            Axis { values: across, pixels: (0.0, WIDTH) },
            Axis { values: (low - room, high + room), pixels: (BOTTOM, TOP) },
        )
    }

    pub fn to_svg(&self) -> Markup {
        let (x, y) = self.axes();
        // The points, each moved by so many of its errors.
        let trace = |errors: f64| -> Vec<String> {
            let known = self.points.iter().filter(|point| errors == 0.0 || point.2.is_some());
            let placed = known.map(|&(at, value, error)| (x.place(at as f64), value + errors * error.unwrap_or(0.0)));
            placed.map(|(left, value)| format!("{left},{}", y.place(value))).collect()
        };
        html! {
            svg.plot height=(HEIGHT) role="img" aria-label=(self.title) {
                @for tick in y.ticks(8) {
                    line.grid x2="100%" y1=(y.place(tick)) y2=(y.place(tick)) {}
                    text x="-6" y=(y.place(tick) + 4.0) text-anchor="end" { (tick) }
                }
                @for tick in x.ticks(5) { text x=(x.percent(tick)) y=(BOTTOM + 16.0) text-anchor="middle" { (tick) } }
                text x="50%" y=(HEIGHT - 4.0) text-anchor="middle" { (self.across) }
                @for &(name, level) in &self.levels {
                    line.level x2="100%" y1=(y.place(level)) y2=(y.place(level)) {}
                    text x="100%" dx="4" y=(y.place(level) + 4.0) { (name) }
                }
                svg viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } preserveAspectRatio="none" {
                    @if self.is_line {
                        @let band: Vec<String> = trace(1.0).into_iter().chain(trace(-1.0).into_iter().rev()).collect();
                        polygon.band points=(band.join(" ")) {}
                        polyline.series points=(trace(0.0).join(" ")) {}
                    } @else {
                        @for (high, low) in trace(1.0).iter().zip(trace(-1.0)) { polyline.series points={ (high) " " (low) } {} }
                    }
                }
                @for &(at, value, _) in self.points.iter().filter(|_| !self.is_line) {
                    circle cx=(x.percent(at as f64)) cy=(y.place(value)) r="4" {}
                }
            }
        }
    }
}
