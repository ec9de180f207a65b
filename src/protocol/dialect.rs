//! The two protocols.

use serde::Serialize;
use strum::{Display, IntoStaticStr, VariantArray};

/// The two protocols differ only in some spellings and in how they count the distance to a forced end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray, Serialize)]
#[strum(serialize_all = "lowercase")]
#[serde(into = "&str")]
pub enum Dialect {
    /// The Universal Chess Interface, which counts moves.
    Uci,
    /// The Universal Game Interface, which counts plies.
    Ugi,
}
