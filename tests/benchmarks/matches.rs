//! The parts of the engine's benchmark that are matches in the arena.

use std::env;
use std::process::Command;

use crate::baseline;
use crate::engine::QIRKAT;

/// Surakarta's games are long after they are decided.
const RESIGN: [&str; 2] = ["--resign", "250,4"];
const LIVELY_OPENINGS: [&str; 2] =
    ["--openings", concat!(env!("CARGO_MANIFEST_DIR"), "/tournaments/openings/surakarta-lively.txt")];
const DRAWN_OPENINGS: [&str; 2] =
    ["--openings", concat!(env!("CARGO_MANIFEST_DIR"), "/tournaments/openings/alquerque-drawn.txt")];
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

/// A game ends once tables of so many men give its value, which spares the long endings where nobody errs.
fn from_drawn_openings(opponent: &str, games: u32, men: &str) {
    let folder = tempfile::tempdir().unwrap();
    let tables = folder.path().to_str().unwrap();
    assert!(Command::new(QIRKAT).args(["tables", "build", "--men", men, "--dir", tables]).status().unwrap().success());
    play("alquerque", ["name=qirkat", opponent], 20, games, 1, &[DRAWN_OPENINGS, ["--tables", tables]].concat());
}

pub fn against_baseline() {
    from_drawn_openings(&baseline_entrant(), 400, "6");
}

fn release(millis: u32) -> String {
    format!("name=release-at-{millis}-ms movetime={millis} '{}'", crate::release())
}

/// In Surakarta the baseline is too weak to measure anything.
pub fn against_release(millis: u32, release_millis: u32, games: u32, openings: &str) {
    let openings = format!("{}/tournaments/openings/surakarta-{openings}.txt", env!("CARGO_MANIFEST_DIR"));
    let ours = "name=qirkat option.BuiltInKnowledge=false";
    play("surakarta", [ours, &release(release_millis)], millis, games, 1, &["--openings", &openings]);
}

pub fn against_tables() {
    let tables = env::var("TABLES").expect("TABLES must name the directory of alquerque's tables");
    from_drawn_openings(&format!("name=tables 'option.TablePath={tables}'"), 200, "8");
}

pub fn two_threads_against_one() {
    let engines = ["name=two-threads option.Threads=2", "name=one-thread"];
    play("surakarta", engines, 50, 100, 2, &LIVELY_OPENINGS);
}

/// The rules that have the marked network.
pub fn variants() {
    let huffing = &["--rule", "Huffing=true"][..];
    for (game, flags) in [("alquerque-bell", &[][..]), ("alquerque-bell", huffing), ("alquerque", huffing)] {
        print!("{} ", flags.join(" "));
        play(game, ["name=qirkat", &release(20)], 20, 200, 1, flags);
    }
}

/// Qirkat has White in every other game, and should win all of those.
pub fn won_starts() {
    for game in ["alquerque-alfonso", "alquerque-bell"] {
        for huffing in ["Huffing=false", "Huffing=true"] {
            print!("{huffing} ");
            play(game, ["name=qirkat", &release(200)], 20, 20, 1, &["--opening-plies", "0", "--rule", huffing]);
        }
    }
}

pub fn levels() {
    let engine = |level: u32| format!("name=level-{level} 'option.Skill Level={level}'");
    let games = ["alquerque", "alquerque-alfonso", "alquerque-bell", "surakarta"];
    for (game, level) in games.into_iter().flat_map(|game| [5, 10, 15, 20].map(|level| (game, level))) {
        play(game, [&engine(level), &engine(level - 5)], 20, 60, 1, &[]);
    }
}
