mod bad_input;
#[cfg(target_os = "linux")]
mod hang_up;
mod order;
mod proofs;
mod searching;
mod session;
#[cfg(target_os = "linux")]
mod threads;
mod transcripts;
