//! The arena's figures: `cargo bench --bench arena -- TASK`, where the task is one of
//!
//! - `speed CUTEGAMES [ENGINE]`: games a second at depth 1, beside cutegames with the same engines and openings (Linux)
//! - `clock`: our engine's forfeits in 1,000 fast games
//! - `memory`: the arena's peak at 10,000 games and at 100,000 (Linux)
//! - `report`: the time of a report on 100,000 games
//!
//! `ENGINE` is the path of a UGI engine, and ours by default.

use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

const QIRKAT: &str = env!("CARGO_BIN_EXE_qirkat");

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["speed", cutegames] => speed(folder, cutegames, QIRKAT),
        ["speed", cutegames, engine] => speed(folder, cutegames, engine),
        ["clock"] => clock(folder),
        ["memory"] => memory(folder),
        [] | ["report"] => report(folder),
        _ => {
            eprintln!("expected one of: speed CUTEGAMES [ENGINE], clock, memory, report");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}

fn arena(folder: &Path, flags: &str) -> Command {
    let mut command = Command::new(QIRKAT);
    command.arg("arena").args(flags.split_whitespace()).current_dir(folder);
    command
}

/// Its stdout, and the seconds that it took.
fn timed(command: &mut Command) -> (String, f64) {
    let (start, output) = (Instant::now(), command.output().unwrap());
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    (String::from_utf8(output.stdout).unwrap(), start.elapsed().as_secs_f64())
}

