//! The static site's two entries, which stand in for the server.

use std::cell::RefCell;

use engine::Host;
use engine::bindings::{PageEngine, answer_page};
use serde_json::json;

use crate::host::Worker;
use crate::mail;

/// Takes the page's search requests, and writes its reports.
#[unsafe(no_mangle)]
extern "C" fn page_search() {
    thread_local!(static ENGINE: RefCell<PageEngine> = PageEngine::new().expect("a new module has memory").into());
    let mut worker = Worker::new();
    ENGINE.with_borrow_mut(|engine| engine.send(&mail::take_text(), &mut worker));
}

/// Each line has an endpoint's name and the request's body, and is answered with one line.
#[unsafe(no_mangle)]
extern "C" fn page_endpoints() {
    let mut worker = Worker::new();
    for line in mail::take_text().lines() {
        let (name, body): (String, String) = serde_json::from_str(line).unwrap_or_default();
        let reply = match answer_page(&name, &body) {
            Ok(text) => json!({ "ok": true, "text": text }),
            Err(error) => json!({ "ok": false, "text": json!(error).to_string() }),
        };
        worker.write_line(&reply.to_string());
    }
}
