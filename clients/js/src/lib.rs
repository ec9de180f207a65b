//! The two WebAssembly modules: a small one with the rules, and with the feature `search` the engine.
//! `lib/instance.js` puts lines of JSON in a module's inbox and calls one of its entries, which writes lines back.

#![cfg(target_arch = "wasm32")]

mod board;
#[cfg(feature = "search")]
mod client;
#[cfg(feature = "search")]
mod host;
mod mail;
#[cfg(feature = "search")]
mod page;

/// The error is only ever shown.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
