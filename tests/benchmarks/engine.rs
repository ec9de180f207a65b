//! The engine's figures in `docs/performance.md`.
//!
//! `RELEASE=PROGRAM BASELINE=PROGRAM TABLES=DIR cargo bench --bench engine -- [PART...]` runs the named parts, or all.

mod books;
#[path = "../suite/support/engine.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod engine;
mod matches;

use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use engine::{Process, QIRKAT, after};
use qirkat::{Engine, Game, Limits, Rules, Side};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

const GAMES: [&str; 2] = ["alquerque", "surakarta"];
const PARTS: [(&str, fn()); 17] = [
    ("perft", perft),
    ("latency", latency),
    ("footprint", footprint),
    ("puzzles", puzzles),
    ("threads", threads),
    ("time-odds", || matches::against_release(5, 10, 2000, "lively")),
    ("leaning", || matches::against_release(5, 10, 1000, "leaning")),
    ("slower", || matches::against_release(100, 100, 400, "lively")),
    ("alquerque", matches::against_baseline),
    ("perfect", matches::against_tables),
    ("second-thread", matches::two_threads_against_one),
    ("variants", matches::variants),
    ("won-starts", matches::won_starts),
    ("levels", matches::levels),
    ("random", against_random_moves),
    ("book", books::building),
    ("strategy", books::strategy),
];

fn main() {
    let asked: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for name in &asked {
        assert!(PARTS.iter().any(|(part, _)| part == name), "{name} is not one of {:?}", PARTS.map(|part| part.0));
    }
    PARTS
        .iter()
        .filter(|(name, _)| asked.is_empty() || asked.iter().any(|word| word == name))
        .for_each(|(_, run)| run());
}

fn baseline() -> String {
    env::var("BASELINE").expect("BASELINE must name the engine to compare with")
}

fn release() -> String {
    env::var("RELEASE").expect("RELEASE must name the program of the release to compare with")
}

/// Reads Linux's `/proc`. `None` once the process has ended.
fn peak_megabytes(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB"))?;
    Some(peak.parse::<f64>().ok()? / 1024.0)
}

fn ready(program: &str, game: &str) -> Process {
    let mut engine = Process::start(&mut Command::new(program));
    engine.ask(&format!("uci\nsetoption name Game value {game}\nposition startpos\nisready"), "readyok");
    // Or the start would be answered from the book, and no search would be timed.
    if program == QIRKAT && game == "surakarta" {
        engine.ask("setoption name BuiltInKnowledge value false\nisready", "readyok");
    }
    engine
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn spread(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100];
    println!("{what}: median {:.2?}, 99th percentile {:.2?}", at(50), at(99));
}

fn perft() {
    for (game, depth) in GAMES.into_iter().zip([14, 7]) {
        let mut engines = [ready(QIRKAT, game), ready(&baseline(), game)];
        let mut fastest = [Duration::MAX; 2];
        for turn in 0..4 {
            let time = timed(|| drop(engines[turn % 2].ask(&format!("go perft {depth}"), "Nodes searched")));
            fastest[turn % 2] = fastest[turn % 2].min(time);
        }
        let [ours, theirs] = fastest;
        println!(
            "{game} perft {depth}: {ours:.2?} against {theirs:.2?}, {:.2} times as fast",
            theirs.div_duration_f64(ours)
        );
    }
}

fn latency() {
    let start_up = |_| {
        let (start, mut engine) = (Instant::now(), Process::engine());
        engine.ask("uci", "uciok");
        start.elapsed()
    };
    spread("start to uciok", (0..100).map(start_up).collect());
    let mut engine = ready(QIRKAT, "surakarta");
    let stop = |_| {
        engine.send("go infinite");
        thread::sleep(Duration::from_millis(10));
        timed(|| drop(engine.ask("stop", "bestmove")))
    };
    spread("stop to bestmove", (0..200).map(stop).collect());
    for millis in [20, 100] {
        let go = format!("go movetime {millis}");
        spread(&go, (0..100).map(|_| timed(|| drop(engine.ask(&go, "bestmove")))).collect());
    }
}

