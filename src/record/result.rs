//! Who has won a game, and why it ended.

use serde::Serialize;
use strum::{Display, IntoStaticStr, VariantArray};

use crate::game::{Game, Reason, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray, Serialize)]
#[serde(into = "&str")]
pub(crate) enum GameResult {
    #[strum(serialize = "1-0")]
    WhiteWins,
    #[strum(serialize = "0-1")]
    BlackWins,
    #[strum(serialize = "1/2-1/2")]
    Draw,
}

impl GameResult {
    pub fn won_by(winner: Option<Side>) -> Self {
        match winner {
            Some(Side::White) => Self::WhiteWins,
            Some(Side::Black) => Self::BlackWins,
            None => Self::Draw,
        }
    }

    /// If the rules end the game where it stands.
    pub fn of(game: &Game) -> Option<Self> {
        game.outcome().map(|outcome| Self::won_by(outcome.winner))
    }

    /// 2 for a win, 1 for a draw and 0 for a loss.
    #[cfg(feature = "cli")]
    pub fn half_points(self, side: Side) -> usize {
        if self == Self::Draw { 1 } else { 2 * usize::from(self == Self::won_by(Some(side))) }
    }
}

/// Why a refereed game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray, Serialize)]
#[strum(serialize_all = "kebab-case")]
#[serde(into = "&str")]
pub(crate) enum Ending {
    Captured,
    Blocked,
    Repetition,
    QuietLimit,
    WalledIn,
    Adjudicated,
    IllegalMove,
    Time,
    Crash,
    Unresponsive,
}

impl Ending {
    #[cfg(feature = "cli")]
    pub fn is_forfeit(self) -> bool {
        matches!(self, Self::IllegalMove | Self::Time | Self::Crash | Self::Unresponsive)
    }
}

impl From<Reason> for Ending {
    fn from(reason: Reason) -> Self {
        match reason {
            Reason::Captured => Self::Captured,
            Reason::Blocked => Self::Blocked,
            Reason::Repetition => Self::Repetition,
            Reason::QuietLimit => Self::QuietLimit,
            Reason::WalledIn => Self::WalledIn,
        }
    }
}
