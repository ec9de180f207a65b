//! Playing for a win against an opponent who can err: among the moves that keep the value, the one that gives the best
//! chance of a mistake. `docs/engine.md` explains it.

mod contempt;
mod table_traps;
mod temptation;
mod traps;

pub(super) use self::contempt::Contempt;
pub(super) use self::table_traps::most_testing;
pub(super) use self::traps::set_traps;
