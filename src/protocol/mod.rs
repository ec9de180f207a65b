//! The messages of UCI and UGI, with their parsers and printers.

mod command;
mod go;
mod lines;
mod reply;
mod tokens;

pub(crate) use command::{Command, CommandError, Query, Verb};
pub(crate) use go::Go;
pub(crate) use lines::{LONGEST_LINE, LineSplitter, line_text};
pub(crate) use reply::{Info, Reply, nodes_per_second};

use crate::game::word_enum;

word_enum! {
    /// The two protocols differ only in some spellings and in how they count the distance to a forced end.
    pub(crate) enum Dialect {
        Uci = "uci",
        Ugi = "ugi",
    }
}
