//! The unit of evaluations.

pub(crate) const MAN: i32 = 100;
/// No evaluation is further from zero.
pub(super) const HIGHEST: i32 = 40 * MAN;
