use qirkat::{Game, Position, Side};
use serde_json::{Value, json};

use super::scratch::{RUN, Scratch, engine, loser, mock, two};
use crate::support::data::rules;

pub fn sent_to<'a>(wire: &'a str, name: &str, command: &str) -> Vec<&'a str> {
    let lines = wire.lines().filter(|line| line.contains(&format!(" {name}#")));
    lines.filter_map(|line| Some(line.split_once(" < ")?.1)).filter(|line| line.starts_with(command)).collect()
}

#[test]
fn every_game_replays_to_its_recorded_end() {
    for (variant, changes) in [("alquerque", "Huffing=true"), ("alquerque-bell", "-"), ("surakarta", "QuietLimit=12")] {
        let scratch = Scratch::with(format!("game = '{variant}'\nrounds = 3\ndepth = 1\nconcurrency = 2\n{}", two()));
        let games = scratch.play(&if changes == "-" { String::new() } else { format!("--rule {changes}") });
        assert_eq!(games.len(), 6);
        for record in &games {
            let start = Position::from_fen(rules(variant, changes), record["start_fen"].as_str().unwrap()).unwrap();
            let (mut game, moves) = (Game::from_position(start), record["moves"].as_array().unwrap());
            for name in moves {
                assert_eq!(game.outcome(), None);
                game.play_text(name.as_str().unwrap()).unwrap();
            }
            let outcome = game.outcome().unwrap();
            let result = outcome.winner.map_or("1/2-1/2", |winner| if winner == Side::White { "1-0" } else { "0-1" });
            assert_eq!((&record["result"], &record["reason"]), (&json!(result), &json!(outcome.reason.to_string())));

            let plies = record["opening_plies"].as_u64().unwrap() as usize;
            for key in ["scores", "depths", "times_ms"] {
                let known: Vec<bool> = record[key].as_array().unwrap().iter().map(Value::is_number).collect();
                assert_eq!(known, (0..moves.len()).map(|ply| ply >= plies).collect::<Vec<_>>());
            }
            let is_return = |other: &&Value| other["round"] == record["round"] && other["white"] == record["black"];
            assert_eq!(games.iter().find(is_return).unwrap()["moves"].as_array().unwrap()[..plies], moves[..plies]);
        }
    }
}

#[test]
fn a_gauntlet_plays_only_the_first_engines_games() {
    let scratch = Scratch::with(format!("rounds = 2\ndepth = 1\n{}{}{}", two(), engine("c", ""), engine("d", "")));
    let games = scratch.play("--schedule gauntlet");
    assert_eq!(games.len(), 12);
    assert!(games.iter().all(|game| game["white"] == "a" || game["black"] == "a"));
    assert_eq!(scratch.play("--schedule round-robin").len(), 24);
}

#[test]
fn each_engine_is_told_its_own_limit_in_its_own_protocol() {
    let engines = [
        engine("plain", "") + "options = { level = 3 }\n",
        engine("odds", "") + "time = '5/200+2'\nprotocol = 'ugi'\n",
        engine("fixed", "") + "movetime = 60000\n",
        engine("counted", "") + "nodes = 50\ndepth = 2\n",
    ];
    let scratch = Scratch::with(format!("rounds = 1\ntime = '100+1'\n{}", engines.concat()));
    scratch.play("--debug --opening-plies 0");
    let wire = scratch.read("out/logs/wire.log");
    let first = |name, command| sent_to(&wire, name, command)[0];
    assert_eq!(first("plain", "go"), "go wtime 100000 btime 200000 winc 1000 binc 2000");
    assert!(first("odds", "go").ends_with("p2time 200000 p1inc 1000 p2inc 2000 movestogo 5"));
    assert_eq!((first("fixed", "go"), first("counted", "go")), ("go movetime 60000", "go nodes 50 depth 2"));
    assert_eq!(first("plain", "setoption name L"), "setoption name Level value 3");
    assert_eq!(sent_to(&wire, "odds", "uginewgame").len(), 6);
    assert!(wire.contains(" > bestmove ") && !wire.contains("query"));
}

#[test]
fn flags_alone_match_two_engines_and_resume() {
    let scratch = Scratch::new();
    let other = shlex::try_quote(mock().to_str().unwrap()).unwrap().into_owned();
    let flags =
        format!("run --game surakarta --depth 2 --json --engine option.Hash=1 --engine \"depth=1 {other} seed=4\"");
    let report = scratch.arena(&format!("{flags} --rounds 1")).json();
    assert_eq!(
        (&report["matches"][0]["first"], &report["matches"][0]["second"]),
        (&json!("qirkat"), &json!("mock-engine"))
    );
    assert!(scratch.arena(&format!("{flags} --rounds 2")).succeeds().stderr.contains("resuming with 2 of 4 games"));

    scratch.arena("run --engine name=a --engine name=b").fails(2, "no limit");
    scratch.arena("run --depth 1 --engine name=a").fails(2, "2 to 500 engines");
    scratch.arena("run --depth 1 --engine name=a --engine nmae=b").fails(2, "nmae");
}

