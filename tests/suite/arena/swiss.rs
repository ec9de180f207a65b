use std::collections::HashSet;

use serde_json::Value;

use super::scratch::{RUN, Scratch, engine, essence};

const SETTINGS: &str = "game = 'surakarta'\nschedule = 'swiss'\nrounds = 4\ndepth = 1\nrules = { QuietLimit = 24 }\n";

fn entrants(count: u32) -> String {
    (0..count).map(|number| engine(&format!("e{number}"), &format!("seed={number}"))).collect()
}

fn meetings(games: &[Value]) -> Vec<String> {
    let mut meetings =
        Vec::from_iter(games.iter().map(|game| format!("{} {} {}", game["round"], game["white"], game["black"])));
    meetings.sort();
    meetings
}

#[test]
fn each_round_pairs_strangers_with_like_results_and_rests_another_engine() {
    let scratch = Scratch::with(SETTINGS.to_owned() + &entrants(9));
    let games = scratch.play("");
    let opponents: HashSet<_> = games.iter().map(|game| [&game["white"], &game["black"]]).collect();
    assert_eq!((games.len(), opponents.len()), (32, 32));
    let stored: Value = serde_json::from_str(&scratch.read("out/swiss.json")).unwrap();
    assert_eq!(stored["rounds"].as_array().unwrap().iter().map(|round| &round["bye"]).collect::<HashSet<_>>().len(), 4);

    let lead = |name: &Value| -> i32 {
        let for_white = |game: &Value| i32::from(game["result"] == "1-0") - i32::from(game["result"] == "0-1");
        let sign = |game: &Value| i32::from(game["white"] == *name) - i32::from(game["black"] == *name);
        games.iter().filter(|game| game["round"] == 1).map(|game| sign(game) * for_white(game)).sum()
    };
    let mut leads: Vec<i32> = (0..9).map(|number| lead(&format!("e{number}").into())).collect();
    leads.sort_unstable();
    let mut top_board = [0, 1].map(|seat| lead(&stored["rounds"][1]["pairings"][0][seat]));
    top_board.sort_unstable();
    assert!(leads[8] > 0 && top_board == leads[7..], "{top_board:?} of {leads:?}");
}

#[test]
fn the_seed_alone_decides_however_the_run_is_cut_up() {
    let file = SETTINGS.to_owned() + "opening_plies = 0\n" + &entrants(6);
    let whole = Scratch::with(&file).play("");
    let scratch = Scratch::with(&file);
    scratch.play("--rounds 2 --concurrency 3");
    let lines = scratch.read("out/games.jsonl");
    scratch.write("out/games.jsonl", &lines[..lines.len() * 3 / 4]);
    assert_eq!(essence(&scratch.play("--concurrency 3")), essence(&whole));
    assert_ne!(meetings(&Scratch::with(&file).play("--seed 1")), meetings(&whole));
    scratch.arena(&format!("{RUN} --seed 1")).fails(1, "the seed was 0 and is now 1");
}

#[test]
fn a_replay_meets_the_same_opponents_and_later_rounds_take_the_entrants_of_the_day() {
    let scratch = Scratch::with(SETTINGS.to_owned() + &entrants(6));
    let before = scratch.play("--rounds 3");
    scratch.write("t.toml", SETTINGS.to_owned() + &entrants(6).replace("seed=0", "fault=crash"));
    assert_eq!(meetings(&scratch.play("--rounds 3 --replay e0")), meetings(&before));
    scratch.write("t.toml", SETTINGS.to_owned() + &entrants(7).replace(&entrants(1), ""));
    let games = scratch.play("");
    let last_round: HashSet<_> = games[18..].iter().map(|game| game["white"].as_str().unwrap()).collect();
    assert_eq!((games.len(), last_round), (24, HashSet::from(["e1", "e2", "e3", "e4", "e5", "e6"])));
}

#[test]
fn a_swiss_has_no_shards() {
    Scratch::with(SETTINGS.to_owned() + &entrants(4)).arena(&format!("{RUN} --shard 1/2")).fails(1, "no shards");
}

#[test]
fn pairings_that_contradict_the_games_are_refused() {
    let scratch = Scratch::with(SETTINGS.to_owned() + &entrants(6));
    let games = scratch.play("--rounds 2");
    let stored: Value = serde_json::from_str(&scratch.read("out/swiss.json")).unwrap();
    let [mut swapped, mut doubled, mut cut] = [(); 3].map(|()| stored.clone());
    swapped["rounds"].as_array_mut().unwrap().swap(0, 1);
    doubled["rounds"][1]["pairings"][0][0] = stored["rounds"][1]["pairings"][1][0].clone();
    cut["rounds"].as_array_mut().unwrap().pop();
    for (file, message) in
        [(swapped, "in round 1, where it"), (doubled, "twice in round 2"), (cut, "in round 2, where")]
    {
        scratch.write("out/swiss.json", file.to_string());
        scratch.arena(RUN).fails(1, message);
    }
    assert_eq!(scratch.games("out"), games);
}

#[test]
fn a_round_robin_may_go_on_as_a_swiss() {
    let scratch = Scratch::with(SETTINGS.to_owned() + &entrants(4));
    assert_eq!(
        ["--schedule round-robin --rounds 1", "--rounds 2", "--rounds 3"].map(|flags| scratch.play(flags).len()),
        [12, 16, 20]
    );
}
