//! The checks of what only some tournaments and other programs need.

use std::thread;
use std::time::Duration;

use super::engine_under_test::{EngineUnderTest, Flaw};
use crate::engine_process::{Message, PositionCommand, SearchInfo};
use crate::game::{Game, Side};
use crate::search::Limits;
use crate::system::Quoted;

const MOVE_TIME: Duration = Duration::from_millis(100);
/// Generous, so that a busy machine does not get the blame put on the engine.
const SLACK: Duration = Duration::from_millis(400);

fn require(holds: bool, flaw: impl FnOnce() -> String) -> Result<(), Flaw> {
    if holds { Ok(()) } else { Err(Flaw::Lack(flaw())) }
}

/// A position with a choice of moves, since an engine need not search a forced one.
fn open_position(engine: &EngineUnderTest) -> Game {
    let mut games = engine.random_game(0).skip(6);
    games.find(|game| game.position().legal_moves().len() > 3).unwrap_or(Game::new(engine.rules))
}

pub(super) fn move_time(engine: &mut EngineUnderTest) -> Result<(), Flaw> {
    let taken = engine.search(&open_position(engine), &Limits::default().move_time(MOVE_TIME), drop)?.elapsed;
    require(taken <= MOVE_TIME + SLACK, || format!("took {} ms of {}", taken.as_millis(), MOVE_TIME.as_millis()))
}

pub(super) fn nodes(engine: &mut EngineUnderTest) -> Result<(), Flaw> {
    let (limit, mut most) = (10_000, 0);
    let count = |info: SearchInfo| most = most.max(info.nodes.unwrap_or(0));
    engine.search(&open_position(engine), &Limits::default().nodes(limit), count)?;
    require(most <= 2 * limit, || format!("searched {most} nodes of {limit}"))
}

pub(super) fn depth(engine: &mut EngineUnderTest) -> Result<(), Flaw> {
    let limit = 2;
    let reached = engine.search(&open_position(engine), &Limits::default().depth(limit), drop)?.depth.unwrap_or(0);
    require(reached <= limit, || format!("searched to depth {reached} of {limit}"))
}

pub(super) fn name(engine: &mut EngineUnderTest) -> Result<(), Flaw> {
    require(engine.client.identity().name.is_some(), || "sent no id name".to_owned())
}

pub(super) fn info(engine: &mut EngineUnderTest) -> Result<(), Flaw> {
    let (game, mut lines) = (open_position(engine), Vec::new());
    let answer = engine.search_briefly(&game, |info| lines.push(info.pv))?;
    require(answer.score.is_some(), || "sent no info with a score, which records and adjudication use".to_owned())?;
    require(answer.depth.is_some(), || "sent no depth with its score".to_owned())?;
    for line in lines {
        let mut game = game.clone();
        let played = line.iter().try_for_each(|name| game.play_text(name).map(drop));
        played.map_err(|error| Flaw::Lack(format!("sent the pv {}: {error}", Quoted(&line.join(" ")))))?;
    }
    Ok(())
}

pub(super) fn stop(engine: &mut EngineUnderTest) -> Result<(), Flaw> {
    engine.client.go(&PositionCommand::of(&open_position(engine)), &Limits::default())?;
    thread::sleep(MOVE_TIME);
    require(!engine.has_moved()?, || "moved before it was told to stop".to_owned())?;
    engine.client.send("stop")?;
    let is_move = |message| matches!(message, Message::BestMove(_)).then_some(());
    Ok(engine.client.wait_for("bestmove after stop", engine.timeout, is_move)?)
}

pub(super) fn unknown_command(engine: &mut EngineUnderTest) -> Result<(), Flaw> {
    engine.client.send("xyzzy")?;
    Ok(engine.client.ready()?)
}

pub(super) fn quit(engine: &mut EngineUnderTest) -> Result<(), Flaw> {
    require(engine.client.quits_within(engine.timeout), || "was still running, and had to be killed".to_owned())
}

/// Other arenas rely on these; ours does not.
pub(super) fn queries(engine: &mut EngineUnderTest) -> Result<(), Flaw> {
    for game in engine.random_game(0).take(2) {
        engine.client.set_position(&PositionCommand::of(&game));
        let is_first = (game.position().turn() == Side::White).to_string();
        for (query, expected) in [("p1turn", is_first.as_str()), ("gameover", "false"), ("result", "none")] {
            engine.client.send(&format!("query {query}"))?;
            let response = |message| if let Message::Response(text) = message { Some(text) } else { None };
            let answer = engine.client.wait_for("response", engine.timeout, response)?;
            require(answer == expected, || format!("answered {query} with {}, not {expected}", Quoted(&answer)))?;
        }
    }
    Ok(())
}
