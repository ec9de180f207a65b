//! `tables prove`, and `tables probe` where no tables can be built.

use std::collections::HashMap;
use std::fs;

use qirkat::{Game, Position};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::Store;
use super::oracle::result;
use super::playing::{played, random_game, rules};

const SMALL: [&str; 2] = ["--memory", "0.02"];
/// Takes some tens of thousands of positions under Bell's rules.
const FIVE_AGAINST_FOUR: &str = "1bb2/2b1b/5/1w1w1/1ww1w w";

/// The word for the position's value, and for each move's by its name.
fn values(report: &str) -> Vec<String> {
    let lines = report.lines().filter(|line| line.starts_with("value") || line.starts_with("move"));
    let mut values: Vec<String> = lines.map(|line| line.split(' ').next().unwrap().to_owned()).collect();
    values.sort();
    values
}

fn proved(store: &Store, fen: &str) -> Vec<String> {
    values(&store.stdout(&[&["prove", "--check", fen][..], &SMALL].concat()))
}

#[test]
fn it_reaches_beyond_the_tables_or_says_why_not() {
    let store = Store::built("alquerque", "-", 2);
    let report = store.stdout(&["prove", "1w1w1/2b2/5/5/5 w"]);
    assert!(["value\twin\n", "b5b4\tdraw\n", "b5a5\twin\n"].iter().all(|line| report.contains(line)), "{report}");
    assert!(
        store.stderr(&["prove", "--positions", "50"], 1).contains("no proof within 50 positions; allow more, or build")
    );
    assert!(Store::empty("alquerque-bell", "-").stderr(&["prove", "--positions", "50"], 1).ends_with("allow more\n"));
    assert!(store.stderr(&["prove", "--memory", "1e9"], 1).contains("the proof needs"));
    assert!(store.stdout(&["prove", "1w1w1/2b2/5/5/5 w 90 50"]).contains("value\tlikely win\n"));
}

#[test]
fn without_tables_it_finds_the_values_that_tables_have() {
    let mut random = Random::seed_from_u64(1);
    for (game, options, men) in [
        ("alquerque", "-", "wwb"),
        ("alquerque", "Stalled=count,Blocked=loss", "wwb"),
        ("alquerque", "Huffing=true", "wwb"),
        ("alquerque-alfonso", "-", "wb"),
        ("alquerque-alfonso", "-", "wwb"),
        ("alquerque-alfonso", "Huffing=true", "wwb"),
        ("surakarta", "-", "wwb"),
    ] {
        let (bare, store) = (Store::empty(game, options), Store::built(game, options, 3));
        let mut words = Vec::new();
        for _ in 0..4 {
            let start = random_game(rules(&store, 100), men, 0, &mut random);
            // A move leaves a bar, where the rules have them.
            let fen = played(&start, start.position().legal_moves()[0]).position().to_string();
            let expected = values(&store.stdout(&["probe", &fen]));
            assert_eq!(proved(&bare, &fen), expected, "{game} {options} {fen}");
            words.extend(expected.iter().map(|line| line.rsplit('\t').next().unwrap().to_owned()));
        }
        assert!(words.iter().any(|word| *word != words[0]), "{game} {options} tries only one value");
    }
}

/// Plain minimax, for rules under which no position comes again.
fn minimax(position: &Position, known: &mut HashMap<String, i32>) -> i32 {
    let fen = position.to_string();
    let key = fen.split(' ').enumerate().filter(|(field, _)| ![2, 3].contains(field)).map(|(_, text)| text).collect();
    if let Some(&value) = known.get(&key) {
        return value;
    }
    let game = Game::from_position(*position);
    let mut wins = |legal| minimax(played(&game, legal).position(), known) < 0;
    let value = result(&game).unwrap_or_else(|| if position.legal_moves().into_iter().any(&mut wins) { 1 } else { -1 });
    known.insert(key, value);
    value
}

