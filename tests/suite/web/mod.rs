//! `qirkat serve`, spoken to as its page does. The page itself is tested in `tests/browser`.

mod engines;
mod games;
mod guards;
mod results;
mod server;
mod starting;