#[test]
fn an_engine_with_no_options_plays_the_tournaments_game() {
    let scratch =
        Scratch::with(format!("game = 'surakarta'\ndepth = 1\n{}{}", engine("a", ""), engine("b", "game=surakarta")));
    let ran = scratch.arena(&format!("{RUN} --rounds 1 --rule QuietLimit=6")).succeeds();
    assert!(ran.stderr.contains("warning: engine 'b' has no option 'QuietLimit'"), "{ran:?}");
    assert_eq!(scratch.report("out")["endings"], json!({ "quiet-limit": 2 }));
}

#[test]
fn what_an_engine_lacks_is_refused_before_any_game() {
    let exit = if cfg!(windows) { "exit code" } else { "exit status" };
    for (settings, last, message) in [
        ("rules = { Huffing = true }", engine("c", "game=alquerque"), "engine 'c' has no option 'Huffing'"),
        ("game = 'alquerque-alfonso'", String::new(), "does not take 'alquerque-alfonso'"),
        ("", "options = { Hash = 16 }".to_owned(), "has no option 'Hash'"),
        ("", "options = { Level = 10 }".to_owned(), "from 1 to 9"),
        ("", "[[engine]]\noptions = { EvalFile = 'gone.net' }".to_owned(), "refuses its options"),
        ("", "[[engine]]\ncommand = ['./gone']".to_owned(), "engine 'gone' cannot be started"),
        ("", engine("c", "fault=stillborn"), &format!("({exit}: 3) after writing 'no such module'")),
    ] {
        let scratch = Scratch::with(format!("depth = 1\n{settings}\n{}{last}", two()));
        scratch.arena(RUN).fails(1, message);
        assert!(scratch.games("out").is_empty());
    }
}

#[test]
fn adjudication_needs_both_engines_to_agree() {
    let play = |settings: &str, scores: [i32; 2]| {
        let engines = engine("a", &format!("score={}", scores[0])) + &engine("b", &format!("score={}", scores[1]));
        Scratch::with(format!("game = 'surakarta'\nrounds = 1\ndepth = 1\n{settings}\n{engines}")).play("").remove(0)
    };
    let (resign, draw) = ("resign = { score = 500, moves = 3 }", "draw = { score = 10, moves = 2, after = 8 }");
    let resigned = play(resign, [-500, -900]);
    assert_eq!((&resigned["reason"], loser(&resigned)), (&json!("adjudicated"), "a"));
    assert_eq!(resigned["moves"].as_array().unwrap().len() as u64, resigned["opening_plies"].as_u64().unwrap() + 6);
    let drawn = play(draw, [10, -3]);
    assert_eq!(
        (&drawn["reason"], loser(&drawn), drawn["moves"].as_array().unwrap().len()),
        (&json!("adjudicated"), "", 16)
    );
    for (settings, scores) in
        [(resign, [900, 499]), (resign, [900, -900]), (draw, [0, 11]), ("", [0, 0]), ("", [900, 900])]
    {
        assert_ne!(play(settings, scores)["reason"], "adjudicated", "{settings} {scores:?}");
    }
}

#[test]
fn an_sprt_stops_the_match_for_good() {
    for (engines, verdict) in
        [(engine("a", "greedy") + &engine("b", ""), "H1"), (engine("a", "") + &engine("b", "greedy"), "H0")]
    {
        let settings = "game = 'surakarta'\nrounds = 500\ndepth = 1\nconcurrency = 2\nsprt = { elo0 = 0, elo1 = 100 }";
        let scratch = Scratch::with(format!("{settings}\n{engines}"));
        let games = scratch.play("");
        assert!(games.len() < 400);
        assert_eq!(scratch.report("out")["sprt"]["verdict"], verdict);
        assert_eq!(scratch.play(""), games);
    }
}

#[test]
fn adjudication_counts_moves_from_the_fens_number() {
    let settings = "game = 'surakarta'\nrounds = 1\ndepth = 1\nopenings = 'book'";
    let scratch = Scratch::with(format!("{settings}\n{}", two()));
    scratch.write("book", "bbbbbb/bbbbbb/6/6/wwwwww/wwwwww w 0 40");
    for (after, plies) in [(30, 4), (44, 10)] {
        scratch.arena(&format!("run t.toml --draw 10,2,{after} --out {after}")).succeeds();
        let game = &scratch.games(&after.to_string())[0];
        assert_eq!((&game["reason"], game["moves"].as_array().unwrap().len()), (&json!("adjudicated"), plies));
    }
}
