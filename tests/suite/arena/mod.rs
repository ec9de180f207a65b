//! `qirkat arena`, run as a user runs it, with the engine in `tests/mock_engine`.

mod check;
mod comparing;
#[cfg(target_os = "linux")]
mod confinement;
mod examples;
mod faults;
mod files;
mod league;
mod openings;
mod playing;
mod pondering;
#[cfg(target_os = "linux")]
mod processes;
mod protocol;
#[cfg(unix)]
mod publishing;
mod reports;
mod resuming;
pub mod scratch;
mod seeds;
mod shards;
mod statistics;
#[cfg(unix)]
mod submissions;
mod swiss;
mod tables;
mod tuning;
