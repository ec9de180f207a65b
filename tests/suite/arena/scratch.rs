//! A folder to hold tournaments in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

use crate::support::engine::QIRKAT;

/// Plays `t.toml` into `out`.
pub const RUN: &str = "run t.toml --out out";

pub struct Scratch(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// Killed when dropped, so that a failing test leaves nothing behind.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub fn mock() -> PathBuf {
    let path =
        Path::new(QIRKAT).with_file_name("examples").join(format!("mock-engine{}", std::env::consts::EXE_SUFFIX));
    assert!(path.exists(), "run all of `cargo test` once, or `cargo build --examples`, to build the mock engine");
    path
}

/// An `[[engine]]` table for the mock.
pub fn engine(name: &str, arguments: &str) -> String {
    let command: Vec<String> = [mock().display().to_string()].into_iter().chain(words(arguments)).collect();
    format!("[[engine]]\nname = {}\ncommand = {}\n", Value::from(name), Value::from(command))
}

/// Two sound mocks, `a` and `b`.
pub fn two() -> String {
    engine("a", "seed=1") + &engine("b", "seed=2")
}

fn words(line: &str) -> Vec<String> {
    shlex::split(line).unwrap()
}

/// What two runs of deterministic engines must agree on.
pub fn essence(games: &[Value]) -> Vec<String> {
    let keys = ["round", "white", "black", "start_fen", "moves", "result", "reason"];
    let mut games: Vec<String> = games.iter().map(|game| keys.map(|key| game[key].to_string()).join(" ")).collect();
    games.sort();
    games
}

pub fn loser(game: &Value) -> &str {
    let side = match game["result"].as_str() {
        Some("1-0") => "black",
        Some("0-1") => "white",
        _ => return "",
    };
    game[side].as_str().unwrap()
}

pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60), "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn fails(self, code: i32, message: &str) {
        assert!(self.code == Some(code) && self.stderr.contains(message), "expected {code} and {message:?}: {self:?}");
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.succeeds().stdout).unwrap()
    }
}

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("an arena ").tempdir().unwrap())
    }

    /// With this as its `t.toml`.
    pub fn with(tournament: impl AsRef<[u8]>) -> Self {
        let scratch = Self::new();
        scratch.write("t.toml", tournament);
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(QIRKAT);
        command.arg("arena").args(words(arguments)).current_dir(self.0.path()).stdin(Stdio::null());
        command
    }

    pub fn arena(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    pub fn start(&self) -> Running {
        self.start_with("")
    }

    pub fn start_with(&self, flags: &str) -> Running {
        self.start_arena(&format!("{RUN} {flags}"))
    }

    /// Its messages go to the file `stderr`.
    pub fn start_arena(&self, arguments: &str) -> Running {
        let stderr = fs::File::create(self.path("stderr")).unwrap();
        Running(self.command(arguments).stdout(Stdio::null()).stderr(stderr).spawn().unwrap())
    }

    /// Runs the tournament with these further flags, and returns all the games of `out`.
    #[track_caller]
    pub fn play(&self, flags: &str) -> Vec<Value> {
        self.arena(&format!("{RUN} {flags}")).succeeds();
        self.games("out")
    }

    pub fn games(&self, folder: &str) -> Vec<Value> {
        self.read(&format!("{folder}/games.jsonl")).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub fn report(&self, arguments: &str) -> Value {
        self.arena(&format!("report --json {arguments}")).json()
    }
}
