//! The engine with tables: it keeps the value, finishes its wins, and minds the counter and repetitions.

use std::time::Duration;

use qirkat::{Game, Host, Move, Position, Reason, Rules, Session, Side};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::Store;
use super::oracle::{Oracle, result};
use crate::support::data::settings;
use crate::support::engine::{Process, after, answers, set_options};
use crate::support::random::{board_text, position_command, rules_of};

const LONG_WIN: &str = "1w1w1/2b2/5/5/5 w";

pub fn rules(store: &Store, quiet_limit: u32) -> Rules {
    let limit = quiet_limit.to_string();
    rules_of(&[settings(store.game, store.options), vec![("QuietLimit", &limit)]].concat())
}

pub fn random_game(rules: Rules, men: &str, quiet: u32, random: &mut Random) -> Game {
    let size = usize::from(rules.variant().size());
    let mut cells: Vec<char> = men.chars().chain(std::iter::repeat('1')).take(size * size).collect();
    cells.shuffle(random);
    let fen = format!("{} {} {quiet} 1", board_text(&cells, size), ["w", "b"].choose(random).unwrap());
    Game::from_position(Position::from_fen(rules, &fen).unwrap())
}

/// The engine's move and its last report.
pub fn search(engine: &mut Process, game: &Game, limit: &str) -> (Move, String) {
    let lines = engine.ask(&format!("{}\ngo {limit}", position_command(game)), "bestmove");
    let [.., report, verdict] = &lines[..] else { panic!("{lines:?}") };
    (game.position().read_move(after(verdict, "bestmove")[0]).unwrap(), report.clone())
}

/// 1 or -1 if the report claims a forced win or loss, and otherwise 0.
pub fn claim(report: &str) -> i32 {
    let score = after(report, "score");
    let amount: i32 = score[1].parse().unwrap();
    if score[0] == "mate" || amount.abs() >= 19_000 { amount.signum() } else { 0 }
}

pub fn table_value(engine: &mut Process, game: &Game) -> i32 {
    let answer = engine.ask(&format!("{}\nquery value", position_command(game)), "response").concat();
    ["response loss", "response draw", "response win"].iter().position(|word| *word == answer).unwrap() as i32 - 1
}

pub fn played(game: &Game, chosen: Move) -> Game {
    let mut next = game.clone();
    next.play(chosen).unwrap();
    next
}

#[test]
fn query_value_ignores_the_counter_and_knows_only_the_tables_in_use() {
    let store = Store::built("alquerque", "-", 3);
    let mut engine = store.engine(100);
    for (fen, value) in [
        (LONG_WIN, "win"),
        ("1w1w1/2b2/5/5/5 w 99 70", "win"),
        ("w2w1/2b2/5/5/5 b", "loss"),
        ("ww3/5/5/5/3bb w", "unknown"),
    ] {
        assert_eq!(engine.ask(&format!("position fen {fen}\nquery value"), "response"), [format!("response {value}")]);
    }
    let question = format!("position fen {LONG_WIN}\nquery value\n");
    let answers = answers(format!("{question}setoption name BuiltInKnowledge value false\n{question}"));
    assert_eq!(answers, ["response win", "response unknown"]);
}

#[test]
fn it_gets_all_that_a_tight_quiet_limit_allows_against_perfect_play() {
    for (game, options, men, limit, games) in [
        ("alquerque", "-", "wwb", 14, 60),
        ("alquerque", "-", "wwwb", 5, 60),
        ("alquerque", "LongestCapture=false,Blocked=loss", "wwbb", 5, 60),
        ("alquerque", "Stalled=count", "wwb", 6, 40),
        ("alquerque", "Huffing=true", "wwb", 6, 40),
        ("alquerque-alfonso", "-", "wwb", 6, 40),
        ("alquerque-alfonso", "Huffing=true", "wwb", 6, 40),
        ("surakarta", "-", "wwb", 4, 40),
    ] {
        let store = Store::built(game, options, men.len() as u32);
        let (mut engine, mut oracle, mut random) = (store.engine(limit), Oracle::default(), Random::seed_from_u64(6));
        let mut values = Vec::new();
        for _ in 0..games {
            let mut game = random_game(rules(&store, limit), men, random.random_range(0..limit / 2), &mut random);
            let (own, value) = (game.position().turn(), oracle.value(game.position()));
            while game.outcome().is_none() {
                let position = *game.position();
                let mut best = position.legal_moves();
                best.retain(|&legal| oracle.value_of_move(&position, legal) == oracle.value(&position));
                let mut chosen = *best.choose(&mut random).unwrap();
                if position.turn() == own {
                    let report;
                    (chosen, report) = search(&mut engine, &game, "depth 10");
                    assert!(best.contains(&chosen), "{options}, limit {limit}: {}: {report}", position_command(&game));
                    assert!([0, value].contains(&claim(&report)), "{}: {report}", position_command(&game));
                }
                game.play(chosen).unwrap();
            }
            let got = result(&game).unwrap() * if game.position().turn() == own { 1 } else { -1 };
            assert!(got >= value, "{options}, limit {limit}: {}", position_command(&game));
            values.push(value);
        }
        assert!(values.iter().any(|&value| value != values[0]), "{game} {options} tries only one value");
    }
}

