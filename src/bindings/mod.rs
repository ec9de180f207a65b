//! What the crates in `clients` need beyond the public API, so that they hold no rules of their own.
//!
//! It is public only for their sake, and may change in any version.

mod actions;
#[cfg(feature = "parallel")]
mod analyser;
mod board;
mod learning;
mod limits;
mod pgn;
mod settings;
mod table_probe;

#[cfg(feature = "parallel")]
pub use self::analyser::Analyser;
pub use self::board::{Board, BoardError};
#[cfg(feature = "parallel")]
pub use self::learning::{Batch, BatchError, Opposition, Stepped};
pub use self::learning::{PLANES, View};
pub use self::limits::{limits, score_parts};
pub use self::pgn::{AnnotatedGame, FlatNote, PgnReader, ReadGame};
pub use self::settings::{level_settings, option_set_by};
pub use self::table_probe::TableProbe;
pub use crate::protocol::{
    Answer, Complaint, Conversation, DeclaredOption, Dialect, Heard, Identity, Message, PositionCommand, SearchInfo,
    Ticket, Unsupported, score_words,
};
pub use crate::search::STACK_BYTES;
pub use crate::system::FILE_HOST;
pub use crate::web::api::BoardPosition;
pub use crate::web::serverless::{PageEngine, answer_page};

/// For arrays that another language holds as bytes.
pub use bytemuck;