/// Reads Linux's `/proc`.
fn footprint() {
    let mut engine = ready(QIRKAT, "surakarta");
    let about = |engine: &Process, file: &str| fs::read_to_string(format!("/proc/{}/{file}", engine.id())).unwrap();
    for hash in [16, 256] {
        engine.ask(&format!("setoption name Hash value {hash}\ngo movetime 2000"), "bestmove");
        println!("peak memory with Hash {hash}: {:.1} MB", peak_megabytes(engine.id()).unwrap());
    }
    let ticks = || about(&engine, "stat").split(' ').skip(13).take(2).map(|n| n.parse::<u64>().unwrap()).sum::<u64>();
    let before = ticks();
    thread::sleep(Duration::from_secs(3));
    println!("CPU ticks in 3 idle seconds: {}", ticks() - before);
}

fn puzzles() {
    let rows: Vec<Vec<&str>> =
        include_str!("../data/best-moves.tsv").lines().skip(1).map(|row| row.split('\t').collect()).collect();
    let mut engines = [QIRKAT, &release()].map(|program| ready(program, "alquerque"));
    for millis in [1, 2, 3, 4, 6, 8, 12] {
        let [ours, theirs] = engines.each_mut().map(|engine| {
            let is_solved = |row: &&Vec<&str>| {
                engine.ask("ucinewgame\nisready", "readyok");
                let answer =
                    engine.ask(&format!("position fen {}\ngo movetime {millis}", row[0]), "bestmove").pop().unwrap();
                row[2].split(' ').any(|best| best == after(&answer, "bestmove")[0])
            };
            100.0 * rows.iter().filter(is_solved).count() as f64 / rows.len() as f64
        });
        println!("best moves at {millis} ms: {ours:.2}%, and the release {theirs:.2}%");
    }
}

fn threads() {
    let mut speeds = [0.0; 2];
    for turn in 0..6 {
        let go = format!("setoption name Threads value {}\ngo movetime 1500", 1 + turn % 2);
        let lines = ready(QIRKAT, "surakarta").ask(&go, "bestmove");
        speeds[turn % 2] += after(&lines[lines.len() - 2], "nps")[0].parse::<f64>().unwrap() / 3.0;
    }
    println!("surakarta: {:.0} nps on one thread, {:.2} times that on two", speeds[0], speeds[1] / speeds[0]);
}

fn against_random_moves() {
    for (name, (level, is_beginner)) in GAMES.into_iter().flat_map(|name| [(name, (-1, true)), (name, (0, false))]) {
        let (mut engine, mut results) = (Engine::new().unwrap(), [0; 3]);
        engine.set_option("Skill Level", "0").unwrap();
        engine.set_option("Beginner", &is_beginner.to_string()).unwrap();
        for seed in 0..40 {
            let (mut game, mut dice) =
                (Game::new(Rules::new(name.parse().unwrap())), Xoshiro256PlusPlus::seed_from_u64(seed));
            let side = if seed % 2 == 0 { Side::White } else { Side::Black };
            engine.set_option("Seed", &seed.to_string()).unwrap();
            engine.new_game();
            while game.outcome().is_none() {
                let legal = game.position().legal_moves();
                let chosen = if game.position().turn() == side {
                    engine.search(&game, Limits::default().depth(1)).unwrap().best_move().unwrap()
                } else {
                    legal[dice.random_range(0..legal.len())]
                };
                game.play(chosen).unwrap();
            }
            results[game.outcome().unwrap().winner.map_or(1, |winner| if winner == side { 0 } else { 2 })] += 1;
        }
        let [wins, draws, losses] = results;
        println!("{name}, level {level} against random moves: +{wins} ={draws} -{losses}");
    }
}
