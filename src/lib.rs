//! An engine for alquerque and Surakarta.
//!
//! [`Rules`] say what is played, and [`RuleOptions`] changes them one by one. A [`Position`] lists, reads and writes
//! [`Move`]s and displays as its FEN. A [`Game`] adds the history and knows the [`Outcome`]. An [`Engine`] searches a
//! game within [`Limits`] and gives a [`Verdict`], made of [`Report`]s; [`Engine::start`] streams them instead.
//!
//! ```
//! use qirkat::{Engine, Game, Limits, Rules, Score, Variant};
//!
//! let mut game = Game::new(Rules::new(Variant::Surakarta));
//! assert_eq!(game.position().legal_moves().len(), 16);
//! game.play_text("a2b3")?;
//!
//! let mut engine = Engine::new()?;
//! while game.outcome().is_none() {
//!     let verdict = engine.search(&game, Limits::default().depth(3))?;
//!     let best = verdict.best_move().ok_or("a game that goes on has a move")?;
//!     if let Score::WinIn(plies) = verdict.best().score {
//!         println!("{} wins within {plies} plies", game.position().write_move(best));
//!     }
//!     game.play(best)?;
//! }
//! println!("{:?} in {}", game.outcome(), game.position());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Session`] speaks the engine's protocol, UCI or UGI, as lines in and lines out. It needs no thread and no clock
//! of its own, so it also runs in WebAssembly.
//!
//! The features `cli` and `web` build the `qirkat` program and its server. A library needs neither, so depend on this
//! crate with `default-features = false`.

#[cfg(feature = "cli")]
mod analysis;
#[cfg(feature = "cli")]
mod arena;
#[doc(hidden)]
pub mod bindings;
mod book;
#[cfg(feature = "cli")]
mod book_tools;
#[cfg(feature = "cli")]
mod cli;
mod engine;
#[cfg(feature = "cli")]
mod engine_process;
mod eval;
mod frontend;
mod game;
mod option;
#[cfg(feature = "cli")]
mod proof;
mod protocol;
mod record;
mod review;
mod search;
mod system;
mod tables;
#[cfg(feature = "cli")]
mod terminal;
#[cfg(feature = "cli")]
mod train;
mod web;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_command_line;
pub use engine::{Engine, Search, SearchError};
pub use frontend::{Host, Session};
pub use game::{
    FenError, Game, Move, MoveError, Outcome, Point, Position, Reason, RuleOptions, Rules, Score, Side, Variant,
};
pub use option::OptionError;
pub use search::{Limits, Report, Verdict};
