use std::collections::HashSet;

use qirkat::{Engine, Game, Limits, Position, Rules, Score, Variant};
use serde_json::Value;

use super::scratch::{RUN, Scratch, two};
use crate::support::data::rules;

fn generated(flags: &str) -> Vec<String> {
    Scratch::new().arena(&format!("openings {flags}")).succeeds().stdout.lines().map(str::to_owned).collect()
}

fn opening(game: &Value) -> String {
    let moves = &game["moves"].as_array().unwrap()[..game["opening_plies"].as_u64().unwrap() as usize];
    moves.iter().map(|name| name.as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

/// Runs are extended and compared across versions, so these must never change.
#[test]
fn a_seed_always_gives_the_openings_of_the_example_books() {
    for game in ["alquerque", "surakarta"] {
        let book =
            std::fs::read_to_string(format!("{}/tournaments/openings/{game}.txt", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let expected: Vec<&str> = book.lines().filter(|line| !line.starts_with('#')).collect();
        assert_eq!(generated(&format!("--game {game} --seed 1 --count 50")), expected);
    }
}

#[test]
fn a_tournament_plays_the_seeds_openings() {
    let games = Scratch::with(format!("rounds = 3\nseed = 7\ndepth = 1\n{}", two())).play("");
    assert_eq!(games.iter().step_by(2).map(opening).collect::<Vec<_>>(), generated("--seed 7 --count 9")[..3]);
    assert_ne!(generated("--seed 7"), generated("--seed 8"));
}

#[test]
fn openings_are_level_and_distinct_from_their_mirror_images() {
    for (game, changes) in
        [("alquerque", "Huffing=true"), ("alquerque-bell", "Huffing=false"), ("surakarta", "Stalled=draw")]
    {
        let mut seen = HashSet::new();
        for line in generated(&format!("--game {game} --rule {changes} --count 100 --json")) {
            let fen = serde_json::from_str::<Value>(&line).unwrap()["fen"].as_str().unwrap().to_owned();
            let position = Position::from_fen(rules(game, changes), &fen).unwrap();
            let board = fen.split(' ').next().unwrap();
            assert_eq!(board.matches('w').count(), board.matches('b').count(), "{fen}");
            let mirror: Vec<String> = board.split('/').map(|rank| rank.chars().rev().collect()).collect();
            assert!(seen.insert((board.to_owned().min(mirror.join("/")), position.turn())), "{fen}");
        }
        assert_eq!(seen.len(), 100);
    }
}

#[test]
fn too_few_openings_are_told_of() {
    let ran = Scratch::new().arena("openings --game surakarta --plies 1 --count 100").succeeds();
    assert!(ran.stdout.lines().count() <= 8 && ran.stderr.contains("too few distinct"), "{ran:?}");
}

#[test]
fn screened_openings_are_the_seeds_level_ones_in_order() {
    let flags = "--game surakarta --seed 3 --screen 1000 --within 60";
    let ran = Scratch::new().arena(&format!("openings {flags} --count 6")).succeeds();
    let screened: Vec<&str> = ran.stdout.lines().collect();
    assert!(screened.len() == 6 && ran.stderr.contains("6/6 openings: ") && !ran.stderr.contains("warning"), "{ran:?}");
    assert_eq!(generated(&format!("{flags} --count 3")), screened[..3]);

    let all = generated("--game surakarta --seed 3 --count 300");
    assert_eq!(
        all.iter().filter(|line| screened.contains(&line.as_str())).collect::<Vec<_>>(),
        Vec::from_iter(&screened)
    );
    assert_ne!(all[..6], screened);
    for line in screened {
        let mut game = Game::new(Rules::new(Variant::Surakarta));
        line.split(' ').for_each(|name| _ = game.play_text(name).unwrap());
        let score = Engine::new().unwrap().search(&game, Limits::default().nodes(1000)).unwrap().best().score;
        assert!(matches!(score, Score::Centimen(-60..=-1 | 1..=60)), "{line}: {score:?}");
    }
}

#[test]
fn a_screen_can_keep_only_the_openings_that_lean() {
    let leaning = generated("--game surakarta --screen 1000 --beyond 50 --within 85 --count 4");
    assert_eq!(leaning.len(), 4);
    for line in leaning {
        let mut game = Game::new(Rules::new(Variant::Surakarta));
        line.split(' ').for_each(|name| _ = game.play_text(name).unwrap());
        let mut engine = Engine::new().unwrap();
        engine.set_option("UCI_AnalyseMode", "true").unwrap();
        let score = engine.search(&game, Limits::default().nodes(1000)).unwrap().best().score;
        assert!(matches!(score, Score::Centimen(-85..=-50 | 50..=85)), "{line}: {score:?}");
    }
    Scratch::new().arena("openings --screen 1000 --beyond 50").fails(1, "give a larger --within");
}

#[test]
fn a_screen_gives_up_where_too_few_pass() {
    // With a quiet limit of 1, every line from the start ends the game.
    for (flags, most) in [("--plies 1", 8), ("--plies 0 --rule QuietLimit=1", 0)] {
        let ran = Scratch::new().arena(&format!("openings --game surakarta --screen 200 {flags}")).succeeds();
        assert!(
            ran.stdout.lines().count() <= most && ran.stderr.contains("too few distinct ones that pass"),
            "{ran:?}"
        );
    }
    Scratch::new().arena("openings --within 20").fails(2, "--screen");
}

#[test]
fn a_book_is_read_as_people_save_it() {
    let scratch = Scratch::new();
    scratch.write("my files/t.toml", format!("rounds = 5\ndepth = 1\nopenings = 'my book.txt'\n{}", two()));
    let lines = [
        "\u{feff}# a comment",
        "",
        "  1. C2-C3\tc4xc2 ; forced",
        "bb3/5/5/5/3ww b # a FEN",
        "startpos",
        "position startpos moves d2c3",
    ];
    scratch.write("my files/my book.txt", lines.join("\r\n") + "\r\nfen bbb2/5/5/5/2www w 3 9 moves c1c2");
    scratch.arena("run 'my files/t.toml' --out out").succeeds();
    let games = scratch.games("out");
    assert_eq!(games.iter().step_by(2).map(opening).collect::<Vec<_>>(), ["c2c3 c4c2", "", "", "d2c3", "c1c2"]);
    assert_eq!(
        (&games[2]["start_fen"], &games[8]["start_fen"]),
        (&"bb3/5/5/5/3ww b 0 1".into(), &"bbb2/5/5/5/2www w 3 9".into())
    );
}

#[test]
fn a_book_may_be_pgn() {
    let scratch = Scratch::with(format!("rounds = 2\ndepth = 1\nopenings = 'book.PGN'\n{}", two()));
    scratch.write("book.PGN", "[Event \"x\"]\n\n1. c2c3 {!} c4c2 *\n\n1. d3c3 *\n");
    assert_eq!(scratch.play("").iter().step_by(2).map(opening).collect::<Vec<_>>(), ["c2c3 c4c2", "d3c3"]);
}

#[test]
fn books_in_latin_1_may_be_joined_with_their_byte_order_marks() {
    let pgn = b"\xef\xbb\xbf[White \"Jos\xe9\"]\n1. c2c3 *\xef\xbb\xbf[Black \"B\"]\n1. d3c3 *";
    for book in [&pgn[..], b"\xef\xbb\xbfc2c3 # Jos\xe9\n\xef\xbb\xbfd3c3"] {
        let scratch = Scratch::with(format!("rounds = 2\ndepth = 1\nopenings = 'book'\n{}", two()));
        scratch.write("book", book);
        assert_eq!(scratch.play("").iter().step_by(2).map(opening).collect::<Vec<_>>(), ["c2c3", "d3c3"]);
    }
}

#[test]
fn the_tournaments_rules_hold_where_a_book_is_silent() {
    let scratch = Scratch::with(format!("rounds = 1\ndepth = 1\nopenings = 'book'\nrules.Huffing = true\n{}", two()));
    scratch.write("book", "[Variant \"alquerque\"] 1. d3c3 d4d3");
    assert_eq!(opening(&scratch.play("")[0]), "d3c3 d4d3");
}

#[test]
fn a_bad_opening_is_named_with_its_line() {
    let scratch = Scratch::with(format!("rounds = 1\ndepth = 1\nopenings = 'book'\n{}", two()));
    scratch.arena(RUN).fails(1, "cannot read book");
    for (book, message) in [
        (&b"c2c3\n\n# note\nc2c3 a5a4"[..], "book, line 4: "),
        (b"bbbbbb/6/6/6/6/wwwwww w", "book, line 1: "),
        (b"c2c3\nw4/5/5/5/5 b", "book, line 2: the game is already over"),
        (b"c2c3\n\xff", "book, line 2: this is not UTF-8"),
        (b"[Variant \"surakarta\"] 1. b2c3", "game 1, line 1: it is a game of surakarta"),
        (b"# nothing\n", "holds no openings"),
    ] {
        scratch.write("book", book);
        scratch.arena(RUN).fails(1, message);
    }
}
