//! Reading what an engine says. Whatever is not understood is skipped, as UCI asks.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use nom::Parser;
use nom::combinator::{map_res, verify};
use nom::multi::many0;

use super::tokens::word;
use super::{DeclaredOption, Dialect};
use crate::game::Score;
use crate::option::EMPTY_TEXT;
use crate::system::Quoted;

/// One line from an engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    /// `id name`.
    Name(String),
    /// `id author`.
    Author(String),
    /// `option`.
    Option(DeclaredOption),
    /// `uciok` or `ugiok`, whichever was asked for.
    HandshakeOk,
    /// `readyok`.
    ReadyOk,
    /// `info`, other than `info string`.
    Info(SearchInfo),
    /// An error or a warning.
    Complaint(Complaint),
    /// The move as the engine wrote it, which may be anything.
    BestMove(String),
    /// The answer to a `query`.
    Response(String),
    /// Anything else.
    Other,
}

/// An `info string` line whose text begins with "error" or "warning". It displays as that text, quoted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Complaint {
    /// Otherwise it is a warning.
    pub is_error: bool,
    text: String,
}

impl Complaint {
    /// The text after its first word.
    pub fn cause(&self) -> &str {
        self.text.trim_start_matches(char::is_alphabetic).trim_start_matches([':', ' '])
    }
}

impl fmt::Display for Complaint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Quoted(&self.text).fmt(f)
    }
}

/// One `info` line. What the engine did not say is `None`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SearchInfo {
    /// In plies.
    pub depth: Option<u32>,
    /// `seldepth`.
    pub selective_depth: Option<u32>,
    /// Counts from 1, which it is when the engine does not say.
    pub multi_pv: usize,
    /// For the side to move. `None` if the engine gave only a bound.
    pub score: Option<Score>,
    /// `wdl`: wins, draws and losses in a thousand.
    pub chances: Option<[u32; 3]>,
    /// The positions searched.
    pub nodes: Option<u64>,
    /// `nps`.
    pub nodes_per_second: Option<u64>,
    /// `hashfull`.
    pub hash_permille: Option<u32>,
    /// `tbhits`.
    pub table_hits: Option<u64>,
    /// Since the search began.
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

/// Takes a number from the front of `rest`, if there is one.
fn number<N: FromStr>(rest: &mut &str) -> Option<N> {
    let (beyond, number) = map_res(word, str::parse).parse(rest).ok()?;
    *rest = beyond;
    Some(number)
}

/// Takes the words before the next of `keys` from the front of `rest`.
fn phrase<'a>(rest: &mut &'a str, keys: &[&str]) -> Vec<&'a str> {
    let (beyond, words) = many0(verify(word, |found: &str| !keys.contains(&found))).parse(rest).unwrap_or_default();
    *rest = beyond;
    words
}

impl Message {
    pub(super) fn parse(mut line: &str, dialect: Dialect) -> Self {
        let is_prefixed = !phrase(&mut line, &COMMANDS).is_empty();
        let Ok((arguments, command)) = word(line) else { return Self::Other };
        let (rest, first) = word(arguments).unwrap_or_default();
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
            ("id", "author", _) => Self::Author(rest.trim().to_owned()),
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
    while let Ok((beyond, key)) = word(rest) {
        rest = beyond;
        match key {
            "depth" => info.depth = number(&mut rest),
            "seldepth" => info.selective_depth = number(&mut rest),
            "multipv" => info.multi_pv = number(&mut rest).unwrap_or(1).max(1),
            "cp" => info.score = number(&mut rest).map(Score::Centimen),
            "mate" => info.score = number(&mut rest).map(|distance| mate_score(distance, dialect)),
            "lowerbound" | "upperbound" => is_bound = true,
            "nodes" => info.nodes = number(&mut rest),
            "nps" => info.nodes_per_second = number(&mut rest),
            "hashfull" => info.hash_permille = number(&mut rest),
            "tbhits" => info.table_hits = number(&mut rest),
            "wdl" => info.chances = chances(&mut rest),
            "time" => info.time = number(&mut rest).map(Duration::from_millis),
            "pv" => info.pv = phrase(&mut rest, &INFO_KEYS).into_iter().map(str::to_owned).collect(),
            "string" => break,
            _ => {}
        }
    }
    SearchInfo { score: info.score.filter(|_| !is_bound), ..info }
}

fn chances(rest: &mut &str) -> Option<[u32; 3]> {
    Some([number(rest)?, number(rest)?, number(rest)?])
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
    let (kind, fields) = (fields.get(1).copied().unwrap_or_default(), fields.get(2..).unwrap_or_default());
    let mut option = DeclaredOption { name: name.join(" "), kind: kind.to_owned(), ..DeclaredOption::default() };
    let after = |key| fields.iter().position(|&word| word == key).map_or(&[][..], |at| &fields[at + 1..]);
    let default = match kind {
        "spin" => {
            let number_after = |key| after(key).first().and_then(|text| text.parse().ok());
            [option.default, option.min, option.max] = ["default", "min", "max"].map(number_after);
            after("default").get(..1).unwrap_or_default()
        }
        "combo" => {
            let (default, choices) = combo(fields);
            option.choices = choices.iter().map(|words| words.join(" ")).collect();
            default
        }
        _ => after("default"),
    };
    DeclaredOption { default_text: if default == [EMPTY_TEXT] { String::new() } else { default.join(" ") }, ..option }
}

type Words<'a> = &'a [&'a str];

/// The default and the choices. The default may also come after one of them.
fn combo(fields: Words<'_>) -> (Words<'_>, Vec<Words<'_>>) {
    let mut parts = fields.split(|&word| word == "var");
    if let Some(["default", default @ ..]) = parts.next() {
        return (default, parts.collect());
    }
    let (mut default, mut choices): (Words, Vec<Words>) = (&[], parts.collect());
    for choice in &mut choices {
        if let Some(others) = choice.iter().skip(1).position(|&word| word == "default") {
            (*choice, default) = (&choice[..=others], &choice[others + 2..]);
        }
    }
    (default, choices)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_info_line_is_read_in_any_order() {
        let line = "info pv a1a2 b1b2 time 7 multipv 2 new 1 score mate -3 depth 9 nodes 50 wdl 1 2 997 string depth 1";
        let expected = SearchInfo {
            depth: Some(9),
            multi_pv: 2,
            score: Some(Score::LossIn(6)),
            nodes: Some(50),
            time: Some(Duration::from_millis(7)),
            pv: vec!["a1a2".into(), "b1b2".into()],
            chances: Some([1, 2, 997]),
            ..SearchInfo::default()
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
            ("id author readyok", Message::Author("readyok".into())),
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
        for (declaration, name, default, choices) in [
            ("Steps type combo default default var default var any", "Steps", "default", &["default", "any"][..]),
            ("Book type type combo default min var min var by default", "Book type", "min", &["min", "by default"]),
            ("Last type combo var default var so bold default so bold", "Last", "so bold", &["default", "so bold"]),
            ("Text type string default a var b", "Text", "a var b", &[]),
            ("Path type string default <empty>", "Path", "", &[]),
            ("Size type spin min -1 default 4 max 9", "Size", "4", &[]),
            ("Odd type file", "Odd", "", &[]),
            ("Bare", "Bare", "", &[]),
        ] {
            let read = option(declaration);
            assert_eq!((read.name.as_str(), read.default_text.as_str()), (name, default));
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
