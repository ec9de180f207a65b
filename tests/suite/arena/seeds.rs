//! Games that differ.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::playing::sent_to;
use super::scratch::{RUN, Scratch, engine, essence, two};

const SETTINGS: &str = "rounds = 6\ndepth = 1\nopening_plies = 0\n";

fn seeds_of(games: &[Value], name: &str) -> Vec<Value> {
    games.iter().map(|game| game["seeds"][usize::from(game["black"] == name)].clone()).collect()
}

#[test]
fn each_game_has_a_seed_within_the_engines_range_unless_one_was_given() {
    let scratch =
        Scratch::with(format!("{SETTINGS}{}{}options = {{ seed = 7 }}", engine("a", "seeded"), engine("b", "seeded")));
    let games = scratch.play("--debug");
    let (log, recorded) = (scratch.read("out/logs/wire.log"), seeds_of(&games, "a"));
    let sent = |name| {
        Vec::from_iter(
            sent_to(&log, name, "setoption name Seed")
                .iter()
                .map(|line| json!(line[line.len() - 1..].parse::<u32>().unwrap())),
        )
    };
    assert_eq!(sent("a"), recorded);
    assert!(recorded.iter().all(|seed| (5..=9).contains(&seed.as_u64().unwrap())));
    assert!(recorded.iter().collect::<HashSet<_>>().len() > 2);
    assert!(sent("b").iter().all(|seed| seed == 7) && seeds_of(&games, "b").iter().all(Value::is_null));
}

#[test]
fn variety_gives_games_that_differ_and_the_same_ones_again() {
    let qirkat = "[[engine]]\noptions = { Variety = 30, Hash = 1 }\n";
    let file = format!("game = 'surakarta'\nrules = {{ QuietLimit = 10 }}\n{SETTINGS}{qirkat}{qirkat}");
    let (whole, resumed) = (Scratch::with(&file), Scratch::with(&file));
    let ran = whole.arena(&format!("{RUN} --json")).succeeds();
    assert!(!ran.stderr.contains("warning"), "{ran:?}");
    assert_eq!(ran.json()["distinct_games"], 12);
    resumed.play("--rounds 2");
    assert_eq!(essence(&resumed.play("--concurrency 2")), essence(&whole.games("out")));
    assert_ne!(essence(&Scratch::with(&file).play("--seed 1")), essence(&whole.games("out")));
}

#[test]
fn a_tournament_begun_without_seeds_goes_on_without() {
    let scratch = Scratch::with(format!("{SETTINGS}{}{}", engine("a", "seeded"), engine("b", "")));
    scratch.play("--rounds 1");
    let mut manifest: Value = serde_json::from_str(&scratch.read("out/manifest.json")).unwrap();
    manifest.as_object_mut().unwrap().remove("seed").unwrap();
    scratch.write("out/manifest.json", manifest.to_string());
    scratch.play("--rounds 2 --debug");
    assert_eq!(scratch.play("--rounds 3 --debug").len(), 6);
    assert!(!scratch.read("out/logs/wire.log").contains("setoption name Seed"));
}

#[test]
fn few_distinct_games_bring_a_warning() {
    let scratch = Scratch::with(SETTINGS.to_owned() + &two());
    let warning = "only 2 of the 12 games are distinct";
    assert!(scratch.arena(RUN).succeeds().stdout.contains(warning));
    assert!(scratch.arena("report out --html").stdout.contains(warning));
    let ran = scratch.arena("report out --json");
    assert!(ran.stderr.contains(warning) && ran.json()["distinct_games"] == 2);
}
