//! Playing for a win against an opponent who can err: among the moves that keep the value, the one that gives the best
//! chance of a mistake. `docs/search.md` explains it.

mod contempt;
mod table_traps;
mod temptation;
mod traps;

pub(super) use self::contempt::Contempt;
pub(super) use self::table_traps::most_testing;
pub(super) use self::traps::set_traps;
use super::Request;
use crate::game::Limits;

/// The `Contempt` option's default and its largest value.
pub(crate) const FULL_CONTEMPT: u32 = 100;

impl Request {
    /// In hundredths of the full amount. There is none in analysis or in weakened play.
    fn contempt(&self) -> i32 {
        let (limits, settings) = (&self.limits, &self.settings);
        let analyses =
            limits.infinite || limits.win_within.is_some() || *limits == Limits::default() || settings.lines > 1;
        if analyses || !settings.skill.is_full() { 0 } else { settings.contempt as i32 }
    }

    pub(super) fn presses(&self) -> bool {
        self.contempt() > 0
    }
}
