//! Times the building and probing of tables, and scores the engine on positions of known value.
//!
//! `cargo bench --bench tables` takes some minutes. With `-- whole` it builds all of alquerque instead of 10 men.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use qirkat::{Engine, Game, Limits, Position, Rules, Variant};

const QIRKAT: &str = env!("CARGO_BIN_EXE_qirkat");
const NODES: u64 = 100_000;

fn main() {
    let whole = std::env::args().any(|argument| argument == "whole");
    score_on_exact_values();
    time_tables("alquerque", if whole { 24 } else { 10 });
    time_tables("surakarta", 8);
}

fn tables(task: &[&str], game: &str, directory: &Path) {
    let mut command = Command::new(QIRKAT);
    command.arg("tables").args(task).args(["--game", game, "--dir"]).arg(directory);
    let output = command.stdout(Stdio::inherit()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

fn bytes_under(path: &Path) -> u64 {
    match path.read_dir() {
        Ok(items) => items.map(|item| bytes_under(&item.unwrap().path())).sum(),
        Err(_) => path.metadata().unwrap().len(),
    }
}

fn time_tables(game: &str, men: u32) {
    let (directory, started) = (tempfile::tempdir().unwrap(), Instant::now());
    tables(&["build", "--men", &men.to_string()], game, directory.path());
    let (seconds, megabytes) = (started.elapsed().as_secs_f64(), bytes_under(directory.path()) as f64 / 1e6);
    println!("{game}: built up to {men} men in {seconds:.1} s, {megabytes:.1} MB");
    tables(&["speed"], game, directory.path());
}

/// How often the engine, without tables, plays a move that keeps the value.
fn score_on_exact_values() {
    let (mut engine, mut kept, mut positions) = (Engine::new().unwrap(), 0, 0);
    for row in include_str!("../data/exact-values.tsv").lines().skip(1) {
        let cells: Vec<&str> = row.split('\t').collect();
        let game = Game::from_position(Position::from_fen(Rules::new(Variant::Alquerque), cells[0]).unwrap());
        engine.new_game();
        let best = engine.search(&game, Limits::default().nodes(NODES)).unwrap().best_move().unwrap();
        kept += usize::from(cells[3].split(' ').any(|name| name == game.position().write_move(best)));
        positions += 1;
    }
    println!("at {NODES} nodes the engine keeps the value in {kept} of {positions} positions");
}
