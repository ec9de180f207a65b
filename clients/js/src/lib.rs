//! The WebAssembly module. `lib/instance.js` puts a request in its inbox as JSON, calls it, and is given the reply.

#![cfg(target_arch = "wasm32")]

mod javascript;
mod requests;

use std::cell::RefCell;

use serde_json::json;

use self::javascript::{JavaScript, take_inbox};
use self::requests::State;

#[unsafe(no_mangle)]
extern "C" fn call() {
    thread_local!(static STATE: RefCell<State> = RefCell::default());
    let reply = STATE.with_borrow_mut(|state| state.answer(serde_json::from_str(&take_inbox())?, &mut JavaScript));
    JavaScript::reply(
        &reply.map_or_else(|error| json!({ "error": error.to_string() }), |value| json!({ "value": value })),
    );
}
