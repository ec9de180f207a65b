//! All that a GUI needs to draw a game and take a move without knowing the rules: the JSON of `query state`.

use serde::Serialize;

use super::alquerque::lines;
use super::surakarta::circuits::{self, CIRCUITS};
use super::written_move::WrittenMove;
use super::{Game, Move, Point, Points, Position, Rules, Side, Variant, result_word};
use crate::option::Word;

const VERSION: u32 = 1;
/// The most routes given for one move.
const ROUTE_CAP: usize = 1024;

#[derive(Serialize)]
pub(crate) struct State {
    version: u32,
    game: Variant,
    rules: Rules,
    fen: String,
    turn: Side,
    result: &'static str,
    reason: &'static str,
    points: Vec<PlacedPoint>,
    lines: Vec<Vec<Point>>,
    loops: Vec<Loop>,
    circuits: Vec<Vec<Point>>,
    men: Vec<Man>,
    marks: Vec<String>,
    last: Option<MoveState>,
    moves: Vec<MoveState>,
}

#[derive(Serialize)]
struct PlacedPoint {
    name: Point,
    x: u8,
    y: u8,
}

/// Three quarters of a circle round a corner of the board.
#[derive(Serialize)]
pub(super) struct Loop {
    pub from: Point,
    pub to: Point,
    pub centre: Point,
    pub radius: u8,
    pub circuit: u8,
}

#[derive(Serialize)]
struct Man {
    point: Point,
    side: Side,
}

#[derive(Serialize)]
pub(crate) struct MoveState {
    #[serde(rename = "move")]
    name: String,
    from: Option<Point>,
    to: Option<Point>,
    huff: Option<Point>,
    captures: Vec<Point>,
    routes: Vec<Route>,
}

#[derive(Serialize)]
struct Route {
    #[serde(rename = "move")]
    name: String,
    points: Vec<Point>,
    /// The man taken by each jump, or by the slide.
    captures: Vec<Point>,
    loops: Vec<usize>,
}

impl State {
    pub fn of(game: &Game) -> Self {
        let position = game.position();
        let (rules, outcome) = (*position.rules(), game.outcome());
        let points = Points::board(rules.variant.size()).sorted();
        let has_circuits = rules.variant.has_loops();
        Self {
            version: VERSION,
            game: rules.variant,
            rules,
            fen: position.to_string(),
            turn: position.turn(),
            result: result_word(outcome),
            reason: outcome.map_or("none", |outcome| outcome.reason.word()),
            points: points.iter().map(|&name| PlacedPoint { name, x: name.file(), y: name.rank() }).collect(),
            lines: straight_lines(rules.variant),
            loops: Loop::all(rules.variant),
            circuits: CIRCUITS.iter().filter(|_| has_circuits).map(|circuit| circuit.points.sorted()).collect(),
            men: points.iter().filter_map(|&point| Some(Man { point, side: position.man_on(point)? })).collect(),
            marks: position.marks().names(),
            last: game.last_move().map(|(before, played)| MoveState::of(before, before.write_move(played), played)),
            moves: position
                .named_moves()
                .into_iter()
                .map(|(name, legal)| MoveState::of(position, name, legal))
                .collect(),
        }
    }
}

/// Each straight line drawn on the board, as its points from end to end.
pub(crate) fn straight_lines(variant: Variant) -> Vec<Vec<Point>> {
    let next = variant.layout().along_line;
    let mut found = Vec::new();
    for direction in 0..4 {
        for start in Points::board(variant.size()) {
            if next(start, direction).is_some() && next(start, direction + 4).is_none() {
                found.push(std::iter::successors(Some(start), |&point| next(point, direction)).collect());
            }
        }
    }
    found
}

impl Loop {
    pub fn all(variant: Variant) -> Vec<Self> {
        circuits::loops().filter(|_| variant.has_loops()).filter_map(Self::between).collect()
    }

    fn between((from, to): (Point, Point)) -> Option<Self> {
        let edge = |line: u8| if line < 3 { 0 } else { 5 };
        let centre = Point::new(edge(from.file()), edge(from.rank()))?;
        let radius = from.file().abs_diff(to.file());
        Some(Self { from, to, centre, radius, circuit: radius - 1 })
    }
}

impl MoveState {
    pub fn of(position: &Position, name: String, played: Move) -> Self {
        let captures = played.captured().sorted();
        let routes = if position.rules.variant.has_loops() && !played.is_quiet() {
            let slides = circuits::slides(position.men, played.from(), played.to()).into_iter();
            slides
                .map(|slide| Route {
                    name: name.clone(),
                    points: slide.points,
                    captures: captures.clone(),
                    loops: slide.loops,
                })
                .collect()
        } else {
            position
                .routes(played)
                .into_iter()
                .take(ROUTE_CAP)
                .map(|points| Route::by_landings(played, points))
                .collect()
        };
        let (from, to) = played.ends().unzip();
        Self { name, from, to, huff: played.huff(), captures, routes }
    }
}

impl Route {
    fn by_landings(played: Move, points: Vec<Point>) -> Self {
        let jumps = points.windows(2).filter(|_| !played.captured().is_empty());
        let captures = jumps.map(|leg| lines::victim(leg[0], leg[1])).collect();
        let written = WrittenMove { huff: played.huff(), route: points };
        Self { name: written.to_string(), points: written.route, captures, loops: Vec::new() }
    }
}