/// The first move that `tables probe` lists, which resists longest in a lost position.
fn longest_defence(store: &Store, game: &Game) -> Move {
    let report = store.stdout(&["probe", &game.position().to_string()]);
    game.position().read_move(report.lines().nth(2).unwrap().split('\t').nth(1).unwrap()).unwrap()
}

#[test]
fn it_finishes_the_longest_wins_at_2_ms_with_no_ply_to_spare() {
    for (game, options, men) in
        [("alquerque", "-", 5), ("alquerque-alfonso", "-", 3), ("surakarta", "Blocked=draw,Stalled=draw", 3)]
    {
        let store = Store::built(game, options, men);
        let (mut engine, records) = (store.engine(100), store.stdout(&["longest", "--at-least", "3"]));
        let wins = records.lines().map(|row| row.split('\t').collect::<Vec<_>>()).filter(|row| row[2] == "win");
        let mut finished = 0;
        for row in wins {
            let fen = row[4].replace(" 0 1", &format!(" {} 1", 100 - row[3].parse::<u32>().unwrap()));
            let mut game = Game::from_position(Position::from_fen(rules(&store, 100), &fen).unwrap());
            while game.outcome().is_none() {
                let is_own = game.position().turn() == Side::White;
                let chosen =
                    if is_own { search(&mut engine, &game, "movetime 2").0 } else { longest_defence(&store, &game) };
                game.play(chosen).unwrap();
            }
            let outcome = game.outcome().unwrap();
            assert_eq!((outcome.winner, outcome.reason), (Some(Side::White), Reason::Captured), "{fen}");
            finished += 1;
        }
        assert!(finished > 0, "{records}");
    }
}

#[test]
fn it_claims_a_win_only_while_the_counter_allows_it() {
    let store = Store::built("alquerque", "-", 3);
    for (limit, quiet, expected) in [(100, 70, 1), (100, 71, 0), (30, 0, 1), (29, 0, 0)] {
        let game =
            Game::from_position(Position::from_fen(rules(&store, limit), &format!("{LONG_WIN} {quiet} 1")).unwrap());
        let (_, report) = search(&mut store.engine(limit), &game, "depth 6");
        assert_eq!(claim(&report), expected, "limit {limit}, counter {quiet}: {report}");
        assert_ne!(after(&report, "tbhits")[0], "0");
    }
}

#[test]
fn the_search_finds_a_table_win_from_outside_the_tables() {
    let (small, large) = (Store::built("alquerque", "-", 4), Store::built("alquerque", "-", 5));
    let (mut engine, mut judge, mut random) = (small.engine(100), large.engine(100), Random::seed_from_u64(3));
    let mut claims = 0;
    for _ in 0..60 {
        let game = random_game(rules(&small, 100), "wwwbb", 0, &mut random);
        let (chosen, report) = search(&mut engine, &game, "depth 4");
        if claim(&report) != 0 {
            assert_eq!(claim(&report), table_value(&mut judge, &game), "{}: {report}", game.position());
            assert_eq!(claim(&report), -table_value(&mut judge, &played(&game, chosen)), "{}", game.position());
            claims += usize::from(report.contains(" cp ") && after(&report, "tbhits")[0] != "0");
        }
    }
    assert!(claims >= 10, "{claims}");
}

#[test]
fn it_wins_round_positions_that_have_stood_twice() {
    let store = Store::built("alquerque", "-", 4);
    let (mut engine, mut random, mut detours) = (store.engine(100), Random::seed_from_u64(4), 0);
    while detours < 10 {
        // Each side steps there and back twice, so the quickest way on may lead into a third repetition.
        let start = random_game(rules(&store, 100), "wwwb", 0, &mut random);
        let mut game = start.clone();
        let defence = search(&mut engine, &game, "depth 1").0;
        let (defender, first) = (game.position().turn(), game.position().write_move(defence));
        game.play(defence).unwrap();
        if game.outcome().is_some() || table_value(&mut engine, &game) != 1 {
            continue;
        }
        let second = game.position().write_move(search(&mut engine, &game, "depth 1").0);
        let back = |step: &str| format!("{}{}", &step[2..4], &step[..2]);
        let shuffle = [second.clone(), back(&first), back(&second), first];
        if !shuffle
            .iter()
            .cycle()
            .take(6)
            .all(|step| game.play_text(step).is_ok_and(|step| step.captures().count() == 0))
        {
            continue;
        }
        // Stepping back now would bring the start round for the third time.
        while game.outcome().is_none() {
            let repeats =
                game.position().legal_moves().into_iter().find(|&legal| result(&played(&game, legal)) == Some(0));
            let own_choice = search(&mut engine, &game, "depth 1").0;
            game.play(repeats.filter(|_| game.position().turn() == defender).unwrap_or(own_choice)).unwrap();
        }
        assert_eq!(game.outcome().unwrap().winner, Some(!defender), "{}", position_command(&game));
        detours += 1;
    }
}

