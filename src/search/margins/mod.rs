//! How much less the search looks at unpromising moves and nodes. All in whole numbers, so every CPU agrees.

mod alquerque;
mod surakarta;
mod table;

pub(super) use self::alquerque::AlquerqueMargins;
pub(super) use self::surakarta::SurakartaMargins;
pub(super) use self::table::{Margins, ShallowTest};
