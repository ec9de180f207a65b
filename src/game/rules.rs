//! The games, and the rules in force in one of them.

use std::fmt;

use serde::{Serialize, Serializer};
use strum::{Display, IntoStaticStr, VariantArray};

use super::{Layout, Point, Side};
use crate::option::Word;

/// A value of the `Game` option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray, Serialize)]
#[strum(serialize_all = "lowercase")]
#[serde(into = "&str")]
#[non_exhaustive]
pub enum Variant {
    /// Alquerque under the common modern rules.
    Alquerque,
    /// Alquerque after Alfonso X: any chain, and no stepping straight back.
    #[strum(serialize = "alquerque-alfonso")]
    Alfonso,
    /// Alquerque with R. C. Bell's additions.
    #[strum(serialize = "alquerque-bell")]
    Bell,
    /// Surakarta, ended by count.
    Surakarta,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Steps {
    Any,
    NoBackward,
    Bell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum NoReturn {
    No,
    NextTurn,
    Sideways,
}

/// The result when the side to move has men but no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Blocked {
    Draw,
    Loss,
    Count,
}

/// The result at a third repetition or at the quiet limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Stalled {
    Draw,
    Count,
}

/// The board that a game is played on, which also decides how men capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BoardKind {
    Alquerque,
    Surakarta,
}

impl BoardKind {
    pub const ALL: [Self; 2] = [Self::Alquerque, Self::Surakarta];

    #[inline(always)]
    pub const fn layout(self) -> &'static Layout {
        match self {
            Self::Alquerque => &super::alquerque::LAYOUT,
            Self::Surakarta => &super::surakarta::LAYOUT,
        }
    }
}

impl Variant {
    /// The number of files, which is also the number of ranks.
    pub const fn size(self) -> u8 {
        self.layout().size
    }

    pub(crate) const fn board(self) -> BoardKind {
        match self {
            Self::Alquerque | Self::Alfonso | Self::Bell => BoardKind::Alquerque,
            Self::Surakarta => BoardKind::Surakarta,
        }
    }

    pub(crate) const fn layout(self) -> &'static Layout {
        self.board().layout()
    }

    pub(crate) const fn has_jumps(self) -> bool {
        self.layout().has_jumps
    }

    pub(crate) const fn has_loops(self) -> bool {
        self.layout().has_loops
    }
}

impl NoReturn {
    /// Whether a step between these points bars the step back.
    #[inline(always)]
    pub fn bars(self, from: Point, to: Point) -> bool {
        self == Self::NextTurn || self == Self::Sideways && from.rank() == to.rank()
    }
}

impl Blocked {
    /// 1, 0 or -1 for the blocked side, which has `lead` more men.
    #[inline(always)]
    pub fn value(self, lead: i32) -> i32 {
        match self {
            Self::Draw => 0,
            Self::Loss => -1,
            Self::Count => lead.signum(),
        }
    }
}

impl Stalled {
    /// 1, 0 or -1 for the side that has `lead` more men.
    #[inline(always)]
    pub fn value(self, lead: i32) -> i32 {
        match self {
            Self::Draw => 0,
            Self::Count => lead.signum(),
        }
    }
}

/// The rules in force: a game's own, from [`Rules::new`], or changed through [`RuleOptions`](super::RuleOptions).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(crate) variant: Variant,
    pub(crate) longest_capture: bool,
    pub(crate) steps: Steps,
    pub(crate) no_return: NoReturn,
    pub(crate) backward_captures: bool,
    pub(crate) huffing: bool,
    pub(crate) blocked: Blocked,
    pub(crate) stalled: Stalled,
    pub(crate) quiet_limit: u32,
    pub(crate) walled_in: bool,
}

impl Rules {
    /// The game's own rules.
    pub const fn new(variant: Variant) -> Self {
        let free = Self {
            variant,
            longest_capture: false,
            steps: Steps::Any,
            no_return: NoReturn::No,
            backward_captures: true,
            huffing: false,
            blocked: Blocked::Draw,
            stalled: Stalled::Draw,
            quiet_limit: 100,
            walled_in: false,
        };
        match variant {
            Variant::Alquerque => Self { longest_capture: true, ..free },
            Variant::Alfonso => Self { no_return: NoReturn::NextTurn, ..free },
            Variant::Bell => Self { steps: Steps::Bell, no_return: NoReturn::Sideways, blocked: Blocked::Loss, ..free },
            Variant::Surakarta => Self { blocked: Blocked::Count, stalled: Stalled::Count, ..free },
        }
    }

    /// The game that these rules start from.
    pub const fn variant(&self) -> Variant {
        self.variant
    }

    /// The rule options whose values are not the game's own.
    pub(crate) fn changes(&self) -> impl Iterator<Item = (&'static str, RuleValue)> + use<> {
        self.values_unlike(&Self::new(self.variant))
    }

    fn values_unlike(&self, others: &Self) -> impl Iterator<Item = (&'static str, RuleValue)> + use<> {
        let others = others.all_values();
        self.all_values().into_iter().filter(move |rule| !others.contains(rule))
    }

    /// As in "alquerque with Huffing=true": the game, and what tells these rules from the others.
    pub(crate) fn as_against(&self, others: &Self) -> String {
        let others = if others.variant == self.variant { *others } else { Self::new(self.variant) };
        let differences = self.values_unlike(&others);
        let differences: Vec<_> = differences.map(|(name, value)| format!(" with {name}={value}")).collect();
        format!("{}{}", self.variant, differences.join(" and"))
    }

    /// Whether the rules tell forward from backward.
    pub(crate) fn is_directed(&self) -> bool {
        self.steps != Steps::Any || !self.backward_captures
    }

    /// `side`, if it may not jump toward its own first rank.
    #[inline(always)]
    pub(crate) fn forward_only(&self, side: Side) -> Option<Side> {
        (!self.backward_captures).then_some(side)
    }

    /// Each rule option that has a meaning in this game, with the value in force.
    pub(crate) fn all_values(&self) -> Vec<(&'static str, RuleValue)> {
        let mut values = Vec::new();
        if self.variant.has_jumps() {
            values.extend([
                ("LongestCapture", RuleValue::Flag(self.longest_capture)),
                ("Steps", RuleValue::Word(self.steps.word())),
                ("NoReturn", RuleValue::Word(self.no_return.word())),
                ("BackwardCaptures", RuleValue::Flag(self.backward_captures)),
                ("Huffing", RuleValue::Flag(self.huffing)),
            ]);
        }
        values.extend([
            ("Blocked", RuleValue::Word(self.blocked.word())),
            ("Stalled", RuleValue::Word(self.stalled.word())),
            ("QuietLimit", RuleValue::Number(self.quiet_limit)),
            ("WalledIn", RuleValue::Flag(self.walled_in)),
        ]);
        values
    }
}

/// A map from the name of each rule option to its value in force.
impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.all_values())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub(crate) enum RuleValue {
    Flag(bool),
    Word(&'static str),
    Number(u32),
}

impl fmt::Display for RuleValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Word(word) => word.fmt(f),
            Self::Number(number) => number.fmt(f),
        }
    }
}
