//! One game, under our own rules whatever the engines believe.

use std::thread;
use std::time::Duration;

use serde::Serialize;

use super::adjudication::Adjudicator;
use super::clock::Clocks;
use super::engine_cache::EngineCache;
use super::launcher::OptionValues;
use super::player::Player;
use super::schedule::ScheduledGame;
use super::seeds;
use crate::arena::settings::Tournament;
use crate::arena::store::Manifest;
use crate::engine_process::{Fault, PositionCommand, SearchResult};
use crate::game::{Game, Side};
use crate::record::{Ending, GameRecord, GameResult, RecordedScore, RuleValues, Version};
use crate::system::{Quoted, check_interrupt, warn};

/// How long we wait for a move that is already too late, to learn by how much.
const GRACE: Duration = Duration::from_millis(200);
/// A scheduler that ends a job signals the engines and us at about the same time.
const SIGNAL_SPREAD: Duration = Duration::from_millis(50);
/// How often a game is begun before a machine that keeps suspending us ends the run.
const MOST_ATTEMPTS: u32 = 10;

/// A move looks late only because we were not there to read it.
#[derive(Debug, thiserror::Error)]
#[error("the arena was suspended or starved of CPU for {} ms during a timed move", .0.as_millis())]
struct Suspended(Duration);

pub(in crate::arena) struct Referee<'a> {
    tournament: &'a Tournament,
    manifest: &'a Manifest,
    adjudicator: Adjudicator,
}

/// A line of `games.jsonl`.
#[derive(Serialize)]
pub(in crate::arena) struct RefereedGame {
    #[serde(flatten)]
    pub record: GameRecord,
    /// The `Seed` that the arena chose for White and for Black.
    seeds: [Option<i64>; 2],
}

struct End {
    winner: Option<Side>,
    reason: Ending,
    detail: Option<String>,
}

impl End {
    fn forfeit(loser: Side, reason: Ending, detail: String) -> Self {
        Self { winner: Some(!loser), reason, detail: Some(detail) }
    }

    /// An error if the fault was not the engine's, so that the game is played again.
    fn by_fault(loser: Side, fault: Fault) -> anyhow::Result<Self> {
        match fault {
            Fault::Cancelled => Err(fault.into()),
            Fault::Exited { .. } => {
                thread::sleep(SIGNAL_SPREAD);
                check_interrupt()?;
                Ok(Self::forfeit(loser, Ending::Crash, fault.to_string()))
            }
            _ => Ok(Self::forfeit(loser, Ending::Unresponsive, fault.to_string())),
        }
    }
}

impl<'a> Referee<'a> {
    pub fn new(tournament: &'a Tournament, manifest: &'a Manifest, adjudicator: Adjudicator) -> Self {
        Self { tournament, manifest, adjudicator }
    }

    /// The `changes` are made to White's and Black's options before the game.
    pub fn play(
        &self,
        scheduled: ScheduledGame,
        changes: [&OptionValues; 2],
        engine_cache: &mut EngineCache,
    ) -> anyhow::Result<RefereedGame> {
        for _ in 1..MOST_ATTEMPTS {
            match self.attempt(scheduled, changes, engine_cache) {
                Err(error) if error.is::<Suspended>() => {
                    warn(format_args!("round {}: {error}, so the game is played again", scheduled.round));
                }
                played => return played,
            }
        }
        self.attempt(scheduled, changes, engine_cache)
    }

    fn attempt(
        &self,
        ScheduledGame { round, engines }: ScheduledGame,
        changes: [&OptionValues; 2],
        engine_cache: &mut EngineCache,
    ) -> anyhow::Result<RefereedGame> {
        let game = self.manifest.openings.game(round, self.tournament.rules)?;
        let mut record = self.begin_record(round, engines, &game);
        let sides = [Side::White, Side::Black];
        engine_cache.keep_only(&engines);
        let (mut players, mut sent_seeds, mut no_show) = (Vec::new(), [None; 2], None);
        for (side, engine) in sides.into_iter().zip(engines) {
            let seed = self.manifest.seed.map(|seed| seeds::draw(seed, round, [&record.white, &record.black], side));
            match engine_cache.take(engine, changes[side as usize], seed)? {
                Ok((client, seed)) => {
                    players.push(Player::new(client, self.tournament.entrants[engine].settings.ponder));
                    sent_seeds[side as usize] = seed;
                }
                Err(fault) => {
                    no_show = Some(End::by_fault(side, fault)?);
                    break;
                }
            }
        }
        let end = match no_show {
            Some(end) => end,
            None => self.play_out(game, engines, &mut players, &mut record)?,
        };
        // An engine that forfeits is killed, since nobody knows what state it is in.
        let is_sound = |side| !end.reason.is_forfeit() || end.winner == Some(side);
        for (side, player) in sides.into_iter().zip(players) {
            let (client, is_idle) = player.leave(self.tournament.refereeing.timeout());
            engine_cache.give_back(engines[side as usize], client, is_idle && is_sound(side));
        }
        let ended = Some(format!("{:.0}", jiff::Timestamp::now()));
        let (result, End { reason, detail, .. }) = (GameResult::won_by(end.winner), end);
        Ok(RefereedGame { record: GameRecord { result, reason, detail, ended, ..record }, seeds: sent_seeds })
    }

