//! Any UCI or UGI engine, in a child process.
//!
//! Fill in a [`Launch`], [`Client::start`] it, give it its rules and options, then call [`Client::watch_search`] for
//! each move. Every wait has a deadline and every misbehaviour is a [`Fault`], after which the client should be dropped;
//! that kills the process. A client may move between threads, and [`Launch::cancel`] ends its waits from any thread.

mod client;
mod command_line;
mod confinement;
mod connection;
mod fault;
mod launch;
mod pipes;
mod process;
mod stopwatch;
#[cfg(unix)]
mod watchdog;

pub(crate) use client::{Client, SearchResult};
pub(crate) use command_line::{program_file, split_command};
pub(crate) use confinement::Confinement;
pub(crate) use fault::Fault;
pub(crate) use launch::{Launch, SharedLog};

pub(crate) use crate::protocol::{Complaint, Identity, Message, PositionCommand, SearchInfo, Unsupported};
