use std::fs;
use std::process::Command;

use qirkat::{Game, Position, Reason, Rules, Variant};

use super::scratch::{RUN, Ran, Scratch, two};
use crate::support::engine::QIRKAT;

/// The first opening is a win for White that takes 30 plies to its capture.
fn with_tables() -> Scratch {
    let scratch = Scratch::with(format!("rounds = 3\ndepth = 1\nopenings = 'book'\ntables = 'tables'\n{}", two()));
    scratch.write("book", "1w1w1/2b2/5/5/5 w\nw3w/5/2b2/5/5 w 99 50\nbbb2/5/5/5/2www w");
    scratch.arena(RUN).fails(1, "cannot adjudicate by tables");
    let build = ["tables", "build", "--game", "alquerque", "--men", "3", "--dir"];
    Ran::of(Command::new(QIRKAT).args(build).arg(scratch.path("tables"))).succeeds();
    scratch
}

fn is_won_at_once(game: &serde_json::Value) -> bool {
    game["moves"] == serde_json::json!([]) && game["result"] == "1-0" && game["reason"] == "adjudicated"
}

/// The value of such a last position is known without any file.
fn can_take_the_last_man(record: &serde_json::Value) -> bool {
    let start = Position::from_fen(Rules::new(Variant::Alquerque), record["start_fen"].as_str().unwrap());
    let mut game = Game::from_position(start.unwrap());
    record["moves"].as_array().unwrap().iter().for_each(|name| _ = game.play_text(name.as_str().unwrap()).unwrap());
    game.position().legal_moves().into_iter().any(|played| {
        let mut after = game.clone();
        after.play(played).unwrap();
        after.outcome().is_some_and(|outcome| outcome.reason == Reason::Captured)
    })
}

#[test]
fn tables_give_only_the_wins_that_the_quiet_limit_allows() {
    let scratch = with_tables();
    let games = scratch.play("");
    assert!(is_won_at_once(&games[0]) && games[0]["detail"] == "the tables give a win for White", "{}", games[0]);
    assert_eq!(games[2]["result"], "1/2-1/2", "{}", games[2]);
    assert!(games[4]["moves"].as_array().unwrap().len() > 3);

    scratch.write("book", "1w1w1/2b2/5/5/5 w");
    scratch.arena("run t.toml --rule QuietLimit=10 --rounds 1 --out hurried").succeeds();
    assert!(!is_won_at_once(&scratch.games("hurried")[0]));
    scratch.arena("run t.toml --rule WalledIn=true --out walled").fails(1, "WalledIn");
}

#[test]
fn damaged_tables_give_one_warning_and_no_verdict() {
    let scratch = with_tables();
    let folder = fs::read_dir(scratch.path("tables")).unwrap().flatten().find(|entry| entry.path().is_dir()).unwrap();
    for file in fs::read_dir(folder.path()).unwrap().flatten() {
        let bytes = fs::read(file.path()).unwrap();
        fs::write(file.path(), &bytes[..bytes.len() / 2]).unwrap();
    }
    assert_eq!(scratch.arena(RUN).succeeds().stderr.matches("warning: ").count(), 1);
    let games = scratch.games("out");
    assert!(games.iter().all(|game| game["reason"] != "adjudicated" || can_take_the_last_man(game)), "{games:?}");
}
