//! Entrants that fail to start, resubmit or withdraw.

use serde_json::{Value, json};

use super::scratch::{RUN, Scratch, engine, essence, eventually, two};

const SETTINGS: &str = "rounds = 2\ndepth = 1\nrules = { QuietLimit = 10 }\n";

pub fn column<'a>(rows: &'a Value, key: &str) -> Vec<&'a Value> {
    rows.as_array().unwrap().iter().map(|row| &row[key]).collect()
}

fn games_of(games: &[Value], name: &str, has_it: bool) -> Vec<Value> {
    games.iter().filter(|game| (game["white"] == name || game["black"] == name) == has_it).cloned().collect()
}

fn with_three_unfit() -> Scratch {
    let unfit = engine("dead", "fault=stillborn cured-by=cure")
        + "[[engine]]\nname = 'lost'\ncommand = ['./nowhere']\n"
        + &engine("picky", "")
        + "options = { Colour = 'red' }\n";
    Scratch::with(format!("{SETTINGS}concurrency = 2\n{unfit}{}", two()))
}

#[test]
fn every_engine_that_cannot_play_is_named() {
    let scratch = with_three_unfit();
    let ran = scratch.arena(RUN);
    let listed: Vec<&str> = ran.stderr.lines().filter(|line| line.starts_with("  engine ")).collect();
    let causes = ["'dead' cannot start: it ended", "'lost' cannot be started", "'picky' has no option 'Colour'"];
    assert!(listed.len() == 3 && listed.iter().zip(causes).all(|(line, cause)| line.contains(cause)), "{ran:?}");
    ran.fails(1, "3 of the 5 engines cannot play (--keep-going");
    assert!(scratch.games("out").is_empty());
    scratch.arena(&format!("{RUN} --keep-going --schedule gauntlet")).fails(1, "which leaves no game");
}

#[test]
fn the_others_play_and_a_mended_engine_joins_later() {
    let scratch = with_three_unfit();
    let played = scratch.arena(&format!("{RUN} --keep-going --json")).json();
    let report = scratch.report("out");
    assert_eq!(played, report);
    assert_eq!(column(&report["not_started"], "name"), ["dead", "lost", "picky"]);
    assert!(report["not_started"][0]["cause"].as_str().unwrap().contains("no such module"));
    assert_eq!((&report["games"], column(&report["standings"], "name").len()), (&json!(4), 2));
    for flags in ["", "--html"] {
        assert_eq!(scratch.arena(&format!("report out {flags}")).stdout.matches("Not started").count(), 3);
    }

    // One is mended, one comes back with other settings, and one gives up.
    scratch.write("cure", "");
    let mended = engine("dead", "fault=stillborn cured-by=cure") + &engine("picky", "seed=5");
    scratch.write("t.toml", format!("{SETTINGS}{mended}{}", two()));
    assert_eq!(scratch.play("").len(), 24);
    let report = scratch.report("out");
    assert_eq!((&report["not_started"], column(&report["standings"], "name").len()), (&json!([]), 4));
}

#[test]
fn an_engine_that_never_answers_is_not_waited_for_in_every_game() {
    // On a loaded machine so short a timeout could catch a sound engine too, so both are mute.
    let scratch = Scratch::with(format!("{SETTINGS}{}{}", engine("a", "fault=mute"), engine("b", "fault=mute")));
    let ran = scratch.arena(&format!("{RUN} --keep-going --timeout 0.2 --concurrency 2"));
    ran.fails(1, "which leaves no game:\n  engine 'a' sent no uciok within 200 ms (as uci)\n  engine 'b' sent no");
}

#[test]
fn a_withdrawn_engine_loses_its_rank_until_it_is_entered_again() {
    let all =
        format!("{SETTINGS}{}{}", engine("strong", "greedy"), engine("a", "fault=crash") + &engine("b", "fault=crash"));
    let scratch = Scratch::with(&all);
    scratch.play("");
    assert_eq!(scratch.report("out")["standings"][0]["name"], "strong");
    scratch.write("t.toml", all.replace(&engine("strong", "greedy"), ""));
    let ran = scratch.arena(&format!("{RUN} --rounds 3")).succeeds();
    assert!(ran.stderr.contains("'strong' is no longer entered") && ran.stdout.contains("-  strong (withdrawn)"));
    let report = scratch.report("out");
    assert_eq!(column(&report["standings"], "withdrawn"), [false, false, true]);
    assert_eq!((&report["standings"][2]["name"], &report["games"]), (&json!("strong"), &json!(14)));
    assert_eq!(column(&report["standings"], "forfeits"), [7, 7, 0]);
    assert_eq!(serde_json::from_str::<Value>(&scratch.read("out/manifest.json")).unwrap()["planned_games"], 14);
    scratch.write("t.toml", all);
    scratch.play("");
    assert_eq!(column(&scratch.report("out")["standings"], "withdrawn"), [false; 3]);
}

