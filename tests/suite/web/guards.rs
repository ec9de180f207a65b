//! What the server refuses.

use serde_json::json;

use super::server::{Server, line};

const UPGRADE: &str = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
                       Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";

#[test]
fn only_a_loopback_host_is_answered() {
    let server = Server::start(&[]);
    let status = |headers: &str| server.send(&format!("GET / HTTP/1.1\r\n{headers}"), "").status;
    for host in [&server.host, "localhost:8000", "LOCALHOST", "[::1]:1283"] {
        assert_eq!(status(&format!("Host: {host}\r\n")), 200, "{host}");
    }
    for host in ["other.test", "localhost.other.test", "127.0.0.1.other.test:1283", "other.test@localhost", ""] {
        assert_eq!(status(&format!("Host: {host}\r\n")), 403, "{host}");
    }
    assert_eq!(status(""), 403);
    assert_eq!(status("Host: localhost\r\nHost: other.test\r\n"), 403);
}

#[test]
fn a_foreign_origin_gets_nothing_on_any_route() {
    let server = Server::start(&[]);
    let status = |request: &str, origin: &str, more: &str| {
        server.send(&format!("{request} HTTP/1.1\r\nHost: {}\r\nOrigin: {origin}\r\n{more}", server.host), "").status
    };
    assert_eq!(status("GET /", &format!("http://{}", server.host), ""), 200);
    for origin in ["http://other.test", "null", "http://127.0.0.1:1", &format!("http://{}.other.test", server.host)] {
        for request in ["GET /", "GET /main.js", "POST /api/state", "OPTIONS /api/state", "GET /nothing"] {
            assert_eq!(status(request, origin, ""), 403, "{request} from {origin}");
        }
        assert_eq!(status("GET /api/engines/0", origin, UPGRADE), 403);
    }
}

#[test]
fn a_request_over_a_mebibyte_is_refused_whether_or_not_it_states_its_length() {
    let server = Server::start(&[]);
    let head = format!("POST /api/state HTTP/1.1\r\nHost: {}\r\nContent-Type: application/json\r\n", server.host);
    let length = (1 << 20) + 1;
    assert_eq!(server.send(&format!("{head}Content-Length: {length}\r\n"), "").status, 413);
    let chunk = format!("{length:x}\r\n{}", " ".repeat(length));
    assert_eq!(server.send(&format!("{head}Transfer-Encoding: chunked\r\n"), &chunk).status, 413);
    let question = line("surakarta", &[]).to_string();
    assert_eq!(server.post("state", &(" ".repeat((1 << 20) - question.len()) + &question)).status, 200);
}

#[test]
fn a_page_can_name_no_file_and_no_program() {
    let server = Server::start(&[]);
    for path in ["/Cargo.toml", "/../Cargo.toml", "/%2e%2e/mod.rs", "/board/../../mod.rs", "/types.d.ts"] {
        assert_eq!(server.get(path).status, 404, "{path}");
    }
    for option in ["TablePath", "EvalFile", "Hash"] {
        let error = server.refusal("state", json!({ "game": "alquerque", "rules": { option: "1" } }));
        assert_eq!(error, format!("unknown option '{option}'"));
    }
    assert!(server.refusal("state", json!({ "game": "alquerque", "command": "other" })).contains("unknown field"));
    for (engine, status) in [("1", 404), ("other", 400)] {
        let head = format!("GET /api/engines/{engine} HTTP/1.1\r\nHost: {}\r\n{UPGRADE}", server.host);
        assert_eq!(server.send(&head, "").status, status);
    }
}

#[test]
fn a_malformed_question_gets_a_reason_and_the_next_one_an_answer() {
    let server = Server::start(&[]);
    for name in ["state", "values", "rules", "read-pgn", "write-pgn"] {
        for body in ["", "{", "[]", "null", r#"{"game":7}"#, &"[".repeat(100_000)] {
            let response = server.post(name, body);
            assert!(
                response.status / 100 == 4 && response.body.starts_with(r#"{"error":"#),
                "{name}: {}",
                response.body
            );
        }
    }
    assert_eq!(server.ask("state", line("alquerque", &[]))["turn"], "white");
}
