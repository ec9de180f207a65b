//! A running server, and just enough HTTP to question it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

pub const QIRKAT: &str = env!("CARGO_BIN_EXE_qirkat");
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Server {
    pub child: Child,
    /// As in `127.0.0.1:1283`.
    pub host: String,
    pub home: TempDir,
}

pub struct Response {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        // The tables of whoever runs the tests stay out of them.
        let home = TempDir::new().unwrap();
        let mut command = Command::new(QIRKAT);
        command.args(["serve", "--port", "0"]).args(flags).env("HOME", home.path()).env_remove("XDG_DATA_HOME");
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let host = address.strip_prefix("http://").unwrap().strip_suffix('/').unwrap().to_owned();
        Self { child, host, home }
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    /// `head` is the request line and any headers, each ended with CRLF.
    pub fn send(&self, head: &str, body: &str) -> Response {
        let (mut stream, mut text) = (self.connect(), String::new());
        stream.write_all(format!("{head}Connection: close\r\n\r\n{body}").as_bytes()).unwrap();
        stream.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Response { status: head[9..12].parse().unwrap(), head: head.to_owned(), body: body.to_owned() }
    }

    pub fn get(&self, path: &str) -> Response {
        self.send(&format!("GET {path} HTTP/1.1\r\nHost: {}\r\n", self.host), "")
    }

    pub fn post(&self, name: &str, body: &str) -> Response {
        let headers = format!("Host: {}\r\nContent-Type: application/json\r\n", self.host);
        self.send(&format!("POST /api/{name} HTTP/1.1\r\n{headers}Content-Length: {}\r\n", body.len()), body)
    }

    pub fn ask(&self, name: &str, question: Value) -> Value {
        let response = self.post(name, &question.to_string());
        assert_eq!(response.status, 200, "{}", response.body);
        serde_json::from_str(&response.body).unwrap()
    }

    /// Why the server will not answer.
    pub fn refusal(&self, name: &str, question: Value) -> String {
        let response = self.post(name, &question.to_string());
        assert_eq!(response.status / 100, 4, "{question}: {}", response.body);
        serde_json::from_str::<Value>(&response.body).unwrap()["error"].as_str().unwrap().to_owned()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn line(game: &str, moves: &[&str]) -> Value {
    json!({ "game": game, "moves": moves })
}

pub fn wait_until(mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}