#[test]
fn a_replay_keeps_the_old_games_aside_and_touches_no_others() {
    let entered = |arguments| format!("{SETTINGS}{}{}", two(), engine("c", arguments));
    let scratch = Scratch::with(entered("fault=crash"));
    let before = scratch.play("");
    scratch.write("t.toml", entered("seed=3"));
    scratch.arena(RUN).fails(1, "for engine 'c', command was");
    scratch.arena(&format!("{RUN} --replay d")).fails(1, "there is no engine 'd' to replay");
    let after = scratch.play("--replay c");
    assert_eq!(essence(&after), essence(&Scratch::with(entered("seed=3")).play("")));
    assert_eq!(games_of(&after, "c", false), games_of(&before, "c", false));
    assert_eq!(scratch.games("out/replaced/1"), games_of(&before, "c", true));
    assert_eq!(scratch.report("out/replaced/1")["forfeits"], json!({ "c": { "crash": 8 } }));
    assert_eq!(
        ["out", "out/replaced/1"].map(|dir| scratch.read(&format!("{dir}/games.pgn")).matches("[Event ").count()),
        [12, 8]
    );
    assert_eq!(scratch.play(""), after);
    scratch.play("--replay a --replay b");
    assert_eq!(scratch.games("out/replaced/2"), after);
}

#[test]
fn a_resubmission_that_cannot_start_leaves_the_games_in_place() {
    let scratch = Scratch::with(SETTINGS.to_owned() + &two());
    let games = scratch.play("");
    scratch.write("t.toml", SETTINGS.to_owned() + &two().replace("seed=2", "fault=stillborn"));
    scratch.arena(&format!("{RUN} --replay b")).fails(1, "'b' cannot start");
    assert!(scratch.games("out") == games && !scratch.path("out/replaced").exists());
}

#[test]
fn the_same_command_resumes_an_interrupted_replay() {
    let settings = "game = 'surakarta'\nrounds = 8\ndepth = 1\nrules = { QuietLimit = 20 }\ntimeout = 600\n";
    let scratch = Scratch::with(settings.to_owned() + &two());
    scratch.play("--rounds 1");
    scratch.write(
        "t.toml",
        settings.to_owned() + &engine("a", "fault=hang at=150 cured-by=cure") + &engine("b", "seed=2"),
    );
    let arena = scratch.start_with("--replay a");
    eventually("a new game is recorded", || scratch.read("out/games.jsonl").contains("\"round\":2"));
    drop(arena);
    scratch.write("cure", "");
    assert_eq!(scratch.play("--replay a").len(), 16);
    assert!(scratch.games("out/replaced/1").len() == 2 && !scratch.path("out/replaced/2").exists());
}

#[test]
fn a_change_in_a_directory_that_a_command_names_is_noticed() {
    let class_path = std::env::join_paths(["classes", "lib/*"]).unwrap();
    let java = engine("c", &format!("-cp '{}' Main", class_path.display()));
    let scratch = Scratch::with(format!("{SETTINGS}{java}{}", engine("d", "--home=.")));
    for file in ["classes/bot/Main.class", "classes/bot.log", "lib/tools.jar"] {
        scratch.write(file, "old");
    }
    scratch.play("");
    // None of these is a new build: a log, a new file, the results and the tournament file.
    scratch.write("classes/bot.log", "new");
    scratch.write("classes/notes.txt", "new");
    scratch.write("t.toml", scratch.read("t.toml").replace("rounds = 2", "rounds = 3"));
    assert_eq!(scratch.play("").len(), 6);
    for file in ["lib/tools.jar", "classes/bot/Main.class"] {
        scratch.write(file, "new");
        let message = format!("'c' was rebuilt: '{file}' has changed; engine 'd' was rebuilt: './{file}' has changed");
        scratch.arena(RUN).fails(1, &message);
    }
    assert_eq!(scratch.play("--replay c --replay d").len(), 6);
}

#[test]
fn a_name_stays_text_in_a_spreadsheet() {
    let names = ["=1+1", " @SUM(A1)", "a;-2,\"b\"", "שרה\n"];
    let engines: String = names.iter().map(|name| engine(name, "")).collect();
    let scratch = Scratch::with(format!("{SETTINGS}{engines}{}", engine("+dead", "fault=stillborn")));
    scratch.play("--keep-going");
    let csv = scratch.arena("report out --csv").succeeds().stdout;
    let rows: Vec<&str> = csv.split_terminator("\r\n").collect();
    assert_eq!(
        rows[0],
        "\u{feff}name,rank,status,elo,elo_error,score,points,games,wins,draws,losses,forfeits,detail,version"
    );
    let cells = [r#""'=1+1""#, r#""' @SUM(A1)""#, r#""a;'-2,""b""""#, r#""שרה\n""#];
    for ((row, cell), rank) in rows[1..].iter().zip(cells).zip(1..) {
        assert!(row.starts_with(&format!("{cell},{rank},ranked,0,,0.5,6,12,")) && row.ends_with(",0,,1"), "{row}");
    }
    assert!(rows.len() == 6 && rows[5].starts_with(r#""'+dead",,not-started,,,,0,0,0,0,0,0,"ended before"#), "{csv}");
}
