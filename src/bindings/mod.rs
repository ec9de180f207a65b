//! What the crates in `clients` need beyond the public API, so that they hold no rules of their own.
//!
//! It is public only for their sake, and may change in any version.

mod board;
mod limits;
mod table_probe;

pub use self::board::{Board, BoardError, Route};
pub use self::limits::{limits, score_parts};
pub use self::table_probe::TableProbe;
use crate::game::{RULE_OPTIONS, RuleOptions};
use crate::protocol::Reply;
pub use crate::protocol::{
    Answer, Complaint, Conversation, DeclaredOption, Dialect, Heard, Identity, Message, PositionCommand, SearchInfo,
    Ticket, Unsupported,
};
pub use crate::search::STACK_BYTES;
pub use crate::system::FILE_HOST;
pub use crate::web::serverless::{PageEngine, answer_page};

/// The protocol's `option` lines for `Game` and the single rules.
pub fn rule_option_lines() -> Vec<String> {
    let defaults = RuleOptions::default();
    let replies = RULE_OPTIONS.iter().map(|option| Reply::Option {
        name: option.name.to_owned(),
        kind: (option.kind)(),
        default: (option.get)(&defaults),
    });
    replies.map(|reply| reply.to_line(Dialect::Uci)).collect()
}
