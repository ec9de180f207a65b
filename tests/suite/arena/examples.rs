use std::collections::HashSet;

use qirkat::{Game, Rules, Variant};

use super::scratch::Scratch;

#[test]
fn every_example_plays() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tournaments")).unwrap();
    let paths = folder.map(|entry| entry.unwrap().path());
    let files: Vec<_> = paths
        .filter(|path| {
            path.is_file() && !["tune.toml", "margins.toml", "rules.toml"].iter().any(|other| path.ends_with(other))
        })
        .collect();
    assert!(files.len() >= 4);
    for file in files {
        // A small share of it, with a margin that a loaded machine cannot use up.
        let file = shlex::try_quote(file.to_str().unwrap()).unwrap();
        let report =
            Scratch::new().arena(&format!("run {file} --rounds 1 --shard 1/1000 --margin 60000 --json")).json();
        assert_eq!((&report["games"], &report["forfeits"]), (&2.into(), &serde_json::json!({})), "{file}");
    }
}

#[test]
fn the_comparison_of_rules_plays() {
    let file = shlex::try_quote(concat!(env!("CARGO_MANIFEST_DIR"), "/tournaments/rules.toml")).unwrap();
    let compared = Scratch::new().arena(&format!("run {file} --rounds 1 --nodes 20 --rule QuietLimit=6 --json")).json();
    let tournaments = compared["tournaments"].as_array().unwrap();
    assert!(tournaments.len() > 4 && tournaments.iter().all(|one| one["first_mover"]["games"] == 2), "{compared}");
}

#[test]
fn the_example_of_tuning_plays() {
    let file = shlex::try_quote(concat!(env!("CARGO_MANIFEST_DIR"), "/tournaments/tune.toml")).unwrap();
    let tuned = Scratch::new().arena(&format!("tune {file} --iterations 1 --json")).json();
    assert_eq!((&tuned["finished_iterations"], &tuned["forfeits"]), (&1.into(), &0.into()));
}

fn different_positions(book: &str) -> usize {
    let play = |line: &str| {
        let mut game = Game::new(Rules::new(Variant::Surakarta));
        line.split(' ').for_each(|name| _ = game.play_text(name).unwrap());
        game.position().to_string()
    };
    book.lines().filter(|line| !line.starts_with('#')).map(play).collect::<HashSet<_>>().len()
}

#[test]
fn the_even_book_holds_806_different_legal_openings() {
    assert_eq!(different_positions(include_str!("../../../tournaments/openings/surakarta-even.txt")), 806);
}

#[test]
fn the_lively_book_holds_2000_different_legal_openings() {
    assert_eq!(different_positions(include_str!("../../../tournaments/openings/surakarta-lively.txt")), 2000);
}
