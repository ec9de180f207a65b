//! A claimed forced end must be true, whatever the hash table held before.

use std::collections::HashMap;

use qirkat::{Engine, Game, Limits, Position, Score, Side};

use crate::support::random::{play_out, rules_of};

/// Whether `winner` can force a win within `plies`, by brute force. The memo's key is the whole history that counts.
fn can_force(
    game: &mut Game,
    winner: Side,
    plies: u32,
    trail: &mut Vec<String>,
    memo: &mut HashMap<String, bool>,
) -> bool {
    if let Some(outcome) = game.outcome() {
        return outcome.winner == Some(winner);
    } else if plies == 0 {
        return false;
    }
    let position = *game.position();
    let mut window = trail[trail.len().saturating_sub(position.quiet_plies() as usize)..].to_vec();
    window.sort();
    let key = format!("{position} {plies} {window:?}");
    if let Some(&known) = memo.get(&key) {
        return known;
    }
    trail.push(position.to_string().split(' ').take(2).collect());
    let mut wins = position.legal_moves().into_iter().map(|played| {
        game.play(played).unwrap();
        let wins = can_force(game, winner, plies - 1, trail, memo);
        game.undo();
        wins
    });
    let forced = if position.turn() == winner { wins.any(|wins| wins) } else { wins.all(|wins| wins) };
    trail.pop();
    memo.insert(key, forced);
    forced
}

fn claim(engine: &mut Engine, game: &Game, depth: u32) -> Option<(Side, u32)> {
    match engine.search(game, Limits::default().depth(depth)).unwrap().best().score {
        Score::WinIn(plies) => Some((game.position().turn(), plies)),
        Score::LossIn(plies) => Some((!game.position().turn(), plies)),
        _ => None,
    }
}

/// Random games from each start, with every other pair of moves taken back so that positions come twice.
fn wandering_games(game: &str, limit: &str, starts: &[&str]) -> Vec<Game> {
    let rules = rules_of(&[("Game", game), ("Stalled", "count"), ("QuietLimit", limit)]);
    let mut games = Vec::new();
    for (start, seed) in starts.iter().flat_map(|start| (1..=12).map(move |seed| (start, seed))) {
        let mut game = play_out(Position::from_fen(rules, start).unwrap(), &[seed * 7, seed * 13]);
        for ply in 0..12 {
            let (moves, played) = (game.position().legal_moves(), game.moves());
            let back = played[played.len() - 2].ends().map(|(from, to)| (to, from));
            let undoing = moves.iter().find(|legal| legal.ends() == back && (ply + seed) % 5 != 0);
            let Some(&next) = undoing.or(moves.get(seed * ply * 31 % moves.len().max(1))) else { break };
            game.play(next).unwrap();
            if game.outcome().is_some() {
                break;
            }
            games.push(game.clone());
        }
    }
    games
}

#[test]
fn short_claims_of_a_warm_table_hold_up_to_brute_force() {
    let mut checked = 0;
    for (name, starts) in [
        ("surakarta", ["b5/6/6/6/6/w4w w", "b4b/6/6/6/2w3/w5 b"]),
        ("alquerque", ["b4/5/5/5/1w2w w", "bb3/5/5/5/3ww b"]),
    ] {
        let mut warm = Engine::new().unwrap();
        for mut game in wandering_games(name, "12", &starts) {
            if let Some((winner, plies @ ..=5)) = claim(&mut warm, &game, 9) {
                assert!(can_force(&mut game, winner, plies, &mut Vec::new(), &mut HashMap::new()), "{game:?}");
                checked += 1;
            }
        }
    }
    assert!(checked >= 50, "{checked}");
}

#[test]
fn a_warm_table_claims_no_end_that_a_cleared_one_refutes() {
    let (mut warm, mut cold, mut checked) = (Engine::new().unwrap(), Engine::new().unwrap(), 0);
    cold.set_option("Hash", "1").unwrap();
    for game in wandering_games("surakarta", "12", &["b4b/6/6/6/1w4/w4w w", "6/1b2b1/6/2w3/6/1w1w2 b"]) {
        let Some((winner, _)) = claim(&mut warm, &game, 12) else { continue };
        cold.new_game();
        // Reductions may hide the end from a cleared table, but it must see the same side winning.
        let favours_mover = match cold.search(&game, Limits::default().depth(16)).unwrap().best().score {
            Score::Centimen(estimate) => estimate.signum(),
            Score::WinIn(_) => 1,
            _ => -1,
        };
        assert_eq!(favours_mover, if winner == game.position().turn() { 1 } else { -1 }, "{game:?}");
        checked += 1;
    }
    assert!(checked >= 30, "{checked}");
}