    fn begin_record(&self, round: u32, engines: [usize; 2], opening: &Game) -> GameRecord {
        let [white, black] = engines.map(|engine| self.tournament.entrants[engine].name.clone());
        let plies = opening.moves().len();
        GameRecord {
            version: Version,
            game: self.tournament.rules.variant(),
            rules: RuleValues::of(&self.tournament.rules),
            round,
            white,
            black,
            result: GameResult::Draw,
            reason: Ending::Adjudicated,
            detail: None,
            ended: None,
            start_fen: opening.start().to_string(),
            opening_plies: plies,
            moves: opening.start().write_line(opening.moves()),
            scores: vec![None; plies],
            depths: vec![None; plies],
            times_ms: vec![None; plies],
        }
    }

    fn play_out(
        &self,
        mut game: Game,
        engines: [usize; 2],
        players: &mut [Player],
        record: &mut GameRecord,
    ) -> anyhow::Result<End> {
        let mut clocks = Clocks::new(engines.map(|engine| self.tournament.entrants[engine].settings.limit));
        let mut position_command = PositionCommand::of(&game);
        loop {
            let (position, mover) = (*game.position(), game.position().turn());
            if let Some(outcome) = game.outcome() {
                return Ok(End { winner: outcome.winner, reason: outcome.reason.into(), detail: None });
            } else if let Some((winner, grounds)) = self.adjudicator.judge(&game, record) {
                return Ok(End { winner, reason: Ending::Adjudicated, detail: Some(grounds) });
            }
            let [player, opponent] = players.get_disjoint_mut([mover as usize, !mover as usize])?;
            let search =
                |time_limit| player.choose(&game, &position_command, &clocks.limits(mover), time_limit, opponent);
            let answer = match self.ask(search, clocks.allowance(mover), mover)? {
                Ok(answer) => answer,
                Err(end) => return Ok(end),
            };
            let name = match game.play_text(&answer.best) {
                Ok(played) => position.write_move(played),
                Err(error) => {
                    let detail = format!("played {} in {position}: {error}", Quoted(&answer.best));
                    return Ok(End::forfeit(mover, Ending::IllegalMove, detail));
                }
            };
            clocks.charge(mover, answer.elapsed);
            position_command.push(&name);
            if let Some(reply) = &answer.ponder {
                player.ponder(&game, &position_command, reply, clocks.limits(mover));
            }
            record.moves.push(name);
            record.scores.push(answer.score.map(RecordedScore));
            record.depths.push(answer.depth);
            record.times_ms.push(answer.elapsed.as_millis().try_into().ok());
        }
    }

    /// The mover's answer, or else its forfeit.
    fn ask(
        &self,
        search: impl FnOnce(Duration) -> Result<SearchResult, Fault>,
        allowance: Option<Duration>,
        mover: Side,
    ) -> anyhow::Result<Result<SearchResult, End>> {
        let margin = self.tournament.refereeing.margin();
        let time_limit = allowance.map_or(self.tournament.refereeing.timeout(), |allowed| allowed + margin + GRACE);
        let late = |allowed: Duration, by: String| {
            Err(End::forfeit(mover, Ending::Time, format!("overran its {} ms by {by} ms", allowed.as_millis())))
        };
        Ok(match (search(time_limit), allowance) {
            (Ok(answer), Some(allowed)) if answer.elapsed > allowed + margin => {
                late(allowed, (answer.elapsed - allowed).as_micros().div_ceil(1000).to_string())
            }
            (Ok(answer), Some(allowed)) if answer.elapsed + answer.suspended > allowed + margin => {
                return Err(Suspended(answer.suspended).into());
            }
            (Ok(answer), _) => Ok(answer),
            (Err(Fault::Timeout { .. }), Some(allowed)) => {
                late(allowed, format!("over {}", (margin + GRACE).as_millis()))
            }
            (Err(fault), _) => Err(End::by_fault(mover, fault)?),
        })
    }
}
