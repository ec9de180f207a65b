//! Reading what an engine says. Whatever is not understood is skipped, as UCI asks.

use std::str::FromStr;
use std::time::Duration;

use nom::bytes::complete::take_till1;
use nom::character::complete::multispace0;
use nom::combinator::{iterator, map_res, opt, verify};
use nom::multi::many0;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::options::DeclaredOption;
use crate::game::Score;
use crate::protocol::Dialect;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Heard {
    Name(String),
    Option(DeclaredOption),
    HandshakeOk,
    ReadyOk,
    Info(SearchInfo),
    /// An `info string` line.
    Note(String),
    /// The move as the engine wrote it, which may be anything.
    BestMove(String),
    Response(String),
    Other,
}

/// One `info` line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SearchInfo {
    pub depth: Option<u32>,
    /// Counts from 1, which it is when the engine does not say.
    pub multi_pv: usize,
    /// For the side to move. A UCI `mate N` reads as `2 * N` plies, the most that it can mean.
    pub score: Option<Score>,
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
    /// As the engine wrote it, so not always legal.
    pub pv: Vec<String>,
}

const INFO_KEYS: [&str; 12] = [
    "depth", "seldepth", "multipv", "score", "nodes", "nps", "time", "hashfull", "tbhits", "wdl", "currmove", "string",
];
const OPTION_KEYS: [&str; 5] = ["type", "default", "min", "max", "var"];

fn token(input: &str) -> IResult<&str, &str> {
    preceded(multispace0, take_till1(|symbol| matches!(symbol, ' ' | '\t' | '\r' | '\n'))).parse(input)
}

/// Takes a number from the front of `rest`, if there is one.
fn number<N: FromStr>(rest: &mut &str) -> Option<N> {
    let (beyond, number) = map_res(token, str::parse).parse(rest).ok()?;
    *rest = beyond;
    Some(number)
}

/// Takes the words before the next of `keys` from the front of `rest`.
fn phrase<'a>(rest: &mut &'a str, keys: &[&str]) -> Vec<&'a str> {
    let (beyond, words) = many0(verify(token, |word: &str| !keys.contains(&word))).parse(rest).unwrap_or_default();
    *rest = beyond;
    words
}

impl Heard {
    pub(super) fn parse(line: &str, dialect: Dialect) -> Self {
        let Ok((rest, (first, second))) = (token, opt(token)).parse(line) else { return Self::Other };
        let after_first = line.trim_start()[first.len()..].trim();
        match (first, second, dialect) {
            ("info", Some("string"), _) => Self::Note(rest.trim().to_owned()),
            ("info", ..) => Self::Info(info(after_first, dialect)),
            ("bestmove", best, _) => Self::BestMove(best.unwrap_or_default().to_owned()),
            ("readyok", ..) => Self::ReadyOk,
            ("uciok", _, Dialect::Uci) | ("ugiok", _, Dialect::Ugi) => Self::HandshakeOk,
            ("id", Some("name"), _) => Self::Name(rest.trim().to_owned()),
            ("option", Some("name"), _) => Self::Option(option(rest)),
            ("response", ..) => Self::Response(after_first.to_owned()),
            _ => Self::Other,
        }
    }
}

fn info(mut rest: &str, dialect: Dialect) -> SearchInfo {
    let mut info = SearchInfo { multi_pv: 1, ..SearchInfo::default() };
    while let Ok((beyond, key)) = token(rest) {
        rest = beyond;
        match key {
            "depth" => info.depth = number(&mut rest),
            "multipv" => info.multi_pv = number(&mut rest).unwrap_or(1).max(1),
            "cp" => info.score = number(&mut rest).map(Score::Centimen),
            "mate" => info.score = number(&mut rest).map(|distance| forced_end(distance, dialect)),
            "nodes" => info.nodes = number(&mut rest),
            "time" => info.time = number(&mut rest).map(Duration::from_millis),
            "pv" => info.pv = phrase(&mut rest, &INFO_KEYS).into_iter().map(str::to_owned).collect(),
            "string" => break,
            _ => {}
        }
    }
    info
}

fn forced_end(distance: i32, dialect: Dialect) -> Score {
    let plies = distance.unsigned_abs().saturating_mul(if dialect == Dialect::Uci { 2 } else { 1 });
    if distance > 0 { Score::WinIn(plies) } else { Score::LossIn(plies) }
}

fn option(mut rest: &str) -> DeclaredOption {
    let mut option = DeclaredOption { name: phrase(&mut rest, &["type"]).join(" "), ..DeclaredOption::default() };
    let field = |input| {
        let (mut rest, key) = token(input)?;
        let value = phrase(&mut rest, &OPTION_KEYS).join(" ");
        Ok((rest, (key, value)))
    };
    for (key, value) in iterator(rest, field) {
        match key {
            "type" => option.kind = value,
            "min" => option.least = value.parse().ok(),
            "max" => option.most = value.parse().ok(),
            "var" => option.choices.push(value),
            _ => {}
        }
    }
    option
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_info_line_is_read_in_any_order() {
        let line = "info pv a1a2 b1b2 time 7 multipv 2 new 1 score mate -3 lowerbound depth 9 nodes 50 string depth 1";
        let expected = SearchInfo {
            depth: Some(9),
            multi_pv: 2,
            score: Some(Score::LossIn(6)),
            nodes: Some(50),
            time: Some(Duration::from_millis(7)),
            pv: vec!["a1a2".into(), "b1b2".into()],
        };
        assert_eq!(Heard::parse(line, Dialect::Uci), Heard::Info(expected));
        let Heard::Info(info) = Heard::parse("info score mate 3 depth x", Dialect::Ugi) else { panic!() };
        assert_eq!((info.score, info.depth, info.multi_pv), (Some(Score::WinIn(3)), None, 1));
    }

    #[test]
    fn options_keep_their_spaces() {
        let line = "option name Play Style type combo default a var a var very bold";
        let Heard::Option(option) = Heard::parse(line, Dialect::Uci) else { panic!() };
        assert_eq!((option.name.as_str(), option.choices), ("Play Style", vec!["a".into(), "very bold".into()]));
    }

    #[test]
    fn a_best_move_is_its_first_word() {
        assert_eq!(Heard::parse("bestmove\tc2c3 ponder c4c2", Dialect::Ugi), Heard::BestMove("c2c3".into()));
        assert_eq!(Heard::parse("bestmove", Dialect::Ugi), Heard::BestMove(String::new()));
        assert_eq!(Heard::parse("uciok", Dialect::Ugi), Heard::Other);
    }
}
