//! XBoard's spelling of moves, positions and options.

use nom::Parser;
use nom::character::complete::char;
use nom::combinator::all_consuming;
use nom::multi::separated_list1;

use super::plies::{Hop, Ply};
use crate::game::{FenError, Point, Position, Rules, Score, point_name};
use crate::option::OptionKind;
use crate::search::Report;

const PASS: &str = "@@@@";
/// XBoard shows a score this far out, plus the moves to the end, as a mate.
const MATE_SCORE: i64 = 100_000;

/// A jump comes as legs through its victim, and perhaps through its landing point before that.
pub(super) fn read_ply(text: &str) -> Option<Ply> {
    if text == PASS {
        return Some(Ply::Pass);
    }
    let (_, legs) = all_consuming(separated_list1(char(','), (point_name, point_name))).parse(text).ok()?;
    let (from, to) = (legs.first()?.0, legs.last()?.1);
    let mut stops = legs[1..].iter().map(|leg| leg.0).filter(|&stop| stop != to);
    let (over, another) = (stops.next(), stops.next());
    another.is_none().then_some(Ply::Hop(Hop { from, to, over }))
}

pub(super) fn write_ply(ply: Ply) -> String {
    match ply {
        Ply::Pass => format!("move {PASS}"),
        Ply::Hop(Hop { from, to, over: None }) => format!("move {from}{to}"),
        Ply::Hop(Hop { from, to, over: Some(victim) }) => format!("move {from}{victim},\nmove {victim}{to}"),
    }
}

pub(super) fn read_point(text: &str) -> Option<Point> {
    all_consuming(point_name).parse(text).ok().map(|(_, point)| point)
}

/// Our men are `O` and `o`, in the knight's place of the lion variant, which has moves of two legs.
pub(super) fn write_setup(start: &Position) -> String {
    let (size, fen) = (start.rules().variant().size(), start.to_string());
    let board = fen.split(' ').next().unwrap_or_default().replace('w', "O").replace('b', "o");
    format!("setup (.O.....o....) {size}x{size}+0_lion {board} w - - 0 1")
}

pub(super) fn read_fen(rules: Rules, text: &str) -> Result<Position, FenError> {
    let (board, rest) = text.split_once(' ').unwrap_or((text, ""));
    let without_chess_fields: Vec<&str> = rest.split_whitespace().filter(|&field| field != "-").collect();
    Position::from_fen(
        rules,
        &format!("{} {}", board.replace('O', "w").replace('o', "b"), without_chess_fields.join(" ")),
    )
}

/// A board of colour letters.
pub(super) fn write_highlight(size: u8, colours: &[(Point, char)]) -> String {
    let colour = |file, rank| {
        colours.iter().find(|(point, _)| Some(*point) == Point::new(file, rank)).map_or('1', |found| found.1)
    };
    let ranks: Vec<String> = (0..size).rev().map(|rank| (0..size).map(|file| colour(file, rank)).collect()).collect();
    let board =
        (2..=size).rev().fold(ranks.join("/"), |text, run| text.replace(&"1".repeat(run.into()), &run.to_string()));
    format!("highlight {board}")
}

pub(super) fn write_option(name: &str, kind: &OptionKind, default: &str) -> String {
    let control = match kind {
        OptionKind::Check => format!("-check {}", u8::from(default == "true")),
        OptionKind::Spin(range) => format!("-spin {default} {} {}", range.start(), range.end()),
        OptionKind::Combo(words) => {
            let starred = words.iter().map(|&word| if word == default { format!("*{word}") } else { word.to_owned() });
            format!("-combo {}", starred.collect::<Vec<_>>().join(" /// "))
        }
        OptionKind::Button => "-button".to_owned(),
        OptionKind::Text => format!("-string {default}"),
    };
    format!("feature option=\"{name} {control}\"")
}

pub(super) fn write_thinking(position: &Position, report: &Report) -> String {
    let score = match report.score {
        Score::Centimen(estimate) => i64::from(estimate),
        Score::WinIn(plies) => MATE_SCORE + i64::from(plies.div_ceil(2)),
        Score::LossIn(plies) => -MATE_SCORE - i64::from(plies.div_ceil(2)),
    };
    let line = position.write_line(&report.line).join(" ");
    format!("{} {score} {} {} {line}", report.depth, report.time.as_millis() / 10, report.nodes)
}
