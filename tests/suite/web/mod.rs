//! `qirkat serve`, spoken to as its page does. The page itself is tested in `tests/browser`.

mod books;
mod engines;
mod games;
mod guards;
#[cfg(unix)]
mod others;
mod results;
mod server;
mod starting;
mod values;
