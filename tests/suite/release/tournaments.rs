//! Tournament files, openings, results directories and reports.

use std::collections::HashSet;

use serde_json::Value;

use super::json::{assert_keeps, json_lines};
use super::stored::{Stored, released};

const TOURNAMENTS: [&str; 2] = ["match", "gauntlet"];

/// The manifest as one line, without the fingerprints, which every build changes.
fn conditions(manifest: &str) -> String {
    let mut manifest: Value = serde_json::from_str(manifest).unwrap();
    for engine in manifest["engines"].as_array_mut().unwrap() {
        engine.as_object_mut().unwrap().retain(|key, _| !key.ends_with("files"));
    }
    manifest.to_string()
}

#[test]
fn a_tournament_resumes_and_keeps_its_games() {
    let stored = Stored::copy();
    for name in TOURNAMENTS {
        stored.run(&format!("arena run {name}.toml --out {name} --allow-rebuilt"));
        let (lines, kept) = (stored.read(&format!("{name}/games.jsonl")), released(&format!("{name}/games.jsonl")));
        assert!(lines.starts_with(&kept), "{name} lost a game");
        let games = json_lines(&lines);
        let pairings: HashSet<_> = games.iter().map(|game| ["round", "white", "black"].map(|key| &game[key])).collect();
        assert_eq!((json_lines(&kept).len(), games.len(), pairings.len()), (5, 8, 8));
        for key in games[0].as_object().unwrap().keys() {
            assert!(games[7].get(key).is_some(), "a new game has no {key}");
        }
        assert_eq!(stored.read(&format!("{name}/games.pgn")).matches("[Event ").count(), 8);
        let manifest = format!("{name}/manifest.json");
        assert_keeps(&conditions(&stored.read(&manifest)), &conditions(&released(&manifest)));
    }
}

#[test]
fn reports_keep_their_keys_and_values() {
    let stored = Stored::copy();
    for name in TOURNAMENTS {
        let report = stored.run(&format!("arena report {name} --json"));
        assert_keeps(&report, &released(&format!("{name}-report.json")));
    }
    let statistics = stored.run("arena stats --pairs 3,20,50,30,5 --sprt 0,10 --json");
    assert_keeps(&statistics, &released("statistics.json"));
}

#[test]
fn a_seed_gives_the_same_openings() {
    let stored = Stored::copy();
    let alquerque = stored.run("arena openings --game alquerque --seed 3 --count 12");
    assert_eq!(alquerque, released("generated-alquerque.txt"));
    let surakarta = stored.run("arena openings --game surakarta --seed 3 --count 6 --plies 6 --json");
    assert_keeps(&surakarta, &released("generated-surakarta.jsonl"));
}
