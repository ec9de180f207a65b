//! `qirkat arena`, run as a user runs it, with the engine in `tests/mock_engine`.

mod check;
mod examples;
mod faults;
mod files;
mod openings;
mod playing;
#[cfg(target_os = "linux")]
mod processes;
mod protocol;
mod reports;
mod resuming;
mod scratch;
mod shards;
mod statistics;
mod tables;
mod tuning;
