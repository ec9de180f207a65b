//! Any UCI or UGI engine, in a child process.
//!
//! Fill in a [`Launch`], [`Client::start`] it, give it its rules and options, then call [`Client::search`] for each
//! move. Every wait has a deadline and every misbehaviour is a [`Fault`], after which the client should be dropped;
//! that kills the process. A client may move between threads, and [`Launch::cancel`] ends its waits from any thread.

mod commands;
mod fault;
mod launch;
mod options;
mod pipes;
mod process;
mod replies;
mod session;
mod stopwatch;
mod wire;

pub(crate) use commands::Setup;
pub(crate) use fault::Fault;
pub(crate) use launch::{Launch, Sink};
pub(crate) use options::{Identity, Unsupported};
pub(crate) use replies::{Complaint, Heard, SearchInfo};
pub(crate) use session::{Answer, Client};