/// The scores of the last lines reported, in order, and the move.
fn final_scores(engine: &mut Process, fen: &str, lines: usize, limit: &str) -> (Vec<String>, String) {
    let commands = format!("ucinewgame\nsetoption name MultiPV value {lines}\nposition fen {fen}\ngo {limit}");
    let mut said = engine.ask(&commands, "bestmove");
    let chosen = after(&said.pop().unwrap(), "bestmove")[0].to_owned();
    let first = said.iter().rposition(|line| after(line, "multipv")[0] == "1").unwrap();
    (said[first..].iter().map(|line| after(line, "score")[..2].join(" ")).collect(), chosen)
}

#[test]
fn tables_hide_no_forced_end_that_the_search_finds_without_them() {
    let store = Store::built("alquerque", "-", 4);
    let (mut engine, mut bare, mut random) = (store.engine(100), Process::engine(), Random::seed_from_u64(8));
    bare.send("setoption name BuiltInKnowledge value false");
    assert_eq!(final_scores(&mut engine, "5/w2w1/1b3/5/1w3 w", 1, "mate 2"), (vec!["mate 2".into()], "a4a3".into()));
    let mut ends = 0;
    for men in ["wwwb", "wwbb", "wwwwb", "wwwbb"].repeat(40) {
        let fen = random_game(rules(&store, 100), men, 0, &mut random).position().to_string();
        let without = final_scores(&mut bare, &fen, 1, "depth 4").0;
        if ["mate 1", "mate 2", "mate -1", "mate -2"].contains(&without[0].as_str()) {
            assert_eq!(final_scores(&mut engine, &fen, 1, "depth 4").0, without, "{fen}");
            ends += 1;
        }
    }
    assert!(ends >= 20, "{ends}");
}

#[test]
fn lines_are_best_first_with_tables_and_wherever_the_search_ends() {
    let store = Store::built("alquerque", "-", 5);
    let mut engine = store.engine(100);
    assert_eq!(final_scores(&mut engine, "b3w/5/5/b1bb1/5 w", 3, "depth 12").0, ["mate -5", "mate -4", "mate -2"]);
    assert_eq!(final_scores(&mut engine, "b3w/5/5/b1bb1/5 w", 1, "depth 12").0, ["mate -5"]);
    for nodes in (1..3000).step_by(97) {
        let scores = final_scores(&mut engine, "bbbbb/1b1b1/w3w/w2ww/1w1ww b", 4, &format!("nodes {nodes}")).0;
        let centimen: Vec<i32> =
            scores.iter().map(|score| score.strip_prefix("cp ").unwrap().parse().unwrap()).collect();
        assert!(centimen.len() == 4 && centimen.is_sorted_by(|one, next| one >= next), "{nodes}: {scores:?}");
    }
}

/// The search that makes a value from the tables certain asks for input at each of its positions.
#[derive(Default)]
struct CountsPolls(u32);

impl Host for CountsPolls {
    fn now(&mut self) -> Duration {
        Duration::ZERO
    }

    fn write_line(&mut self, _: &str) {}

    fn poll_line(&mut self) -> Option<String> {
        self.0 += 1;
        None
    }
}

#[test]
fn the_work_in_the_tables_is_in_proportion_to_the_limit() {
    let polls = |lines: u32, limit: &str| {
        let (mut session, mut host) = (Session::new().unwrap(), CountsPolls::default());
        session.send(&set_options(&[("QuietLimit", "10"), ("MultiPV", &lines.to_string())]), &mut host);
        session.send(&format!("position fen b3b/b3b/4w/4w/wwb1w w 0 16\ngo {limit}"), &mut host);
        host.0
    };
    for (lines, limit) in [(1, "nodes 1"), (20, "nodes 1"), (1, "depth 1"), (1, "mate 1")] {
        assert!(polls(lines, limit) < 100, "{lines} lines, {limit}");
    }
    assert!(polls(1, "nodes 20000") > 1000, "the position must be hard to settle");
}

#[test]
fn tables_that_are_built_while_the_engine_runs_are_taken_up() {
    let store = Store::empty("surakarta", "-");
    let (mut engine, question) = (store.engine(100), "position fen 6/6/6/6/6/bw3b w\nquery value");
    assert_eq!(engine.ask(question, "response").last().unwrap(), "response unknown");
    store.stdout(&["build", "--men", "3"]);
    assert_eq!(engine.ask(question, "response"), ["response win"]);
}
