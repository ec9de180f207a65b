//! The command line, and the files that the page is made of.

use std::path::Path;
use std::process::Command;

use serde_json::json;

use super::server::{QIRKAT, Server};

/// The exit code and stderr of a server that does not start.
pub fn failure(flags: &[&str]) -> (i32, String) {
    let output = Command::new(QIRKAT).arg("serve").args(flags).output().unwrap();
    assert!(output.stdout.is_empty());
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn it_prints_a_loopback_address_that_answers() {
    let server = Server::start(&[]);
    assert!(server.host.starts_with("127.0.0.1:"));
    let page = server.get("/");
    assert_eq!(page.status, 200);
    assert!(page.head.contains("text/html") && page.body.contains("<title>Qirkat</title>"));
    assert!(page.head.contains("content-security-policy: default-src 'self'"));
}

#[test]
fn every_file_of_the_page_is_built_in() {
    let (server, root) = (Server::start(&[]), Path::new(env!("CARGO_MANIFEST_DIR")).join("src/web/page"));
    let (mut paths, mut served) = (vec![String::new()], 0);
    while let Some(path) = paths.pop() {
        let file = root.join(path.trim_start_matches('/'));
        if let Ok(entries) = file.read_dir() {
            paths.extend(entries.map(|entry| format!("{path}/{}", entry.unwrap().file_name().display())));
        } else if !path.ends_with(".d.ts") {
            assert_eq!(server.get(&path).body, std::fs::read_to_string(file).unwrap(), "{path}");
            served += 1;
        }
    }
    assert!(served > 20);
}

#[test]
fn a_port_in_use_is_named() {
    let server = Server::start(&[]);
    let port = server.host.split(':').nth(1).unwrap();
    let (code, complaint) = failure(&["--port", port]);
    assert!(code == 1 && complaint.contains(&format!("cannot listen on port {port}")), "{complaint}");
}

#[test]
fn other_engines_are_offered_first_and_by_name() {
    let server = Server::start(&["--engine", QIRKAT, "--ugi-engine", QIRKAT]);
    let name = format!("Qirkat {}", env!("CARGO_PKG_VERSION"));
    assert_eq!(server.ask("site", json!(null))["engines"], json!([name, format!("{name} (2)"), "Qirkat"]));
}

#[test]
fn an_engine_that_cannot_start_is_named_at_once() {
    let (code, complaint) = failure(&["--port", "0", "--engine", "./no-such-engine --flag"]);
    assert!(code == 1 && complaint.contains("'./no-such-engine --flag' cannot be started"), "{complaint}");
    assert_eq!(failure(&["--port", "0", "--engine", "'open"]).0, 2);
}
