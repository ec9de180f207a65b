//! The games and their rule options, from which the page builds its form.

use serde::Serialize;
use strum::VariantArray;

use crate::game::{RULE_OPTIONS, Rules, Variant};
use crate::option::{Flag, OptionKind, Word};

#[derive(Serialize)]
pub(super) struct GameEntry {
    name: Variant,
    title: &'static str,
    summary: &'static str,
    options: Vec<OptionEntry>,
}

#[derive(Serialize)]
struct OptionEntry {
    name: &'static str,
    label: &'static str,
    /// The game's own value.
    own: String,
    /// Each value with its label; none for a number.
    choices: Vec<(&'static str, &'static str)>,
    range: Option<[u32; 2]>,
}

/// A game's title, and each rule that is not its own, as the form has them.
#[cfg(feature = "web")]
#[derive(Serialize)]
pub(in crate::web) struct RulesInWords {
    title: &'static str,
    changes: Vec<String>,
}

#[cfg(feature = "web")]
impl RulesInWords {
    pub fn of(rules: &Rules) -> Self {
        let game = GameEntry::of(rules.variant());
        let change = |(option, (_, value)): (&OptionEntry, (_, _))| {
            let value = ToString::to_string(&value);
            let label = option.choices.iter().find(|(word, _)| *word == value).map_or(value.as_str(), |found| found.1);
            (value != option.own).then(|| format!("{}: {label}", option.label))
        };
        Self { title: game.title, changes: game.options.iter().zip(rules.all_values()).filter_map(change).collect() }
    }
}

pub(super) fn games() -> Vec<GameEntry> {
    Variant::VARIANTS.iter().map(|&variant| GameEntry::of(variant)).collect()
}

impl GameEntry {
    fn of(name: Variant) -> Self {
        let (title, summary) = match name {
            Variant::Alquerque => ("Alquerque", "The common modern rules: take as many men as you can."),
            Variant::Alfonso => ("Alfonso's alquerque", "After the book of 1283: any capture, no stepping back."),
            Variant::Bell => ("Bell's alquerque", "Men never step backward, and a blocked side loses."),
            Variant::Surakarta => ("Surakarta", "The Javanese game: capture by sliding round the loops."),
        };
        let values = Rules::new(name).all_values().into_iter();
        let options = values.map(|(option, own)| OptionEntry::of(option, own.to_string())).collect();
        Self { name, title, summary, options }
    }
}

impl OptionEntry {
    fn of(name: &'static str, own: String) -> Self {
        let (words, range) = match RULE_OPTIONS.iter().find(|option| option.name == name).map(|option| (option.kind)())
        {
            Some(OptionKind::Combo(words)) => (words, None),
            Some(OptionKind::Spin(range)) => (Vec::new(), Some([*range.start(), *range.end()])),
            _ => (Flag::words(), None),
        };
        let choices = words.into_iter().filter(|&word| word != "default").map(|word| (word, value_label(word)));
        Self { name, label: option_label(name), own, choices: choices.collect(), range }
    }
}

fn option_label(name: &'static str) -> &'static str {
    match name {
        "LongestCapture" => "Must take the most men",
        "NoReturn" => "Stepping back again",
        "BackwardCaptures" => "Backward captures",
        "Blocked" => "A side with no move",
        "WalledIn" => "Walled-in men draw the game",
        "Stalled" => "Repetition or quiet limit",
        "QuietLimit" => "Quiet limit, in plies",
        _ => name,
    }
}

fn value_label(word: &'static str) -> &'static str {
    match word {
        "true" => "Yes",
        "false" => "No",
        "any" => "Any direction",
        "no-backward" => "Not backward",
        "bell" => "Not backward or on the far rank",
        "no" => "Allowed",
        "next-turn" => "Not on the next turn",
        "sideways" => "Not along a rank",
        "draw" => "A draw",
        "loss" => "Loses",
        "count" => "More men wins",
        _ => word,
    }
}
