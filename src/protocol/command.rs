//! What a client says to an engine.

use nom::Parser;
use strum::{IntoStaticStr, VariantArray};

use super::tokens::{keyword, word, words_until};
use super::{CommandError, Dialect, Go, line_text};
use crate::option::Word;

/// The first word of a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Verb {
    Uci,
    Ugi,
    IsReady,
    SetOption,
    UciNewGame,
    UgiNewGame,
    Position,
    Moves,
    Go,
    Stop,
    PonderHit,
    Quit,
    Debug,
    Query,
    #[strum(serialize = "d")]
    Diagram,
    Eval,
    Help,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Query {
    P1Turn,
    GameOver,
    Result,
    Reason,
    Fen,
    Moves,
    State,
    Value,
    Book,
}

/// A command whose form is right. Its FEN, moves and option are still only text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Handshake(Dialect),
    IsReady,
    SetOption { name: String, value: String },
    NewGame,
    Position { fen: Option<String>, moves: Vec<String> },
    Moves(Vec<String>),
    Go(Go),
    Stop,
    PonderHit,
    Quit,
    Debug(bool),
    Query(Query),
    QueryOption(String),
    Diagram,
    Eval,
    Help,
}

/// The words of a line that may be unreadable, for deciding how to refuse it.
fn rough_words(line: &[u8]) -> impl Iterator<Item = std::borrow::Cow<'_, str>> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).map(String::from_utf8_lossy)
}

impl Verb {
    /// The verb of a line, even of one that is refused.
    pub fn of(line: &[u8]) -> Option<Self> {
        match line_text(line) {
            Ok(text) => Self::from_word(word(text).ok()?.1),
            Err(_) => Self::from_word(&rough_words(line).next()?),
        }
    }

    /// Splits a line into the unknown words that UCI says to skip and the command after them, if it has both.
    pub fn after_unknown_words(line: &[u8]) -> Option<(&str, &str)> {
        let text = line_text(line).ok().filter(|_| Self::of(line).is_none())?;
        let mut rest = text;
        loop {
            let (beyond, found) = word(rest).ok()?;
            // `moves` is also a word of `position`: after a misspelt one it would play on from the wrong game.
            let is_standard = |verb| !matches!(verb, Self::Moves | Self::Diagram | Self::Eval | Self::Help);
            if Self::from_word(found).is_some_and(is_standard) {
                return Some((&text[..text.len() - rest.len()], rest));
            }
            rest = beyond;
        }
    }

    /// Whether a `go` line, even one that is refused, has this word.
    pub fn go_has(line: &[u8], wanted: &str) -> bool {
        rough_words(line).any(|word| word.eq_ignore_ascii_case(wanted))
    }
}

impl Command {
    /// Reads one line, which gives `None` if it is blank.
    pub fn parse(line: &[u8], dialect: Dialect) -> Result<Option<Self>, CommandError> {
        let text = line_text(line).map_err(|fault| {
            let first_word = rough_words(line).next().unwrap_or_default().into_owned();
            CommandError::Line { first_word, fault }
        })?;
        let Ok((rest, first_word)) = word(text) else { return Ok(None) };
        let verb = Verb::from_word(first_word).ok_or_else(|| CommandError::Unknown(first_word.to_owned()))?;
        Ok(Some(match verb {
            Verb::Uci => Self::Handshake(Dialect::Uci),
            Verb::Ugi => Self::Handshake(Dialect::Ugi),
            Verb::IsReady => Self::IsReady,
            Verb::SetOption => set_option(rest)?,
            Verb::UciNewGame | Verb::UgiNewGame => Self::NewGame,
            Verb::Position => position(rest)?,
            Verb::Moves => Self::Moves(move_list(rest)),
            Verb::Go => Self::Go(Go::parse(rest, dialect)?),
            Verb::Stop => Self::Stop,
            Verb::PonderHit => Self::PonderHit,
            Verb::Quit => Self::Quit,
            Verb::Debug => debug(rest)?,
            Verb::Query => query(rest)?,
            Verb::Diagram => Self::Diagram,
            Verb::Eval => Self::Eval,
            Verb::Help => Self::Help,
        }))
    }
}

fn move_list(input: &str) -> Vec<String> {
    input.split_whitespace().map(str::to_owned).collect()
}

fn set_option(input: &str) -> Result<Command, CommandError> {
    let (rest, _) =
        keyword("name").parse(input).map_err(|_| CommandError::expected("setoption", "the word name", input))?;
    match words_until(rest, "value") {
        (name, _) if name.is_empty() => Err(CommandError::expected("setoption name", "an option's name", rest)),
        (name, value) => Ok(Command::SetOption { name: name.join(" "), value: value.trim().to_owned() }),
    }
}

fn position(input: &str) -> Result<Command, CommandError> {
    let (setup, moves) = words_until(input, "moves");
    let fen = match setup.split_first() {
        Some((kind, fen)) if kind.eq_ignore_ascii_case("fen") => Some(fen.join(" ")),
        Some((kind, [])) if kind.eq_ignore_ascii_case("startpos") => None,
        Some((kind, [extra, ..])) if kind.eq_ignore_ascii_case("startpos") => {
            return Err(CommandError::expected("position startpos", "the word moves or nothing", extra));
        }
        _ => return Err(CommandError::expected("position", "startpos or fen", input)),
    };
    Ok(Command::Position { fen, moves: move_list(moves) })
}

fn debug(input: &str) -> Result<Command, CommandError> {
    let switch = keyword("on").map(|_| true).or(keyword("off").map(|_| false)).parse(input);
    switch.map(|(_, on)| Command::Debug(on)).map_err(|_| CommandError::expected("debug", "on or off", input))
}

fn query(input: &str) -> Result<Command, CommandError> {
    if let Ok((name, _)) = keyword("option").parse(input) {
        let name = move_list(name).join(" ");
        let missing = || CommandError::expected("query option", "an option's name", "");
        return if name.is_empty() { Err(missing()) } else { Ok(Command::QueryOption(name)) };
    }
    let subject = word(input).ok().and_then(|(_, subject)| Query::from_word(subject));
    let known = || format!("one of {}, option", Query::words().join(", "));
    subject.map(Command::Query).ok_or_else(|| CommandError::expected("query", &known(), input))
}
