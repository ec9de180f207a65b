//! The messages of UCI and UGI, with their parsers and printers.

mod command;
mod go;
mod level;
mod lines;
mod reply;
mod tokens;

use serde::Serialize;
use strum::{Display, IntoStaticStr, VariantArray};

pub(crate) use command::{Command, CommandError, Query, Verb};
pub(crate) use go::Go;
pub(crate) use level::{CHILDS_LEVEL, level_options};
pub(crate) use lines::{LONGEST_LINE, LineSplitter, line_text};
pub(crate) use reply::{Info, Reply, nodes_per_second};

/// The two protocols differ only in some spellings and in how they count the distance to a forced end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray, Serialize)]
#[strum(serialize_all = "lowercase")]
#[serde(into = "&str")]
pub(crate) enum Dialect {
    Uci,
    Ugi,
}
