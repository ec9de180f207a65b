//! Seeded rules and games for property tests.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use qirkat::{Game, Position, RuleOptions, Rules};

pub type Settings = Vec<(&'static str, &'static str)>;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1283), failure_persistence: None, ..Config::default() }
}

/// A game with any of its rules changed.
pub fn settings() -> impl Strategy<Value = Settings> {
    let choices: [(&str, &[&str]); 8] = [
        ("Game", &["alquerque", "alquerque-alfonso", "alquerque-bell", "surakarta"]),
        ("LongestCapture", &["default", "true", "false"]),
        ("Steps", &["default", "default", "any", "no-backward", "bell"]),
        ("NoReturn", &["default", "default", "no", "next-turn", "sideways"]),
        ("BackwardCaptures", &["true", "true", "false"]),
        ("Huffing", &["false", "false", "true"]),
        ("Blocked", &["default", "draw", "loss", "count"]),
        ("Stalled", &["default", "draw", "count"]),
    ];
    choices.map(|(name, values)| select(values).prop_map(move |value| (name, value))).prop_map(Vec::from)
}

pub fn rules_of(settings: &[(&str, &str)]) -> Rules {
    let mut options = RuleOptions::default();
    settings.iter().for_each(|(name, value)| options.set(name, value).unwrap());
    options.rules()
}

/// Plays one move for each choice, while there are any.
pub fn play_out(start: Position, choices: &[usize]) -> Game {
    let mut game = Game::from_position(start);
    for choice in choices {
        let moves = game.position().legal_moves();
        if !moves.is_empty() {
            game.play(moves[choice % moves.len()]).unwrap();
        }
    }
    game
}

/// Men strewn over the board, one to twelve a side, and then some random moves, which bring the marks.
pub fn games() -> impl Strategy<Value = (Settings, Game)> {
    let points = Just((0..36).collect::<Vec<usize>>()).prop_shuffle();
    let choices = prop::collection::vec(0..1000usize, 0..6);
    (settings(), points, 1..=12usize, 1..=12usize, select(&["w", "b"]), choices).prop_map(
        |(settings, mut points, white, black, turn, choices)| {
            let rules = rules_of(&settings);
            let size = usize::from(rules.variant().size());
            points.retain(|&point| point < size * size);
            let mut cells = vec!['1'; size * size];
            points[..white + black]
                .iter()
                .enumerate()
                .for_each(|(n, &at)| cells[at] = if n < white { 'w' } else { 'b' });
            let start = Position::from_fen(rules, &format!("{} {turn}", board_text(&cells, size))).unwrap();
            (settings, play_out(start, &choices))
        },
    )
}

/// The first field of a FEN, from cells that are `w`, `b` or `1`, top rank first.
pub fn board_text(cells: &[char], size: usize) -> String {
    let ranks: Vec<String> = cells.chunks(size).map(String::from_iter).collect();
    (2..=size).rev().fold(ranks.join("/"), |text, run| text.replace(&"1".repeat(run), &run.to_string()))
}

/// The `position` command for a game.
pub fn position_command(game: &Game) -> String {
    let mut replay = Game::from_position(*game.start());
    let mut command = format!("position fen {} moves", game.start());
    for &played in game.moves() {
        command += &format!(" {}", replay.position().write_move(played));
        replay.play(played).unwrap();
    }
    command
}
