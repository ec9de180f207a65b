//! The opening explorer's books.

use std::process::Command;

use serde_json::{Value, json};

use super::server::{QIRKAT, Server, line};

const BELLS_BOOK: &[u8] = include_bytes!("../../../src/book/bell.book");

#[test]
fn a_book_that_is_sent_in_parts_lists_what_the_same_built_in_one_does() {
    let server = Server::start(&[]);
    let page = |opened: Value| server.ask("book", json!({ "line": line("alquerque-bell", &[]), "opened": opened }));
    let part = |offset: usize, bytes: &[u8]| json!({ "id": "1", "name": "b.book", "size": BELLS_BOOK.len(), "offset": offset, "bytes": bytes });
    assert!(server.refusal("open-book", part(5, &[0])).contains("a part of b.book is missing"));
    let length = BELLS_BOOK.len().div_ceil(8);
    for (place, bytes) in BELLS_BOOK.chunks(length).enumerate() {
        assert_eq!(page(json!("1")), json!(null));
        server.ask("open-book", part(place * length, bytes));
    }
    let (opened, built_in) = (page(json!("1")), page(json!(null)));
    assert_eq!((&opened["name"], &opened["moves"]), (&json!("b.book"), &built_in["moves"]));
    assert_eq!(opened["moves"][0]["mark"], "proved");
}

#[test]
fn a_file_that_is_no_book_stops_the_server_with_its_name() {
    let output = Command::new(QIRKAT).args(["serve", "--port", "0", "--book", "Cargo.toml"]).output().unwrap();
    let complaint = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && complaint.contains("cannot open the book 'Cargo.toml'"), "{complaint}");
}
