//! What an engine says of itself in the handshake, and whether that fits what we want of it.

use crate::game::Rules;
use crate::system::Quoted;

/// The rules that only decide how a game ends, which a referee can enforce on an engine that does not know them.
const GAME_END_RULES: [&str; 4] = ["Blocked", "Stalled", "QuietLimit", "WalledIn"];

/// An `option` line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DeclaredOption {
    /// As the engine spells it.
    pub name: String,
    /// `check`, `spin`, `combo`, `string` or `button`, if the engine keeps to the protocol.
    pub kind: String,
    /// The default of any kind, as it was written.
    pub default_text: String,
    /// The default of a `spin`.
    pub default: Option<i64>,
    /// The least value of a `spin`.
    pub min: Option<i64>,
    /// The greatest value of a `spin`.
    pub max: Option<i64>,
    /// The values of a `combo`.
    pub choices: Vec<String>,
}

/// An engine's answer to the handshake.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Identity {
    /// `id name`.
    pub name: Option<String>,
    /// `id author`.
    pub author: Option<String>,
    /// In the order in which they were declared.
    pub options: Vec<DeclaredOption>,
}

/// Each displays as what the engine lacks, to follow its name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsupported {
    /// It declared no option of this name.
    #[error("has no option {}", Quoted(.0))]
    Option(String),
    /// The value does not fit the declaration.
    #[error("does not take {} for its option {}: it expects {expected}", Quoted(.value), Quoted(.name))]
    Value {
        /// The option.
        name: String,
        /// As it was given.
        value: String,
        /// What would fit.
        expected: String,
    },
}

impl DeclaredOption {
    /// `value` as the engine spells it, or else what the engine expects.
    fn spelling(&self, value: &str) -> Result<String, String> {
        let one_of = |choices: &[String]| {
            let found = choices.iter().find(|choice| choice.eq_ignore_ascii_case(value)).cloned();
            found.ok_or_else(|| format!("one of {}", Quoted(&choices.join(", "))))
        };
        let (min, max) = (self.min.unwrap_or(i64::MIN), self.max.unwrap_or(i64::MAX));
        match self.kind.as_str() {
            // The rest of it would be another command.
            _ if value.contains(|symbol: char| symbol.is_control() || matches!(symbol, '\u{2028}' | '\u{2029}')) => {
                Err("text on one line".to_owned())
            }
            "check" => one_of(&["true".to_owned(), "false".to_owned()]),
            "combo" if !self.choices.is_empty() => one_of(&self.choices),
            "spin" if !value.parse().is_ok_and(|number| (min..=max).contains(&number)) => {
                Err(format!("a whole number from {min} to {max}"))
            }
            "button" => Ok(String::new()),
            _ => Ok(value.to_owned()),
        }
    }
}

impl Identity {
    /// Whether it is a version of this engine.
    pub fn is_qirkat(&self) -> bool {
        self.name
            .as_deref()
            .and_then(|name| name.strip_prefix("Qirkat "))
            .is_some_and(|version| version.starts_with(char::is_numeric))
    }

    /// The option of this name, in any case.
    pub fn option(&self, name: &str) -> Option<&DeclaredOption> {
        self.options.iter().find(|option| option.name.eq_ignore_ascii_case(name))
    }

    /// The name and value as the engine spells them.
    pub fn setting(&self, name: &str, value: &str) -> Result<(String, String), Unsupported> {
        let option = self.option(name).ok_or_else(|| Unsupported::Option(name.to_owned()))?;
        let name = option.name.clone();
        match option.spelling(value) {
            Ok(value) => Ok((name, value)),
            Err(expected) => Err(Unsupported::Value { name, value: value.to_owned(), expected }),
        }
    }

    /// The settings that put `rules` in force, and the endings that the engine cannot be told of.
    /// An engine is taken to know the game's own rules, and with no `Game` option to play this game.
    pub(super) fn settings_for(&self, rules: &Rules) -> Result<RuleSettings, Unsupported> {
        let mut found = RuleSettings::default();
        if self.option("Game").is_some() {
            found.settings.push(self.setting("Game", &rules.variant().to_string())?);
        }
        for ((name, value), (_, own)) in rules.all_values().into_iter().zip(Rules::new(rules.variant()).all_values()) {
            match self.setting(name, &value.to_string()) {
                Ok(setting) => found.settings.push(setting),
                Err(_) if value == own => {}
                Err(lack) if GAME_END_RULES.contains(&name) => found.unsupported_endings.push(lack),
                Err(lack) => return Err(lack),
            }
        }
        Ok(found)
    }
}

#[derive(Default)]
pub(super) struct RuleSettings {
    pub settings: Vec<(String, String)>,
    pub unsupported_endings: Vec<Unsupported>,
}
