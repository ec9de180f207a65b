//! The parts of the engine's benchmark that are matches in the arena.

use std::collections::HashSet;
use std::process::Command;
use std::{env, fs};

use qirkat::{Game, Rules, Variant};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::engine::QIRKAT;
use crate::{GAMES, baseline, ready};

/// Surakarta's games are long after they are decided.
const RESIGN: [&str; 2] = ["--resign", "250,4"];
const LIVELY_OPENINGS: [&str; 2] =
    ["--openings", concat!(env!("CARGO_MANIFEST_DIR"), "/tournaments/openings/surakarta-lively.txt")];
const CORES: u32 = 2;

/// Returns the arena's report. `cores` is how many the two engines need for one game.
fn play(game: &str, engines: [&str; 2], millis: u32, games: u32, cores: u32, flags: &[&str]) -> serde_json::Value {
    let folder = tempfile::tempdir().unwrap();
    let mut arena = Command::new(QIRKAT);
    arena.args(["arena", "run", "--json", "--game", game, "--margin", "5000", "--seed", "7"]).args(flags);
    arena.args(["--movetime", &millis.to_string(), "--rounds", &(games / 2).to_string()]);
    arena.args(["--concurrency", &(CORES / cores).to_string()]);
    if game == "surakarta" {
        arena.args(RESIGN);
    }
    let output =
        arena.args(["--engine", engines[0], "--engine", engines[1], "--out"]).arg(folder.path()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let pairing = &report["matches"][0];
    let [wins, draws, losses] = ["wins", "draws", "losses"].map(|key| pairing[key].as_f64().unwrap());
    let score = 100.0 * (wins + draws / 2.0) / (wins + draws + losses);
    let (first, second, forfeits) = (&pairing["first"], &pairing["second"], &report["forfeits"]);
    println!(
        "{game} at {millis} ms, {first} against {second}: +{wins} ={draws} -{losses}, {score:.1}%, forfeits {forfeits}"
    );
    report
}

fn baseline_entrant() -> String {
    format!("name=baseline '{}'", baseline())
}

pub fn against_baseline() {
    play("alquerque", ["name=qirkat", &baseline_entrant()], 20, 160, 1, &[]);
}

/// In Surakarta the baseline is too weak to measure anything.
pub fn against_release(millis: u32, release_millis: u32, games: u32) {
    let program = env::var("RELEASE").expect("RELEASE must name the program of the release to compare with");
    let release = format!("name=release-at-{release_millis}-ms movetime={release_millis} '{program}'");
    play("surakarta", ["name=qirkat", &release], millis, games, 1, &LIVELY_OPENINGS);
}

/// Different positions that random moves reach from the start without ever giving up the draw.
fn drawn_openings(tables: &str, count: usize) -> String {
    let mut judge = ready(QIRKAT, "alquerque");
    judge.send(&format!("setoption name TablePath value {tables}"));
    let mut value = |game: &Game| judge.ask(&format!("position fen {}\nquery value", game.position()), "response");
    let start = Game::new(Rules::new(Variant::Alquerque));
    assert_eq!(value(&start), ["response draw"], "TABLES must have all 24 men");
    let (mut random, mut seen, mut lines) = (Xoshiro256PlusPlus::seed_from_u64(7), HashSet::new(), String::new());
    while seen.len() < count {
        let (mut game, mut line) = (start.clone(), String::new());
        // Each line goes on until it leaves those before it.
        while game.outcome().is_none() {
            let (played, mut next) = (*game.position().legal_moves().choose(&mut random).unwrap(), game.clone());
            next.play(played).unwrap();
            if value(&next) != ["response draw"] {
                continue;
            }
            line += &format!("{} ", game.position().write_move(played));
            game = next;
            let is_calm = game.position().legal_moves().iter().all(|legal| legal.captures().next().is_none());
            let men_and_turn: String = game.position().to_string().split(' ').take(2).collect();
            if is_calm && seen.insert(men_and_turn) {
                lines += &format!("{line}\n");
                break;
            }
        }
    }
    lines
}

/// The tables choose their side's moves, so it needs no time.
pub fn against_tables() {
    let tables = env::var("TABLES").expect("TABLES must name the directory of alquerque's tables");
    let openings = tempfile::NamedTempFile::new().unwrap();
    fs::write(&openings, drawn_openings(&tables, 100)).unwrap();
    let perfect = format!("name=tables nodes=1000 'option.TablePath={tables}'");
    play("alquerque", ["name=qirkat", &perfect], 100, 200, 1, &["--openings", openings.path().to_str().unwrap()]);
}

pub fn two_threads_against_one() {
    let engines = ["name=two-threads option.Threads=2", "name=one-thread"];
    play("surakarta", engines, 50, 100, 2, &LIVELY_OPENINGS);
}

/// Whether the rules that get the hand-written evaluation would do better with the network.
pub fn variants() {
    let network =
        format!("name=network 'option.EvalFile={}/src/eval/networks/alquerque.nn'", env!("CARGO_MANIFEST_DIR"));
    for (game, flags) in [("alquerque-bell", &[][..]), ("alquerque", &["--rule", "Huffing=true"])] {
        print!("{} ", flags.join(" "));
        play(game, [&network, "name=built-in"], 5, 100, 1, flags);
    }
}

pub fn levels() {
    let engine = |level: u32| format!("name=level-{level} 'option.Skill Level={level}'");
    for (game, level) in GAMES.into_iter().flat_map(|game| [5, 10, 15, 20].map(|level| (game, level))) {
        play(game, [&engine(level), &engine(level - 5)], 20, 60, 1, &[]);
    }
}
