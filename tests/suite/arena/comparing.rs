//! `arena compare`, and files with `[[variant]]` tables.

use serde_json::{Value, json};

use super::league::column;
use super::scratch::{RUN, Scratch, engine, two};

const START: &str = "bbbbb/bbbbb/bb1ww/wwwww/wwwww w 0 1";

fn game(round: u32, start: &str, opening_plies: usize, moves: &str, result: &str, reason: &str) -> String {
    let game = json!({
        "version": 1, "game": "alquerque", "rules": {}, "round": round, "white": "a", "black": "b", "result": result,
        "reason": reason, "start_fen": start, "opening_plies": opening_plies, "moves": Vec::from_iter(moves.split(' ')),
    });
    format!("{game}\n")
}

fn profile(games: &[String]) -> Value {
    let scratch = Scratch::new();
    scratch.write("out/games.jsonl", games.concat());
    scratch.arena("compare out --json").json()["tournaments"][0].take()
}

#[test]
fn the_figures_are_those_of_the_games() {
    let found = profile(&[
        game(1, START, 0, "c2c3 c4c2", "1-0", "adjudicated"),
        game(2, START, 0, "c2c3 c4c2", "1-0", "adjudicated"),
        game(2, START, 0, "c2c3 c4c2", "1-0", "adjudicated"),
        game(3, START, 0, "C2-C3", "1/2-1/2", "repetition"),
        game(4, START, 0, "d3c3", "0-1", "adjudicated"),
        game(5, START, 0, "b2c3", "0-1", "crash"),
    ]);
    let all = ["games", "trials", "score", "draw_share"].map(|key| &found["first_mover"][key]);
    assert_eq!(
        json!([all, found["distinct_games"], found["forfeits"], found["starts_from"]]),
        json!([[4, 3, 0.625, 0.25], 3, 1, "start"])
    );
    assert_eq!(
        json!(["move", "wins", "draws", "losses"].map(|key| column(&found["first_moves"], key))),
        json!([["c2c3", "d3c3"], [2, 0], [1, 0], [0, 1]])
    );
    assert_eq!(found["endings"], json!({ "adjudicated": 3, "repetition": 1 }));
    assert_eq!(
        json!(["shortest", "median", "upper_quartile", "mean"].map(|key| &found["lengths"][key])),
        json!([1, 1, 2, 1.5])
    );
    assert_eq!(found["choices"], json!({ "mean": 3.0, "forced_share": 1.0 / 3.0, "by_ply": [4.0, 1.0] }));
}

#[test]
fn the_lead_changes_with_a_lasting_gain_and_not_within_an_exchange() {
    let changes =
        |start, moves| profile(&[game(1, start, 0, moves, "1-0", "adjudicated")])["lead_changes"]["mean"].take();
    assert_eq!(changes("b4/3b1/5/2b2/w3w b 0 1", "c2b2 a1c3e5"), 1.0);
    assert_eq!(changes(START, "c2c3 c4c2 c1c3 a3c1 c3a3 d4c4"), 0.0);
}

#[test]
fn openings_are_not_passed_off_as_the_first_moves_advantage() {
    let scratch = Scratch::with(format!("rounds = 3\ndepth = 1\n{}", two()));
    scratch.arena("run t.toml --out all/generated").succeeds();
    scratch.arena("run t.toml --out all/start --opening-plies 0").succeeds();
    let compared = scratch.arena("compare all --json").json();
    assert_eq!(column(&compared["tournaments"], "starts_from"), ["openings", "start"]);
    assert_eq!(json!([0, 1].map(|index| &compared["tournaments"][index]["first_mover"]["trials"])), json!([3, 2]));
    let text = |folder| scratch.arena(&format!("compare {folder}")).succeeds().stdout;
    assert!(text("all/generated").contains("is not the first move's advantage"));
    assert!(!text("all/start").contains("is not the first move's") && text("all/start").contains("only 2 of the 6"));
    assert!(text("all").contains("alquerque (start)"));
}

#[test]
fn a_study_plays_and_resumes_each_variant_and_shows_its_exact_values() {
    let variants = "[[variant]]\nname = '../<b>Zed'\ngame = 'alquerque-bell'\nexact = { start = 'win', B2-C3 = 'loss' }\n\
                    [[variant]]\nrules = { Huffing = true }\nopenings = 'book'\nexact = { start = 'draw' }\n";
    let scratch = Scratch::with(format!("rounds = 1\ndepth = 1\nopening_plies = 0\n{}{variants}", two()));
    scratch.write("book", "c2c3\nd3c3\n");
    scratch.arena(RUN).succeeds();
    let compared = scratch.arena(&format!("{RUN} --rounds 2 --json")).json();
    assert_eq!(compared, scratch.arena("compare out --json").json());
    assert_eq!(["b-zed", "alquerque-huffing-true"].map(|name| scratch.games(&format!("out/{name}")).len()), [4, 4]);
    let [bell, huffing] = [0, 1].map(|index| &compared["tournaments"][index]);
    assert_eq!(json!([bell["first_mover"]["exact"], bell["first_moves"][0]["exact"]]), json!(["win", "loss"]));
    assert_eq!(json!([huffing["name"], huffing["first_mover"]["exact"]]), json!(["alquerque Huffing=true", null]));
    let page = scratch.arena("compare out --html").succeeds().stdout;
    assert!(page.contains("../&lt;b&gt;Zed") && !page.contains("<b>Zed") && !page.contains("NaN"));
    assert_eq!(page.matches("<figure").count(), 8);
    scratch.arena(&format!("{RUN} --game surakarta")).fails(2, "neither --game nor --shard");
}

#[test]
fn a_mistake_in_a_study_is_named_before_any_game() {
    for (variants, message) in [
        ("rules = { Hufing = true }", "line 10: unknown option 'Hufing'"),
        ("exact = { start = 'won' }", "line 10: unknown variant `won`"),
        ("exact = { a1a2 = 'win' }", "variant 2: a key of exact is start or a first move"),
        ("name = 'Alquerque!'", "two variants would play in 'alquerque'"),
    ] {
        let scratch = Scratch::with(format!("depth = 1\n{}[[variant]]\n[[variant]]\n{variants}", two()));
        scratch.arena(RUN).fails(1, message);
        assert!(!scratch.path("out").exists());
    }
}

#[test]
fn tournaments_with_nothing_to_measure_are_shown_and_damage_is_named() {
    let scratch = Scratch::with(format!("rounds = 1\ndepth = 1\n{}{}", engine("a", "fault=crash"), engine("b", "")));
    scratch.play("");
    for flags in ["", "--html"] {
        let text = scratch.arena(&format!("compare out {flags}")).succeeds().stdout;
        assert!(text.contains("2 forfeits left out") && !text.contains("NaN"), "{text}");
    }
    scratch.arena("compare out/logs").fails(1, "holds no games.jsonl");
    scratch.write("bad/games.jsonl", game(1, START, 0, "a1a2", "1-0", "captured"));
    scratch.arena("compare bad").fails(1, "line 1: illegal move 'a1a2'");
}
