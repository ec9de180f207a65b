use serde_json::json;

use super::scratch::{RUN, Scratch, engine, two};

/// A game whose moves are only as long as they need be, and unlike those of any other round.
fn game(round: u32, [white, black]: [&str; 2], result: &str, reason: &str, plies: usize) -> String {
    let game = json!({
        "version": 1, "game": "alquerque", "rules": {}, "round": round, "white": white, "black": black, "result": result,
        "reason": reason, "start_fen": "bbbbb/bbbbb/bb1ww/wwwww/wwwww w 0 1", "opening_plies": 0,
        "moves": vec![round.to_string(); plies],
    });
    format!("{game}\n")
}

#[test]
fn the_numbers_are_those_of_the_games() {
    let scratch = Scratch::new();
    let games = [
        game(1, ["a", "b"], "1-0", "captured", 10),
        game(1, ["b", "a"], "0-1", "time", 20),
        game(2, ["b", "a"], "1-0", "captured", 30),
        game(2, ["a", "b"], "1/2-1/2", "repetition", 40),
        game(4_000_000_000, ["a", "b"], "1-0", "crash", 100),
    ];
    scratch.write("out/games.jsonl", games.concat());
    let report = scratch.report("out");
    let only = &report["matches"][0];
    assert_eq!(only["pairs"], json!([0, 1, 0, 0, 1]));
    assert_eq!(["wins", "draws", "losses"].map(|key| only[key].as_u64().unwrap()), [3, 1, 1]);
    assert!((only["elo"].as_f64().unwrap() - 88.74).abs() < 0.01);
    assert_eq!(report["first_mover"], json!({ "games": 5, "wins": 3, "draws": 1, "losses": 1, "score": 0.7 }));
    assert_eq!(report["lengths"], json!({ "shortest": 10, "median": 30, "mean": 40.0, "longest": 100 }));
    assert_eq!(report["endings"], json!({ "captured": 2, "time": 1, "repetition": 1, "crash": 1 }));
    assert_eq!(report["forfeits"], json!({ "b": { "time": 1, "crash": 1 } }));
}

#[test]
fn three_engines_get_ratings_and_a_crosstable() {
    let scratch = Scratch::new();
    let pair = |[strong, weak]: [&str; 2]| {
        game(1, [weak, strong], "0-1", "captured", 9) + &game(1, [strong, weak], "1/2-1/2", "blocked", 9)
    };
    scratch.write("out/games.jsonl", pair(["b", "c"]) + &pair(["a", "b"]));
    let standings = scratch.report("out")["standings"].as_array().unwrap().clone();
    let rated = standings.iter().map(|row| (row["name"].as_str().unwrap(), row["elo"].as_f64().unwrap().round()));
    assert_eq!(rated.collect::<Vec<_>>(), [("a", 191.0), ("b", 0.0), ("c", -191.0)]);
    let text = scratch.arena("report out").succeeds().stdout;
    let has_row = text.lines().any(|line| line.split_whitespace().eq(["2", "b", "0.5/2", "-", "1.5/2"]));
    assert!(has_row, "{text}");
}

#[test]
fn a_report_of_no_games_is_sensible() {
    let scratch = Scratch::with(format!("rounds = 1\ndepth = 1\nsprt = {{ elo0 = 0, elo1 = 5 }}\n{}", two()));
    assert!(scratch.play("--shard 2/2").is_empty());
    for flags in ["", "--json", "--html", "--exclude a --exclude b --html"] {
        let text = scratch.arena(&format!("report out {flags}")).succeeds().stdout;
        assert!(text.contains("games") && !text.contains("NaN"), "{text}");
    }
    scratch.arena("report nowhere").fails(1, "nowhere");
}

#[test]
fn replayed_pairs_are_no_evidence() {
    let scratch = Scratch::with(format!("rounds = 7\ndepth = 1\nopenings = 'book'\n{}", two()));
    scratch.write("book", "c2c3\nd3c3\nC2-C3\n");
    let ran = scratch.arena(RUN).succeeds();
    assert!(
        ran.stderr.contains("only 2 distinct openings for 7 rounds") && ran.stdout.contains("5 pairs that replayed")
    );
    let report = scratch.report("out");
    assert_eq!((&report["games"], &report["matches"][0]["games"]), (&json!(14), &json!(4)));
    scratch.arena("run t.toml --rounds 2 --out short").succeeds();
    assert_eq!(report["matches"], scratch.report("short")["matches"]);
}

#[test]
fn names_stay_text_everywhere() {
    let name = "<script>\"x\"</script>\u{1b}[2J\n[Result \"1-0\"]";
    let settings = "game = 'surakarta'\nrounds = 4\ndepth = 1\nsprt = { elo0 = 0, elo1 = 5 }";
    let scratch = Scratch::with(format!("{settings}\n{}{}", engine(name, "fault=crash at=100"), engine("b", "seed=1")));
    let ran = scratch.arena(&format!("{RUN} --debug")).succeeds();
    let page = scratch.arena("report out --html").succeeds().stdout;
    for text in [&ran.stdout, &ran.stderr, &page, &scratch.read("out/games.pgn"), &scratch.read("out/logs/wire.log")] {
        assert!(text.contains("script") && !text.contains('\u{1b}') && !text.contains("\n[Result \"1-0\"]\""));
    }
    assert_eq!(scratch.read("out/games.pgn").matches("\n[Result ").count(), 8);
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script") && !page.contains("http"));
    assert!(page.contains("Cross table") && page.contains("LLR, between") && page.contains("<svg"));
    assert_eq!(scratch.games("out")[0]["white"], name);
}

#[test]
fn every_count_has_one_total_with_the_replayed_games_beside_it() {
    let scratch = Scratch::with(format!("rounds = 10\ndepth = 1\nopening_plies = 0\n{}", two()));
    let ran = scratch.arena(RUN).succeeds();
    assert!(ran.stdout.starts_with("alquerque: 2 games, and 18 more replayed\n"), "{ran:?}");
    let report = scratch.report("out");
    let endings: u64 = report["endings"].as_object().unwrap().values().map(|count| count.as_u64().unwrap()).sum();
    assert_eq!(json!([endings, report["first_mover"]["games"], report["scored_games"]]), json!([2, 2, 2]));
    assert_eq!(json!([report["games"], report["replayed_games"]]), json!([20, 18]));
    let [wins, draws, losses] = ["wins", "draws", "losses"].map(|key| &report["matches"][0][key]);
    let progress = ran.stderr.lines().last().unwrap();
    assert!(progress.starts_with(&format!("20/20 games: a against b +{wins} ={draws} -{losses}")), "{progress}");
    assert!(progress.ends_with("and 18 replayed"), "{progress}");
}