fn json_of(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// The seconds that a command takes by the clock, and those of CPU that it and its engines use.
#[cfg(target_os = "linux")]
fn cost(command: &mut Command) -> [f64; 2] {
    use rustix::process::{WaitOptions, getpid, set_child_subreaper, wait};

    let children_cpu = || {
        let status = fs::read_to_string("/proc/self/stat").unwrap();
        let ticks = status.rsplit_once(')').unwrap().1.split_whitespace().skip(13).take(2);
        ticks.map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum::<f64>()
    };
    // Only a process that is waited for is counted, and cutegames does not wait for all its engines.
    set_child_subreaper(Some(getpid())).unwrap();
    let (before, (_, seconds)) = (children_cpu(), timed(command));
    while wait(WaitOptions::empty()).is_ok() {}
    [seconds, children_cpu() - before]
}

#[cfg(not(target_os = "linux"))]
fn cost(_: &mut Command) -> [f64; 2] {
    panic!("the CPU time of a program's children is read only on Linux")
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Our engine gets its smallest hash table and a plain search, or those would be most of the work.
fn options_of(engine: &str) -> Value {
    if engine == QIRKAT { json!({ "Hash": "1", "BuiltInKnowledge": "false" }) } else { json!({}) }
}

/// Writes `match.toml`: `engine` against itself at depth 1.
fn write_match(folder: &Path, engine: &str) {
    let (path, options) = (std::path::absolute(engine).unwrap(), options_of(engine));
    let engines =
        ["a", "b"].map(|name| json!({ "name": name, "command": [path], "protocol": "ugi", "options": options }));
    let file = json!({ "depth": 1, "concurrency": 2, "engine": engines });
    fs::write(folder.join("match.toml"), toml::to_string(&file).unwrap()).unwrap();
}

fn speed(folder: &Path, cutegames: &str, engine: &str) {
    const GAMES: usize = 500;
    const TURNS: usize = 7;
    write_match(folder, engine);
    let path = std::path::absolute(engine).unwrap();
    for game in ["alquerque", "surakarta"] {
        let (openings, _) = timed(&mut arena(folder, &format!("openings --json --game {game} --count {}", GAMES / 2)));
        let fens = openings.lines().map(|line| format!("{}\n", json_of(line)["fen"].as_str().unwrap()));
        fs::write(folder.join("book"), fens.collect::<String>()).unwrap();
        let mut options = options_of(engine);
        options["Game"] = game.into();
        let settings = json!({
            "game": "generic", "games": GAMES, "concurrency": 2, "ratinginterval": GAMES,
            "openings": { "path": "book", "repeat": true },
            "timecontrol": { "type": "depth", "ply": 1 },
            "pgn": { "enabled": true, "path": "cutegames.pgn", "override": true },
            "engines": (["a", "b"].map(|name| json!({ "name": name, "path": path, "protocol": "UGI", "options": options }))),
        });
        fs::write(folder.join("cutegames.json"), settings.to_string()).unwrap();

        let play = |flags: &str| {
            let _ = fs::remove_dir_all(folder.join("out"));
            let run = format!("run match.toml --game {game} --openings book --rounds {} --out out {flags}", GAMES / 2);
            let cost = cost(&mut arena(folder, &run));
            let report = json_of(&timed(&mut arena(folder, "report out --json")).0);
            assert_eq!((&report["games"], &report["forfeits"]), (&json!(GAMES), &json!({})));
            cost
        };
        let play_peer = || {
            let _ = fs::remove_file(folder.join("cutegames.pgn"));
            let mut peer = Command::new(std::path::absolute(cutegames).unwrap());
            let cost = cost(peer.args(["--settings", "cutegames.json"]).current_dir(folder));
            assert_eq!(fs::read_to_string(folder.join("cutegames.pgn")).unwrap().matches("[Event ").count(), GAMES);
            cost
        };
        // Each ratio is of two runs in a row, which a busy machine slows about alike.
        let turns = [(); TURNS].map(|()| [play(""), play_peer(), play("--pin")]);
        for (measure, kind) in ["second", "second of CPU"].into_iter().enumerate() {
            let [ours, theirs] = [0, 1].map(|who| GAMES as f64 / median(turns.iter().map(|turn| turn[who][measure])));
            let [plain, pinned] =
                [0, 2].map(|who| median(turns.iter().map(|turn| turn[1][measure] / turn[who][measure])));
            println!(
                "{game}, games a {kind}: arena {ours:.0}, cutegames {theirs:.0}, ratio {plain:.2}, with --pin {pinned:.2}"
            );
        }
    }
}

fn clock(folder: &Path) {
    let flags = "run --json --time 0.5+0.005 --margin 0 --rounds 250 --concurrency 2 --engine name=a --engine name=b";
    for game in ["alquerque", "surakarta"] {
        let report = json_of(&timed(arena(folder, flags).args(["--game", game])).0);
        println!("{game}: {} games at 0.5+0.005 with no margin, forfeits: {}", report["games"], report["forfeits"]);
    }
}

/// The games are cut short, since what the arena keeps of a game does not depend on its length.
fn memory(folder: &Path) {
    write_match(folder, QIRKAT);
    for games in [10_000, 100_000] {
        let flags = format!("run match.toml --game surakarta --draw 9999,1 --rounds {} --out {games}", games / 2);
        let mut run = arena(folder, &flags).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let mut peak = String::new();
        while run.try_wait().unwrap().is_none() {
            let status = fs::read_to_string(format!("/proc/{}/status", run.id())).unwrap_or_default();
            peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).map_or(peak, |size| size.trim().into());
            std::thread::sleep(Duration::from_millis(10));
        }
        assert_eq!(json_of(&timed(&mut arena(folder, &format!("report {games} --json"))).0)["games"], games);
        println!("{games} games: the arena's resident memory peaks at {peak}");
    }
}

/// Copies of 200 whole games, each copy from another move number so that none counts as a replay.
fn report(folder: &Path) {
    write_match(folder, QIRKAT);
    timed(&mut arena(folder, "run match.toml --game surakarta --rounds 100 --out ."));
    let games: Vec<Value> = fs::read_to_string(folder.join("games.jsonl")).unwrap().lines().map(json_of).collect();
    let mut lines = String::new();
    for (copy, mut game) in (0..500).flat_map(|copy| games.iter().map(move |game| (copy, game.clone()))) {
        game["round"] = (100 * copy + game["round"].as_u64().unwrap()).into();
        game["start_fen"] = format!("bbbbbb/bbbbbb/6/6/wwwwww/wwwwww w 0 {}", copy + 1).into();
        lines += &format!("{game}\n");
    }
    fs::write(folder.join("games.jsonl"), &lines).unwrap();
    // It has only the first hundred rounds.
    fs::remove_file(folder.join("manifest.json")).unwrap();
    let (report, seconds) = timed(&mut arena(folder, "report . --json --sprt 0,0.1"));
    assert_eq!(json_of(&report)["matches"][0]["games"], 100_000);
    println!("the report on 100,000 games ({} MB), with an SPRT: {seconds:.2} s", lines.len() / 1_000_000);
}
