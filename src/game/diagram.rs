//! A position drawn in text, with the board's lines or loops.

use super::fen::side_letter;
use super::{Point, Position};

/// The lines of the picture. Men are `W` and `B`, so that no file's letter looks like one.
pub(crate) fn diagram(position: &Position) -> Vec<String> {
    let size = position.rules.variant.size();
    let points = (0..size).rev().flat_map(|rank| (0..size).filter_map(move |file| Point::new(file, rank)));
    let mut men = points.map(|point| position.man_on(point).map_or('.', |side| side_letter(side).to_ascii_uppercase()));
    let mut fill = |symbol: char| if symbol == 'o' { men.next().unwrap_or(symbol) } else { symbol };
    position.rules.variant.layout().picture.lines().map(|line| line.chars().map(&mut fill).collect()).collect()
}
