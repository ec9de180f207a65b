//! The probes of what only some tournaments and other programs need.

use std::thread;
use std::time::Duration;

use super::{Flaw, Subject};
use crate::client::{Heard, SearchInfo, Setup};
use crate::game::{Game, Limits, Side};
use crate::system::Quoted;

const MOVE_TIME: Duration = Duration::from_millis(100);
/// Generous, so that a busy machine does not get the blame put on the engine.
const SLACK: Duration = Duration::from_millis(400);

fn require(holds: bool, flaw: impl FnOnce() -> String) -> Result<(), Flaw> {
    if holds { Ok(()) } else { Err(Flaw::Lack(flaw())) }
}

/// A position with a choice of moves, since an engine need not search a forced one.
fn open_position(subject: &Subject) -> Game {
    let mut games = subject.random_game(0).skip(6);
    games.find(|game| game.position().legal_moves().len() > 3).unwrap_or(Game::new(subject.rules))
}

pub(super) fn move_time(subject: &mut Subject) -> Result<(), Flaw> {
    let taken = subject.search(&open_position(subject), &Limits::default().move_time(MOVE_TIME), drop)?.elapsed;
    require(taken <= MOVE_TIME + SLACK, || format!("took {} ms of {}", taken.as_millis(), MOVE_TIME.as_millis()))
}

pub(super) fn nodes(subject: &mut Subject) -> Result<(), Flaw> {
    let (limit, mut most) = (10_000, 0);
    let count = |info: SearchInfo| most = most.max(info.nodes.unwrap_or(0));
    subject.search(&open_position(subject), &Limits::default().nodes(limit), count)?;
    require(most <= 2 * limit, || format!("searched {most} nodes of {limit}"))
}

pub(super) fn depth(subject: &mut Subject) -> Result<(), Flaw> {
    let limit = 2;
    let reached = subject.search(&open_position(subject), &Limits::default().depth(limit), drop)?.depth.unwrap_or(0);
    require(reached <= limit, || format!("searched to depth {reached} of {limit}"))
}

pub(super) fn name(subject: &mut Subject) -> Result<(), Flaw> {
    require(subject.client.identity().name.is_some(), || "sent no id name".to_owned())
}

pub(super) fn info(subject: &mut Subject) -> Result<(), Flaw> {
    let (game, mut lines) = (open_position(subject), Vec::new());
    let answer = subject.search_briefly(&game, |info| lines.push(info.pv))?;
    require(answer.score.is_some(), || "sent no info with a score, which records and adjudication use".to_owned())?;
    require(answer.depth.is_some(), || "sent no depth with its score".to_owned())?;
    for line in lines {
        let mut game = game.clone();
        let played = line.iter().try_for_each(|name| game.play_text(name).map(drop));
        played.map_err(|error| Flaw::Lack(format!("sent the pv {}: {error}", Quoted(&line.join(" ")))))?;
    }
    Ok(())
}

pub(super) fn stop(subject: &mut Subject) -> Result<(), Flaw> {
    subject.client.go(&Setup::of(&open_position(subject)), &Limits::default())?;
    thread::sleep(MOVE_TIME);
    require(!subject.has_moved()?, || "moved before it was told to stop".to_owned())?;
    subject.client.send("stop")?;
    let is_move = |heard| matches!(heard, Heard::BestMove(_)).then_some(());
    Ok(subject.client.wait_for("bestmove after stop", subject.timeout, is_move)?)
}

pub(super) fn unknown_command(subject: &mut Subject) -> Result<(), Flaw> {
    subject.client.send("xyzzy")?;
    Ok(subject.client.ready()?)
}

pub(super) fn quit(subject: &mut Subject) -> Result<(), Flaw> {
    require(subject.client.quits_within(subject.timeout), || "was still running, and had to be killed".to_owned())
}

/// Other arenas rely on these; ours does not.
pub(super) fn queries(subject: &mut Subject) -> Result<(), Flaw> {
    for game in subject.random_game(0).take(2) {
        subject.client.set_position(&Setup::of(&game));
        let is_first = (game.position().turn() == Side::White).to_string();
        for (query, expected) in [("p1turn", is_first.as_str()), ("gameover", "false"), ("result", "none")] {
            subject.client.send(&format!("query {query}"))?;
            let response = |heard| if let Heard::Response(text) = heard { Some(text) } else { None };
            let answer = subject.client.wait_for("response", subject.timeout, response)?;
            require(answer == expected, || format!("answered {query} with {}, not {expected}", Quoted(&answer)))?;
        }
    }
    Ok(())
}
