use std::fs;
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use super::scratch::{Scratch, engine, eventually, loser};

/// Each mock's process id, and how many were alive when it started.
fn census(scratch: &Scratch) -> Vec<(String, usize)> {
    let entries = fs::read_dir(scratch.path("census")).unwrap().flatten();
    let read = |entry: fs::DirEntry| {
        Some((entry.file_name().into_string().ok()?, fs::read_to_string(entry.path()).ok()?.parse().ok()?))
    };
    entries.filter_map(read).collect()
}

fn with_census(settings: &str, mocks: impl IntoIterator<Item = (String, String)>) -> Scratch {
    let engines = mocks.into_iter().map(|(name, arguments)| engine(&name, &format!("census=census {arguments}")));
    let scratch = Scratch::with(format!("depth = 1\n{settings}\n{}", engines.collect::<String>()));
    fs::create_dir(scratch.path("census")).unwrap();
    scratch
}

fn status(pid: &str, key: &str) -> Option<String> {
    let text = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    Some(text.lines().find_map(|line| line.strip_prefix(key))?.trim().to_owned())
}

#[test]
fn engines_are_pinned_and_die_with_a_killed_arena() {
    let scratch = with_census("pin = true\ntimeout = 600", ["a", "b"].map(|name| (name.into(), "fault=hang".into())));
    let arena = scratch.start();
    eventually("the game has begun, after the try-outs", || census(&scratch).len() == 4);
    let cores: Vec<String> = census(&scratch).iter().filter_map(|(pid, _)| status(pid, "Cpus_allowed_list:")).collect();
    assert!(cores.len() == 2 && cores[0] == cores[1] && cores[0].parse::<usize>().is_ok(), "{cores:?}");
    drop(arena);
    let is_gone = |(pid, _): &(String, usize)| status(pid, "State:").is_none_or(|state| state.starts_with('Z'));
    eventually("the engines are gone", || census(&scratch).iter().all(is_gone));
    scratch.arena("run t.toml --concurrency 1024").fails(1, "pin needs a core for each of 1024 games");
}

#[test]
fn in_a_class_of_thirty_only_the_hog_suffers() {
    let students = (1..30).map(|number| (format!("student {number}"), format!("seed={number}")));
    let settings = "game = 'surakarta'\nrules = { QuietLimit = 8 }\nrounds = 1\nconcurrency = 2\nmemory = 64";
    let scratch = with_census(settings, students.chain([("hog".into(), "fault=hog".into())]));
    let games = scratch.play("");
    assert_eq!(games.len(), 30 * 29);
    for game in &games {
        let has_hog = game["white"] == "hog" || game["black"] == "hog";
        assert_eq!((game["reason"] == "crash", loser(game) == "hog"), (has_hog, has_hog), "{game}");
    }
    let most_alive = census(&scratch).into_iter().map(|(_, alive)| alive).max();
    // A mock's count is not instant, so it may see both one that ends and the one that replaces it.
    assert!(matches!(most_alive, Some(2..=6)), "{most_alive:?}");
    let report = scratch.report("out");
    assert_eq!(report["standings"][29]["name"], "hog");
    assert_eq!(report["forfeits"], serde_json::json!({ "hog": { "crash": 58 } }));
}

#[test]
fn a_game_that_ctrl_z_made_late_is_played_again() {
    let engines = engine("a", "seed=1 delay=200") + &engine("b", "seed=2 delay=200");
    let settings = "rounds = 1\nmovetime = 1000\nopening_plies = 0\ndraw = { score = 0, moves = 2 }";
    let scratch = Scratch::with(format!("{settings}\n{engines}"));
    let mut arena = scratch.start_with("--debug");
    let is_searching = || scratch.read("out/logs/wire.log").lines().last().is_some_and(|line| line.contains(" < go "));
    let signal = |signal| kill_process(Pid::from_child(&arena.0), signal).unwrap();
    eventually("the arena is stopped in the middle of a move", || {
        signal(Signal::STOP);
        sleep(Duration::from_millis(100));
        let has_caught_it = is_searching();
        if has_caught_it {
            sleep(Duration::from_secs(2));
        }
        signal(Signal::CONT);
        has_caught_it
    });
    assert!(arena.0.wait().unwrap().success());
    assert!(scratch.read("stderr").contains("so the game is played again"), "{}", scratch.read("stderr"));
    let report = scratch.report("out");
    assert_eq!(report["endings"], serde_json::json!({ "adjudicated": 2 }));
}

#[test]
fn an_engine_gets_all_its_threads_or_the_run_is_refused() {
    let scratch = Scratch::with(format!("depth = 1\n{}[[engine]]\noptions = {{ Threads = 8 }}", engine("a", "")));
    scratch.arena("run t.toml --memory 96").fails(1, "so many threads cannot be started");
    assert_eq!(scratch.play("--memory 512 --rounds 1").len(), 2);
}
