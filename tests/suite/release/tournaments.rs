//! Tournament files, openings, results directories and reports.

use std::collections::HashSet;

use serde_json::Value;

use super::json::{assert_keeps, json_lines};
use super::stored::{FIRST, SECOND, Stored};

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
    let stored = FIRST.copy();
    for name in TOURNAMENTS {
        stored.run(&format!("arena run {name}.toml --out {name} --allow-rebuilt"));
        let (lines, kept) = (stored.read(&format!("{name}/games.jsonl")), FIRST.stored(&format!("{name}/games.jsonl")));
        assert!(lines.starts_with(&kept), "{name} lost a game");
        let games = json_lines(&lines);
        let pairings: HashSet<_> = games.iter().map(|game| ["round", "white", "black"].map(|key| &game[key])).collect();
        assert_eq!((json_lines(&kept).len(), games.len(), pairings.len()), (5, 8, 8));
        for key in games[0].as_object().unwrap().keys() {
            assert!(games[7].get(key).is_some(), "a new game has no {key}");
        }
        assert_eq!(stored.read(&format!("{name}/games.pgn")).matches("[Event ").count(), 8);
        let manifest = format!("{name}/manifest.json");
        assert_keeps(&conditions(&stored.read(&manifest)), &conditions(&FIRST.stored(&manifest)));
    }
}

#[test]
fn reports_keep_their_keys_and_values() {
    let stored = FIRST.copy();
    for name in TOURNAMENTS {
        let report = stored.run(&format!("arena report {name} --json"));
        assert_keeps(&report, &FIRST.stored(&format!("{name}-report.json")));
    }
    let statistics = stored.run("arena stats --pairs 3,20,50,30,5 --sprt 0,10 --json");
    assert_keeps(&statistics, &FIRST.stored("statistics.json"));
}

#[test]
fn a_seed_gives_the_same_openings() {
    let stored = FIRST.copy();
    let alquerque = stored.run("arena openings --game alquerque --seed 3 --count 12");
    assert_eq!(alquerque, FIRST.stored("generated-alquerque.txt"));
    let surakarta = stored.run("arena openings --game surakarta --seed 3 --count 6 --plies 6 --json");
    assert_keeps(&surakarta, &FIRST.stored("generated-surakarta.jsonl"));
}

/// The games in a results directory, which must begin with those that the release played.
fn games_kept(stored: &Stored, directory: &str) -> usize {
    let file = format!("{directory}/games.jsonl");
    assert!(stored.read(&file).starts_with(&SECOND.stored(&file)), "{directory} lost a game");
    stored.read(&file).lines().count()
}

#[test]
fn a_swiss_keeps_its_reports_and_goes_on_for_another_round() {
    let stored = SECOND.copy();
    assert_keeps(&stored.run("arena report swiss --json"), &SECOND.stored("swiss-report.json"));
    let (grades, released) = (stored.run("arena report swiss --csv"), SECOND.stored("grades.csv"));
    assert_eq!(grades.lines().count(), released.lines().count());
    assert!(grades.lines().zip(released.lines()).all(|(is, was)| is.starts_with(was)), "{grades}");
    stored.run("arena run swiss.toml --out swiss --allow-rebuilt");
    assert_eq!(games_kept(&stored, "swiss"), 12);
    let rounds = |text: &str| serde_json::from_str::<Value>(text).unwrap()["rounds"].as_array().unwrap().clone();
    assert_eq!(rounds(&stored.read("swiss/swiss.json"))[..2], rounds(&SECOND.stored("swiss/swiss.json")));
}

#[test]
fn a_study_keeps_its_figures_and_goes_on_for_another_round() {
    let stored = SECOND.copy();
    let comparison = stored.run("arena compare study --json").replace("\\\\", "/");
    assert_keeps(&comparison, &SECOND.stored("comparison.json"));
    stored.run("arena run study.toml --out study --rounds 2 --allow-rebuilt");
    assert_eq!(["study/alquerque-quietlimit-12", "study/walled-in"].map(|name| games_kept(&stored, name)), [4, 4]);
}

#[test]
fn a_league_of_engine_files_goes_on_for_another_round() {
    let stored = SECOND.copy();
    let settings = "--depth 1 --rule QuietLimit=12 --rounds 2 --out league --allow-rebuilt";
    let upgrade_step = if cfg!(target_os = "linux") { "" } else { " --unconfined" };
    stored.run(&format!("arena run --engines-from class {settings}{upgrade_step}"));
    assert_eq!(games_kept(&stored, "league"), 4);
    let entrants =
        |manifest: &str| serde_json::from_str::<Value>(&conditions(manifest)).unwrap()["engines"].to_string();
    assert_keeps(&entrants(&stored.read("league/manifest.json")), &entrants(&SECOND.stored("league/manifest.json")));
}

#[test]
fn a_tuning_run_resumes_and_keeps_its_iterations() {
    let (stored, released) = (SECOND.copy(), json_lines(&SECOND.stored("tuned.json")));
    let tuned = json_lines(&stored.run("arena tune tune.toml --out tune --allow-rebuilt --json"));
    let iterations = stored.read("tune/iterations.jsonl");
    assert!(iterations.starts_with(&SECOND.stored("tune/iterations.jsonl")) && iterations.lines().count() == 8);
    // The last three iterations are played by today's engine, and only their settings are the release's.
    let settings = |mut summary: Value| {
        summary["decisive_games"] = summary["decisive_games"].is_u64().into();
        summary["options"]["Skill Level"] = summary["options"]["Skill Level"].is_u64().into();
        summary["options"]["Variety"] = summary["options"]["Variety"].is_u64().into();
        for parameter in summary["parameters"].as_array_mut().unwrap() {
            parameter["value"] = parameter["value"].is_number().into();
        }
        summary.to_string()
    };
    assert_keeps(&settings(tuned[0].clone()), &settings(released[0].clone()));
    let [sixth, fifth] = [5, 4].map(|number| json_lines(&iterations)[number].clone());
    assert!(fifth.as_object().unwrap().keys().all(|key| sixth.get(key).is_some()), "{sixth}");
}