#[test]
fn under_bells_rules_proofs_and_probes_agree_with_minimax() {
    let mut random = Random::seed_from_u64(2);
    for (options, men) in [("-", "wwbb"), ("Huffing=true", "wwb"), ("BackwardCaptures=false", "wwb")] {
        let (store, mut known) = (Store::empty("alquerque-bell", options), HashMap::new());
        for _ in 0..4 {
            let game = random_game(rules(&store, 100), men, 0, &mut random);
            let (position, word) = (game.position(), |value: i32| if value > 0 { "win" } else { "loss" });
            let mut expected = vec![format!("value\t{}", word(minimax(position, &mut known)))];
            for legal in position.legal_moves() {
                let value = -minimax(played(&game, legal).position(), &mut known);
                expected.push(format!("move\t{}\t{}", position.write_move(legal), word(value)));
            }
            expected.sort();
            assert_eq!(proved(&store, &position.to_string()), expected, "{options} {position}");
            let report = store.stdout(&["probe", &position.to_string()]);
            let winner = if minimax(position, &mut known) > 0 { position.turn() } else { !position.turn() };
            assert_eq!(values(&report), expected, "{options} {position}");
            assert!(report.contains(&format!("end\t{winner} wins")), "{report}");
        }
    }
    assert!(Store::empty("alquerque-bell", "-").stderr(&["probe"], 1).contains("only up to 8 men"));
}

#[test]
fn it_goes_on_from_its_checkpoint_and_refuses_a_bad_one() {
    let store = Store::empty("alquerque-bell", "-");
    let path = store.path().join("proof");
    let command =
        [&["prove", FIVE_AGAINST_FOUR, "--value-only", "--checkpoint", path.to_str().unwrap()][..], &SMALL].concat();
    let in_part = [&command[..], &["--positions", "2000"]].concat();
    let stops = (0..100).take_while(|_| !store.command(&in_part).output().unwrap().status.success()).count();
    assert!((1..100).contains(&stops), "{stops}");
    assert!(store.stderr(&command, 0).contains("Searched 0 positions"));

    assert!(Store::empty("alquerque-bell", "Huffing=true").stderr(&command, 1).contains("it is for other rules"));
    let cramped = [&command[..5], &["--memory", "0.01"]].concat();
    assert!(store.stderr(&cramped, 1).contains("give the --memory that it began with"));
    let sound = fs::read(&path).unwrap();
    let flipped = [&sound[..100], &[sound[100] ^ 1], &sound[101..]].concat();
    for (bytes, cause) in [(&flipped[..], "damaged"), (&sound[..5000], "cut short"), (b"my notes", "not a checkpoint")]
    {
        fs::write(&path, bytes).unwrap();
        assert!(store.stderr(&command, 1).contains(cause), "{cause}");
        assert!(fs::read(&path).unwrap() == bytes);
    }
}

#[test]
fn any_number_of_threads_finds_the_same_values() {
    for (game, fen) in [("alquerque-bell", "1bb2/2b1b/5/1w1w1/1ww1w b"), ("alquerque-alfonso", "b4/5/5/5/4w w")] {
        let store = Store::empty(game, "-");
        let [one, four] =
            ["1", "4"].map(|threads| store.stdout(&["prove", fen, "--check", "--memory", "0.2", "--threads", threads]));
        assert_eq!(one, four);
    }
}

#[test]
fn under_huffing_a_probe_proves_what_the_tables_lack() {
    let fen = "5/5/2w2/1b3/4w b 0 1 xc3";
    let [bare, small, whole] = [None, Some(2), Some(3)].map(|men| {
        let store = men.map_or_else(
            || Store::empty("alquerque", "Huffing=true"),
            |men| Store::built("alquerque", "Huffing=true", men),
        );
        values(&store.stdout(&["probe", fen]))
    });
    assert!(bare == whole && small == whole && whole.iter().any(|line| line.starts_with("move\txc3")), "{bare:?}");
}

#[test]
fn a_hash_table_far_too_small_changes_no_value() {
    let (store, fen) = (Store::empty("alquerque-bell", "-"), "b4/2w1b/1w2b/2w2/1b1w1 w");
    assert_eq!(values(&store.stdout(&["prove", fen, "--memory", "0.00005"])), proved(&store, fen));
}

#[test]
fn tables_answer_for_a_bar_that_no_game_gives_or_say_why_not() {
    let (bare, store) = (Store::empty("alquerque-alfonso", "-"), Store::built("alquerque-alfonso", "-", 3));
    let barred_from_a_man = "bw3/5/5/5/4w w 0 1 a5b5";
    assert_eq!(values(&store.stdout(&["probe", barred_from_a_man])), proved(&bare, barred_from_a_man));
    assert!(store.stderr(&["probe", "b4/5/5/5/3ww w 0 1 d1c1,e1e2"], 1).contains("only one barred step"));
}
