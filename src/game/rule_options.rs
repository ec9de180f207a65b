//! The `Game` option and the options that change single rules.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{Blocked, NoReturn, Rules, Stalled, Steps, Variant};
use crate::option::{
    Declaration, Flag, OptionError, OptionKind, Word, check_option, expected_one_of, read_number, read_word,
};

const QUIET_LIMITS: RangeInclusive<u32> = 1..=1000;
const GAMES_OWN: &str = "default";

/// A game and the changes made to its rules. Each change outlasts a change of game, so order never matters.
///
/// ```
/// use qirkat::{Game, RuleOptions, Variant};
///
/// let mut options = RuleOptions::new(Variant::Alquerque);
/// options.set("Huffing", "true")?;
/// let game = Game::new(options.rules());
/// # assert_eq!(game.position().legal_moves().len(), 4);
/// # Ok::<(), qirkat::OptionError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleOptions {
    variant: Variant,
    longest_capture: Option<Flag>,
    steps: Option<Steps>,
    no_return: Option<NoReturn>,
    backward_captures: bool,
    huffing: bool,
    blocked: Option<Blocked>,
    stalled: Option<Stalled>,
    quiet_limit: u32,
    walled_in: bool,
}

impl Default for RuleOptions {
    fn default() -> Self {
        Self::new(Variant::Alquerque)
    }
}

impl RuleOptions {
    /// The game with none of its rules changed.
    pub const fn new(variant: Variant) -> Self {
        let Rules { backward_captures, huffing, quiet_limit, walled_in, .. } = Rules::new(variant);
        Self {
            variant,
            longest_capture: None,
            steps: None,
            no_return: None,
            backward_captures,
            huffing,
            blocked: None,
            stalled: None,
            quiet_limit,
            walled_in,
        }
    }

    /// The options that put just these rules in force.
    #[cfg(feature = "cli")]
    pub(crate) fn of(rules: &Rules) -> Self {
        let mut options = Self::new(rules.variant);
        // A value in force is never refused.
        rules.all_values().iter().for_each(|(name, value)| drop(options.set(name, &value.to_string())));
        options
    }

    /// Sets `Game` or a rule option as `setoption` would: the name and value may be in any case.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        Declaration::find(RULE_OPTIONS, name)?.apply(self, value)
    }

    /// The rules that these options put in force.
    pub fn rules(&self) -> Rules {
        let own = Rules::new(self.variant);
        let endings = Rules {
            blocked: self.blocked.unwrap_or(own.blocked),
            stalled: self.stalled.unwrap_or(own.stalled),
            quiet_limit: self.quiet_limit,
            walled_in: self.walled_in,
            ..own
        };
        if !self.variant.has_jumps() {
            return endings;
        }
        Rules {
            longest_capture: self.longest_capture.map_or(own.longest_capture, bool::from),
            steps: self.steps.unwrap_or(own.steps),
            no_return: self.no_return.unwrap_or(own.no_return),
            backward_captures: self.backward_captures,
            huffing: self.huffing,
            ..endings
        }
    }
}

impl FromStr for Variant {
    type Err = OptionError;

    fn from_str(name: &str) -> Result<Self, OptionError> {
        let mut options = RuleOptions::default();
        options.set("Game", name).map(|()| options.variant)
    }
}

fn override_words<W: Word>() -> Vec<&'static str> {
    [vec![GAMES_OWN], W::words()].concat()
}

fn read_override<W: Word>(text: &str) -> Result<Option<W>, String> {
    if text.eq_ignore_ascii_case(GAMES_OWN) {
        return Ok(None);
    }
    W::from_word(text).map(Some).ok_or_else(|| expected_one_of(&override_words::<W>()))
}

/// An option whose `default` is the game's own rule.
macro_rules! rule_override {
    ($name:literal, $field:ident: $values:ty) => {
        Declaration {
            name: $name,
            kind: || OptionKind::Combo(override_words::<$values>()),
            get: |options| options.$field.map_or(GAMES_OWN, Word::word).to_owned(),
            set: |options, text| read_override(text).map(|value| options.$field = value),
        }
    };
}

pub(crate) static RULE_OPTIONS: &[Declaration<RuleOptions>] = &[
    Declaration {
        name: "Game",
        kind: || OptionKind::Combo(Variant::words()),
        get: |options| options.variant.to_string(),
        set: |options, text| read_word(text).map(|value| options.variant = value),
    },
    rule_override!("LongestCapture", longest_capture: Flag),
    rule_override!("Steps", steps: Steps),
    rule_override!("NoReturn", no_return: NoReturn),
    check_option!("BackwardCaptures", backward_captures),
    check_option!("Huffing", huffing),
    rule_override!("Blocked", blocked: Blocked),
    rule_override!("Stalled", stalled: Stalled),
    Declaration {
        name: "QuietLimit",
        kind: || OptionKind::Spin(QUIET_LIMITS),
        get: |options| options.quiet_limit.to_string(),
        set: |options, text| read_number(text, QUIET_LIMITS).map(|value| options.quiet_limit = value),
    },
    check_option!("WalledIn", walled_in),
];
