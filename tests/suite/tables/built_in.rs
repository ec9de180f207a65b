//! The tables and books that come with the program.

use std::fs;
use std::path::Path;

use qirkat::{Game, Rules, Side, Variant};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::Store;
use super::playing::{claim, search};
use crate::support::data::rows;
use crate::support::engine::{Process, set_options};
use crate::support::random::rules_of;

const BUILT_IN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/tables/built_in");

#[test]
fn the_tables_are_those_that_a_build_makes_and_fit_in_8_mb() {
    let (store, folder) = (Store::built("alquerque", "-", 5), Path::new(BUILT_IN));
    for table in ["1v1", "2v2", "3v2", "1v4"] {
        assert!(fs::read(store.file(table)).unwrap() == fs::read(folder.join(format!("{table}.qtb"))).unwrap());
    }
    let files = folder.read_dir().unwrap();
    let data = files.map(|file| file.unwrap().path()).filter(|path| path.extension().is_some_and(|kind| kind != "rs"));
    assert!(data.map(|path| path.metadata().unwrap().len()).sum::<u64>() <= 8_000_000);
}

#[test]
fn they_answer_alone_and_together_with_the_tables_on_disk() {
    let (four_against_three, six_against_one) = ("ww1ww/5/5/5/b1b1b w", "www1w/w3w/5/5/4b w");
    let store = Store::empty("alquerque", "-");
    assert!(store.stdout(&["probe", "5/5/2b2/5/w4 w"]).contains("move\ta1b2\tloss in 2"));
    assert!(store.stderr(&["probe", six_against_one], 1).contains("has 7 men and the tables reach only 5 a side"));
    store.stdout(&["build", "--men", "6"]);
    assert!(store.stdout(&["probe", four_against_three]).contains("value\t"));
    store.stdout(&["build", "--men", "7"]);
    let mut engine = Process::engine();
    engine.send(&set_options(&[("TablePath", store.path().to_str().unwrap())]));
    for fen in [six_against_one, "wwwww/5/5/5/bbbbb w"] {
        assert_ne!(engine.ask(&format!("position fen {fen}\nquery value"), "response"), ["response unknown"]);
    }
}

#[test]
fn with_no_tables_on_disk_it_knows_every_hard_position_of_five_men_each() {
    let (mut engine, mut tried) = (Process::engine(), 0);
    for row in rows("best-moves.tsv") {
        let board = row["fen"].split(' ').next().unwrap();
        if ['w', 'b'].iter().all(|&side| board.matches(side).count() == 5) {
            let game =
                Game::from_position(qirkat::Position::from_fen(Rules::new(Variant::Alquerque), &row["fen"]).unwrap());
            let (chosen, report) = search(&mut engine, &game, "depth 1");
            assert!(row["moves"].split(' ').any(|best| best == game.position().write_move(chosen)), "{}", row["fen"]);
            assert_eq!(claim(&report), i32::from(row["value"] == "win"), "{}", row["fen"]);
            tried += 1;
        }
    }
    assert!(tried > 100, "{tried}");
}

#[test]
fn the_won_starts_are_known_and_won_unless_the_knowledge_is_off() {
    let mut random = Random::seed_from_u64(1);
    for rules in ["alquerque-alfonso", "alquerque-bell"]
        .into_iter()
        .flat_map(|game| ["false", "true"].map(|huffing| [("Game", game), ("Huffing", huffing)]))
    {
        let (mut engine, start) = (Process::engine(), Game::new(rules_of(&rules)));
        engine.send(&set_options(&rules));
        let (first, report) = search(&mut engine, &start, "depth 1");
        assert_eq!((start.position().write_move(first), claim(&report)), ("c2c3".to_owned(), 1));
        for _ in 0..3 {
            let mut game = start.clone();
            while game.outcome().is_none() {
                let any = *game.position().legal_moves().choose(&mut random).unwrap();
                let is_own = game.position().turn() == Side::White;
                game.play(if is_own { search(&mut engine, &game, "nodes 3000").0 } else { any }).unwrap();
            }
            assert_eq!(game.outcome().unwrap().winner, Some(Side::White));
        }
        for (name, value) in [("WalledIn", "true"), ("BuiltInKnowledge", "false"), ("Beginner", "true")] {
            let mut engine = Process::engine();
            engine.send(&set_options(&[rules[0], rules[1], (name, value)]));
            assert_eq!(claim(&search(&mut engine, &start, "depth 1").1), 0, "{name}");
        }
    }
}
