//! The parts of the engine's benchmark that are about books.

use std::fmt::Write;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use qirkat::{Game, Rules, Side, Variant};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::engine::{QIRKAT, after};
use crate::{peak_megabytes, ready, release, timed};

/// Random games share almost nothing, which is the worst case.
pub fn building() {
    let (folder, mut dice) = (tempfile::tempdir().unwrap(), Xoshiro256PlusPlus::seed_from_u64(1));
    let mut pgn = String::new();
    for _ in 0..100_000 {
        let mut game = Game::new(Rules::new(Variant::Surakarta));
        while game.moves().len() < 80 && game.outcome().is_none() {
            let legal = game.position().legal_moves();
            game.play(legal[dice.random_range(0..legal.len())]).unwrap();
        }
        writeln!(pgn, "[Variant \"surakarta\"]\n\n{} *\n", game.start().write_line(game.moves()).join(" ")).unwrap();
    }
    let [games, book] = ["games.pgn", "games.book"].map(|name| folder.path().join(name));
    fs::write(&games, pgn).unwrap();
    let (start, mut peak) = (Instant::now(), 0.0);
    let mut build = Command::new(QIRKAT).args(["book", "build"]).arg(games).arg("--out").arg(&book).spawn().unwrap();
    while build.try_wait().unwrap().is_none() {
        peak = peak_megabytes(build.id()).unwrap_or(peak);
        thread::sleep(Duration::from_millis(10));
    }
    assert!(build.wait().unwrap().success());
    let megabytes = book.metadata().unwrap().len() as f64 / 1e6;
    println!("a book of 100,000 games: {:.1?}, {peak:.0} MB of memory and {megabytes:.1} MB of disk", start.elapsed());
    let (mut engine, load) = (ready(QIRKAT, "surakarta"), format!("setoption name BookFile value {}", book.display()));
    println!("the engine opens it in {:.2?}", timed(|| drop(engine.ask(&format!("{load}\nisready"), "readyok"))));
}

/// Qirkat has White and a hundredth of the nodes.
pub fn strategy() {
    let mut engines = [ready(QIRKAT, "surakarta"), ready(&release(), "surakarta")];
    engines[0].send("setoption name BuiltInKnowledge value true");
    engines[1].send("setoption name Variety value 25");
    let mut results = [0; 3];
    for seed in 0..100 {
        engines.iter_mut().for_each(|engine| engine.send(&format!("ucinewgame\nsetoption name Seed value {seed}")));
        let (mut game, mut moves) = (Game::new(Rules::new(Variant::Surakarta)), String::new());
        while game.outcome().is_none() {
            let side = game.moves().len() % 2;
            let go = format!("position startpos moves{moves}\ngo nodes {}", [2000, 200_000][side]);
            let answer = engines[side].ask(&go, "bestmove").pop().unwrap();
            let best = after(&answer, "bestmove")[0];
            game.play_text(best).unwrap();
            write!(moves, " {best}").unwrap();
        }
        results[game.outcome().unwrap().winner.map_or(1, |winner| if winner == Side::White { 0 } else { 2 })] += 1;
    }
    let [wins, draws, losses] = results;
    println!("surakarta from the start, at 2,000 nodes against the release at 200,000: +{wins} ={draws} -{losses}");
}
