//! The `--game` and `--rule` flags that several subcommands share.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::UsageError;
use crate::game::{Game, Position, RuleOptions, Rules, Variant};
use crate::option::Word;

#[derive(clap::Args, Clone, Debug)]
pub(super) struct RuleFlags {
    /// The game
    #[arg(long, default_value = "alquerque", ignore_case = true, value_parser = variant_parser())]
    pub game: Variant,
    /// Change one rule, as in Huffing=true; may be repeated
    #[arg(long = "rule", value_name = "NAME=VALUE", value_parser = name_and_value)]
    pub rules: Vec<(String, String)>,
}

pub(super) fn variant_parser() -> impl TypedValueParser<Value = Variant> {
    PossibleValuesParser::new(Variant::words()).try_map(|name| name.parse::<Variant>())
}

pub(super) fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

/// The game that a FEN, which may come as several arguments or as none, and `--moves` give.
pub(super) fn read_game(rules: Rules, fen: &[String], moves: &[String]) -> Result<Game, UsageError> {
    let start = match fen.join(" ").as_str() {
        "" | "startpos" => Position::start(rules),
        fen => Position::from_fen(rules, fen).map_err(|error| UsageError(error.to_string()))?,
    };
    let mut game = Game::from_position(start);
    for text in moves.iter().flat_map(|moves| moves.split_whitespace()) {
        game.play_text(text).map_err(|error| UsageError(error.to_string()))?;
    }
    Ok(game)
}

impl RuleFlags {
    pub fn options(&self) -> Result<RuleOptions, UsageError> {
        let mut options = RuleOptions::new(self.game);
        for (name, value) in &self.rules {
            options.set(name, value).map_err(|error| UsageError(format!("--rule: {error}")))?;
        }
        Ok(options)
    }
}
