//! Reading what an engine says. Whatever is not understood is skipped, as UCI asks.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use nom::bytes::complete::take_till1;
use nom::character::complete::multispace0;
use nom::combinator::{map_res, verify};
use nom::multi::many0;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::options::DeclaredOption;
use crate::game::Score;
use crate::protocol::Dialect;
use crate::system::Quoted;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Message {
    Name(String),
    Option(DeclaredOption),
    HandshakeOk,
    ReadyOk,
    Info(SearchInfo),
    Complaint(Complaint),
    /// The move as the engine wrote it, which may be anything.
    BestMove(String),
    Response(String),
    Other,
}

/// An `info string` line whose text begins with "error" or "warning". It displays as that text, quoted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Complaint {
    pub is_error: bool,
    text: String,
}

impl fmt::Display for Complaint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Quoted(&self.text).fmt(f)
    }
}

/// One `info` line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SearchInfo {
    pub depth: Option<u32>,
    /// Counts from 1, which it is when the engine does not say.
    pub multi_pv: usize,
    /// For the side to move. `None` if the engine gave only a bound.
    pub score: Option<Score>,
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
    /// As the engine wrote it, so not always legal.
    pub pv: Vec<String>,
}

const COMMANDS: [&str; 8] = ["id", "option", "uciok", "ugiok", "readyok", "info", "bestmove", "response"];
#[rustfmt::skip]
const INFO_KEYS: [&str; 18] = [
    "depth", "seldepth", "multipv", "score", "lowerbound", "upperbound", "nodes", "nps", "time", "hashfull", "tbhits",
    "wdl", "currmove", "currmovenumber", "currline", "refutation", "cpuload", "string",
];
const OPTION_TYPES: [&str; 5] = ["check", "spin", "combo", "button", "string"];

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

impl Message {
    pub(super) fn parse(mut line: &str, dialect: Dialect) -> Self {
        let is_prefixed = !phrase(&mut line, &COMMANDS).is_empty();
        let Ok((arguments, command)) = token(line) else { return Self::Other };
        let (rest, first) = token(arguments).unwrap_or_default();
        match (command, first, dialect) {
            ("info", "string", _) => complaint(rest.trim()).map_or(Self::Other, Self::Complaint),
            ("info", ..) => Self::Info(info(arguments, dialect)),
            // A debugging line may speak of its bestmove. Every move, `0000` too, has a digit.
            ("bestmove", best, _) if is_prefixed && !best.contains(|symbol: char| symbol.is_ascii_digit()) => {
                Self::Other
            }
            ("bestmove", best, _) => Self::BestMove(best.to_owned()),
            ("readyok", ..) => Self::ReadyOk,
            ("uciok", _, Dialect::Uci) | ("ugiok", _, Dialect::Ugi) => Self::HandshakeOk,
            ("id", "name", _) => Self::Name(rest.trim().to_owned()),
            ("option", "name", _) => Self::Option(option(rest)),
            ("response", ..) => Self::Response(arguments.trim().to_owned()),
            _ => Self::Other,
        }
    }
}

/// The reply that a `bestmove` line expects.
pub(super) fn ponder_move(line: &str) -> Option<String> {
    line.split_whitespace().skip_while(|&word| word != "ponder").nth(1).map(str::to_owned)
}

fn complaint(text: &str) -> Option<Complaint> {
    let label = text.split(|symbol: char| !symbol.is_alphabetic()).next()?;
    let is_error = label.eq_ignore_ascii_case("error");
    (is_error || label.eq_ignore_ascii_case("warning")).then(|| Complaint { is_error, text: text.to_owned() })
}

fn info(mut rest: &str, dialect: Dialect) -> SearchInfo {
    let (mut info, mut is_bound) = (SearchInfo { multi_pv: 1, ..SearchInfo::default() }, false);
    while let Ok((beyond, key)) = token(rest) {
        rest = beyond;
        match key {
            "depth" => info.depth = number(&mut rest),
            "multipv" => info.multi_pv = number(&mut rest).unwrap_or(1).max(1),
            "cp" => info.score = number(&mut rest).map(Score::Centimen),
            "mate" => info.score = number(&mut rest).map(|distance| mate_score(distance, dialect)),
            "lowerbound" | "upperbound" => is_bound = true,
            "nodes" => info.nodes = number(&mut rest),
            "time" => info.time = number(&mut rest).map(Duration::from_millis),
            "pv" => info.pv = phrase(&mut rest, &INFO_KEYS).into_iter().map(str::to_owned).collect(),
            "string" => break,
            _ => {}
        }
    }
    SearchInfo { score: info.score.filter(|_| !is_bound), ..info }
}

/// UGI counts plies. UCI counts the winner's moves, the last of which ends the game.
fn mate_score(distance: i32, dialect: Dialect) -> Score {
    let length = distance.unsigned_abs();
    match (distance > 0, dialect) {
        (true, Dialect::Uci) => Score::WinIn(2 * length - 1),
        (false, Dialect::Uci) => Score::LossIn(length.saturating_mul(2)),
        (true, Dialect::Ugi) => Score::WinIn(length),
        (false, Dialect::Ugi) => Score::LossIn(length),
    }
}

