//! Playing for a mistake.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::Store;
use super::playing::{played, random_game, rules, search, table_value};
use crate::support::engine::{Process, set_options};

fn with_contempt(mut engine: Process, contempt: &str) -> Process {
    engine.send(&set_options(&[("Contempt", contempt)]));
    engine
}

#[test]
fn in_drawn_and_lost_endings_it_keeps_the_value_and_leaves_more_replies_that_lose() {
    let store = Store::built("alquerque", "-", 5);
    let (mut judge, mut random) = (store.engine(100), Random::seed_from_u64(5));
    for (men, value) in [("wwbb", 0), ("wwwbb", -1)] {
        let games = std::iter::repeat_with(|| random_game(rules(&store, 100), men, 0, &mut random));
        let games: Vec<_> = games.filter(|game| table_value(&mut judge, game) == value).take(40).collect();
        for limit in ["depth 3", "nodes 500"] {
            let [plain, pressing] = ["0", "100"].map(|contempt| {
                let (mut engine, mut shares) = (with_contempt(store.engine(100), contempt), 0.0);
                for game in games.iter().filter(|game| game.outcome().is_none()) {
                    let next = played(game, search(&mut engine, game, limit).0);
                    assert_eq!(table_value(&mut judge, &next), -value, "{}", game.position());
                    let replies = next.position().legal_moves();
                    let mistakes =
                        replies.iter().filter(|&&reply| table_value(&mut judge, &played(&next, reply)) > value);
                    shares += mistakes.count() as f64 / replies.len().max(1) as f64;
                }
                shares
            });
            assert!(pressing > plain, "{men} at {limit}: {pressing} against {plain}");
        }
    }
}

#[test]
fn contempt_changes_play_under_any_limit_and_analysis_under_none() {
    let said = |contempt: &str, commands: &str| {
        let mut engine = with_contempt(Process::engine(), contempt);
        let lines = engine.ask(
            &format!("position startpos moves b2c3 d4b2 a1c3 a3a1 c3a3 a4a2 b1b2 a1c3 d3b3 b4b2 c1a3a1\n{commands}"),
            "bestmove",
        );
        let lasting = |line: &String| line.split(" nps ").next().unwrap().to_owned();
        lines.iter().map(lasting).collect::<Vec<_>>()
    };
    for play in ["go depth 7", "go nodes 5000"] {
        assert_ne!(said("0", play), said("100", play), "{play}");
    }
    for analysis in [
        "setoption name MultiPV value 2\ngo depth 7",
        "setoption name UCI_AnalyseMode value true\ngo depth 7",
        "go mate 3",
    ] {
        assert_eq!(said("0", analysis), said("100", analysis), "{analysis}");
    }
}

#[test]
fn keeping_men_on_the_board_hides_no_zugzwang() {
    // `c3d3` trades nothing, but after `b4c4` every move loses.
    let position = "position fen bbbbb/bb1b1/2w1w/w2ww/wwbww w";
    for depth in 8..=12 {
        let answer = Process::engine().ask(&format!("{position}\ngo depth {depth}"), "bestmove").pop().unwrap();
        assert!(["a2a3", "c3b3", "c3c2", "c3c4", "d2c2"].iter().any(|draw| answer.ends_with(draw)), "{answer}");
    }
}
