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

/// The `Contempt` option's default and its largest value.
pub(crate) const FULL_CONTEMPT: u32 = 100;

impl Request {
    /// In hundredths of the full amount.
    fn contempt(&self) -> i32 {
        if self.plays_in_earnest() { self.settings.contempt as i32 } else { 0 }
    }

    pub(super) fn presses(&self) -> bool {
        self.contempt() > 0
    }
}