/// A name or a choice may hold the protocol's own words, as in `name Book type type combo default min var min`.
fn option(declaration: &str) -> DeclaredOption {
    let words: Vec<&str> = declaration.split_whitespace().collect();
    let known_type = words.windows(2).position(|pair| pair[0] == "type" && OPTION_TYPES.contains(&pair[1]));
    let name_length = known_type.or_else(|| words.iter().position(|&word| word == "type")).unwrap_or(words.len());
    let (name, fields) = words.split_at(name_length);
    let number_after = |key| fields.windows(2).find(|pair| pair[0] == key).and_then(|pair| pair[1].parse().ok());
    let kind = fields.get(1).copied().unwrap_or_default();
    let mut option = DeclaredOption { name: name.join(" "), kind: kind.to_owned(), ..DeclaredOption::default() };
    match kind {
        "spin" => [option.default, option.min, option.max] = ["default", "min", "max"].map(number_after),
        "combo" => option.choices = combo_choices(&fields[2..]),
        _ => {}
    }
    option
}

fn combo_choices(fields: &[&str]) -> Vec<String> {
    let default_comes_first = fields.first() == Some(&"default");
    let choice = |words: &[&str]| {
        let is_key = |word: &&str| !default_comes_first && *word == "default";
        let length = words.iter().skip(1).position(is_key).map_or(words.len(), |others| 1 + others);
        words[..length].join(" ")
    };
    fields.split(|&word| word == "var").skip(1).map(choice).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_info_line_is_read_in_any_order() {
        let line = "info pv a1a2 b1b2 time 7 multipv 2 new 1 score mate -3 depth 9 nodes 50 string depth 1";
        let expected = SearchInfo {
            depth: Some(9),
            multi_pv: 2,
            score: Some(Score::LossIn(6)),
            nodes: Some(50),
            time: Some(Duration::from_millis(7)),
            pv: vec!["a1a2".into(), "b1b2".into()],
        };
        assert_eq!(Message::parse(line, Dialect::Uci), Message::Info(expected));
        let Message::Info(info) = Message::parse("info score mate 3 depth x", Dialect::Ugi) else { panic!() };
        assert_eq!((info.score, info.depth, info.multi_pv), (Some(Score::WinIn(3)), None, 1));
    }

    fn score(line: &str) -> Option<Score> {
        let Message::Info(info) = Message::parse(line, Dialect::Uci) else { panic!("{line}") };
        info.score
    }

    #[test]
    fn a_bound_or_a_text_is_no_score() {
        for fields in ["score mate 9 upperbound", "score lowerbound cp 1", "nodes 9 string old score cp 900"] {
            assert_eq!(score(&format!("info {fields}")), None, "{fields}");
        }
        assert_eq!(score("info score cp 12 string not a lowerbound"), Some(Score::Centimen(12)));
    }

    #[test]
    fn a_mate_in_moves_ends_with_the_winners_move() {
        assert_eq!(score("info score mate 2"), Some(Score::WinIn(3)));
        assert_eq!(score("info score mate -2"), Some(Score::LossIn(4)));
        assert_eq!(score("info score mate 2147483647"), Some(Score::WinIn(u32::MAX - 2)));
        assert_eq!(score("info score mate -2147483648"), Some(Score::LossIn(u32::MAX)));
    }

    #[test]
    fn unknown_words_before_a_command_are_skipped() {
        for (line, expected) in [
            ("joho bestmove c2c3", Message::BestMove("c2c3".into())),
            ("[12:00] joho readyok", Message::ReadyOk),
            ("joho id name A B", Message::Name("A B".into())),
            ("looking for a bestmove now", Message::Other),
            ("info string bestmove c2c3", Message::Other),
            ("id author readyok", Message::Other),
        ] {
            assert_eq!(Message::parse(line, Dialect::Uci), expected, "{line}");
        }
    }

    #[test]
    fn only_errors_and_warnings_are_complaints() {
        let is_error = |text| complaint(text).map(|complaint| complaint.is_error);
        let texts = ["error: x", "ERROR x", "Warning: x", "errors: 0", "no error"];
        assert_eq!(texts.map(is_error), [Some(true), Some(true), Some(false), None, None]);
    }

    #[test]
    fn an_option_may_hold_the_protocols_own_words() {
        for (declaration, name, choices) in [
            ("Steps type combo default default var default var any", "Steps", &["default", "any"][..]),
            ("Book type type combo default min var min var by default", "Book type", &["min", "by default"]),
            ("Last type combo var default var very bold default very bold", "Last", &["default", "very bold"]),
            ("Text type string default a var b", "Text", &[]),
            ("Odd type file", "Odd", &[]),
            ("Bare", "Bare", &[]),
        ] {
            let read = option(declaration);
            assert_eq!(read.name, name);
            assert_eq!(read.choices, choices);
        }
    }

    #[test]
    fn options_keep_their_spaces() {
        let line = "option name Play Style type combo default a var a var very bold";
        let Message::Option(option) = Message::parse(line, Dialect::Uci) else { panic!() };
        assert_eq!((option.name.as_str(), option.choices), ("Play Style", vec!["a".into(), "very bold".into()]));
    }

    #[test]
    fn a_best_move_is_its_first_word() {
        assert_eq!(Message::parse("bestmove\tc2c3 ponder c4c2", Dialect::Ugi), Message::BestMove("c2c3".into()));
        assert_eq!(Message::parse("bestmove", Dialect::Ugi), Message::BestMove(String::new()));
        assert_eq!(Message::parse("uciok", Dialect::Ugi), Message::Other);
    }
}
