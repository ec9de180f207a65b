//! Networks, samples and checkpoints.

use std::fs;

use super::stored::{FIRST, SECOND, Stored};

/// How far, in hundredths of a man, a resumed fit may end from the release's, since its arithmetic may be reordered.
const FIT_TOLERANCE: i32 = 5;

/// The most that the network's evaluations differ from those of the release's network for the game.
fn largest_difference(stored: &Stored, game: &str, network: &str) -> i32 {
    let table = FIRST.stored("evaluations.tsv");
    let rows = table.lines().filter_map(|row| row.strip_prefix(game)?.trim_start().split_once('\t'));
    let options = format!("setoption name Game value {game}\nsetoption name EvalFile value {network}");
    compare(stored, &options, rows)
}

/// `rows` are FENs with their evaluations.
fn compare<'a>(stored: &Stored, options: &str, rows: impl Iterator<Item = (&'a str, &'a str)>) -> i32 {
    let differences = rows.map(|(fen, was)| {
        let reply = stored.ask_engine(&format!("{options}\nposition fen {fen}\neval\n"));
        let is: i32 = reply.split_whitespace().find_map(|word| word.parse().ok()).unwrap();
        (is - was.parse::<i32>().unwrap()).abs()
    });
    differences.max().unwrap()
}

#[test]
fn a_network_gives_the_same_evaluations() {
    let stored = FIRST.copy();
    for game in ["alquerque", "surakarta"] {
        assert_eq!(largest_difference(&stored, game, &format!("{game}.nn")), 0, "{game}");
    }
}

#[test]
fn a_fit_resumes_and_ends_where_the_release_did() {
    let stored = FIRST.copy();
    let difference = || {
        stored.run("train export unfinished.ckpt exported.nn");
        largest_difference(&stored, "surakarta", "exported.nn")
    };
    assert!(difference() > 10 * FIT_TOLERANCE, "the checkpoint must have a long way to go");
    let epochs = stored.run("train fit --game surakarta self-play --checkpoint unfinished.ckpt");
    assert!(epochs.starts_with("epoch 2 of 10"), "{epochs}");
    let difference = difference();
    assert!(difference <= FIT_TOLERANCE, "an evaluation is off by {difference}");
}

#[test]
fn a_new_fit_starts_from_a_network_and_its_samples() {
    let stored = FIRST.copy();
    stored.run("train fit --game alquerque labelled --from alquerque.nn --epochs 1 --rate 0 --checkpoint new.ckpt");
    stored.run("train export new.ckpt exported.nn");
    let difference = largest_difference(&stored, "alquerque", "exported.nn");
    assert!(difference <= FIT_TOLERANCE, "an evaluation is off by {difference}");
}

#[test]
fn self_play_resumes_and_keeps_its_samples() {
    let stored = FIRST.copy();
    let samples = |seed: u32| fs::read(stored.path(&format!("self-play/surakarta-{seed}.samples"))).unwrap();
    let before = samples(1);
    stored.run("train play --game surakarta --seeds 1-2 --samples 400 --nodes 100 --out self-play");
    assert!(samples(1) == before && samples(2) != before);
    stored.run("train fit --game surakarta self-play --epochs 1 --checkpoint new.ckpt");
}

/// The name, game and rules of the networks of versions 2 and 3.
const LATER_KINDS: [(&str, &str, &str); 2] = [
    ("circuits", "surakarta", "setoption name Game value surakarta"),
    ("marked", "alquerque", "setoption name Game value alquerque-bell\nsetoption name Huffing value true"),
];

fn largest_later_difference(stored: &Stored, rules: &str, network: &str) -> i32 {
    let table = SECOND.stored("evaluations.tsv");
    let rows = table.lines().filter_map(|row| row.strip_prefix(network)?.trim_start().split_once('\t'));
    compare(stored, &format!("{rules}\nsetoption name EvalFile value {network}"), rows)
}

#[test]
fn a_network_of_a_later_version_gives_the_same_evaluations() {
    let stored = SECOND.copy();
    for (kind, _, rules) in LATER_KINDS {
        stored.unpack(&format!("{kind}.nn"));
        assert_eq!(largest_later_difference(&stored, rules, &format!("{kind}.nn")), 0, "{kind}");
    }
}

/// A checkpoint holds a checksum of its samples, so these too must be read whole.
#[test]
fn a_fit_of_a_later_version_resumes_and_ends_where_the_release_did() {
    let stored = SECOND.copy();
    for (kind, game, rules) in LATER_KINDS {
        stored.unpack(&format!("{kind}.ckpt"));
        let difference = || {
            stored.run(&format!("train export {kind}.ckpt {kind}-finished.nn"));
            largest_later_difference(&stored, rules, &format!("{kind}-finished.nn"))
        };
        assert!(difference() > 10 * FIT_TOLERANCE, "the checkpoint must have a long way to go");
        let samples = format!("{kind} ").repeat(100);
        let epochs = stored.run(&format!("train fit --game {game} {samples} --rate 0.01 --checkpoint {kind}.ckpt"));
        assert!(epochs.starts_with("epoch 2 of 10"), "{epochs}");
        let difference = difference();
        assert!(difference <= FIT_TOLERANCE, "an evaluation of {kind} is off by {difference}");
    }
}

#[test]
fn self_play_keeps_the_samples_of_an_earlier_built_in_network() {
    let stored = SECOND.copy();
    for (folder, game, flags) in [
        ("marked", "alquerque-bell", "--rule Huffing=true --thin 8 --samples 2"),
        ("circuits", "surakarta", "--samples 1"),
    ] {
        let samples = || fs::read(stored.path(&format!("{folder}/{game}-1.samples"))).unwrap();
        let before = samples();
        let report = stored.run(&format!("train play --game {game} {flags} --nodes 100 --out {folder} --seeds 1-2"));
        assert!(report.contains("1 there already") && samples() == before, "{report}");
    }
}
