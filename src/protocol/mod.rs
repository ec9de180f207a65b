//! The messages of UCI and UGI, with their parsers and printers.
//!
//! An engine reads a [`Command`] and writes a [`Reply`]. A client holds a [`Conversation`], which writes its requests
//! and reads each [`Message`] of any engine.

mod command;
mod command_error;
mod conversation;
mod dialect;
mod go;
mod identity;
mod level;
mod lines;
mod message;
mod reply;
mod request;
mod tokens;

pub(crate) use command::{Command, Query, Verb};
pub(crate) use command_error::CommandError;
pub use conversation::{Answer, Conversation, Heard, Ticket};
pub use dialect::Dialect;
pub(crate) use go::Go;
pub use identity::{DeclaredOption, Identity, Unsupported};
pub(crate) use level::{CHILDS_LEVEL, level_options};
pub(crate) use lines::line_text;
#[cfg(feature = "cli")]
pub(crate) use lines::{LONGEST_LINE, LineSplitter};
pub use message::{Complaint, Message, SearchInfo};
#[cfg(feature = "parallel")]
pub(crate) use reply::nodes_per_second;
pub use reply::score_words;
pub(crate) use reply::{Info, Reply};
pub use request::PositionCommand;
