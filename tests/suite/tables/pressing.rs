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
fn contempt_changes_nothing_outside_the_tables_or_in_analysis() {
    let said = |contempt: &str, commands: &str| {
        let lines = with_contempt(Process::engine(), contempt).ask(commands, "bestmove");
        lines.iter().map(|line| line.split(" nps ").next().unwrap().to_owned()).collect::<Vec<_>>()
    };
    let ending = "position fen 1bbb1/b3b/5/w3w/1www1 w";
    assert_ne!(said("0", &format!("{ending}\ngo depth 7")), said("100", &format!("{ending}\ngo depth 7")));
    for commands in [
        "position fen 1wwww/b4/bb1bb/3b1/1w1w1 w\ngo nodes 5000".to_owned(),
        format!("{ending}\nsetoption name MultiPV value 2\ngo depth 7"),
        format!("{ending}\nsetoption name UCI_AnalyseMode value true\ngo depth 7"),
        format!("{ending}\ngo mate 3"),
    ] {
        assert_eq!(said("0", &commands), said("100", &commands), "{commands}");
    }
}
