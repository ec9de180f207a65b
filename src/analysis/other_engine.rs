//! Any UCI or UGI engine as the one that analyses. After a fault it is started again for the next position.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};

use super::findings::{Findings, FoundLine};
use crate::engine_process::{Client, Launch, PositionCommand, SearchInfo};
use crate::game::{Game, Move, Position, Rules, Score};
use crate::search::Limits;
use crate::system::{Quoted, check_interrupt, quoted_path};

const ANALYSE_MODE: &str = "UCI_AnalyseMode";

pub(crate) struct OtherEngine {
    launch: Launch,
    options: Vec<(String, String)>,
    /// How many lines are wanted.
    lines: usize,
    name: String,
    /// With the rules that it has been told.
    running: Option<(Client, Option<Rules>)>,
    warnings: Vec<String>,
}

impl OtherEngine {
    /// The launch's timeout is also how long a search may take beyond its `movetime`.
    pub fn start(launch: &Launch, mut options: Vec<(String, String)>, lines: u32) -> Result<Self> {
        options.extend((lines > 1).then(|| ("MultiPV".to_owned(), lines.to_string())));
        let (launch, lines) = (Launch { cancel: Arc::default(), ..launch.clone() }, lines as usize);
        let mut engine = Self { launch, options, lines, name: String::new(), running: None, warnings: Vec::new() };
        let client = engine.connect().map_err(|cause| engine.blame(cause))?;
        let stem = || engine.launch.program.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        engine.name = client.identity().name.clone().unwrap_or_else(stem);
        Ok(Self { running: Some((client, None)), ..engine })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The first search of a new game. A game that is over is not shown to the engine, which may not expect that.
    pub(super) fn search(&mut self, game: &Game, limits: &Limits) -> Result<Findings> {
        let Some(outcome) = game.outcome() else {
            let found = self.ask(game, limits);
            check_interrupt()?;
            return found.map_err(|cause| self.blame(cause));
        };
        let ended = |winner| if winner == game.position().turn() { Score::WinIn(0) } else { Score::LossIn(0) };
        let score = Some(outcome.winner.map_or(Score::Centimen(0), ended));
        Ok(Findings {
            best: FoundLine { score, depth: Some(0), ..FoundLine::default() },
            others: Vec::new(),
            nodes: Some(0),
        })
    }

    pub(super) fn take_warning(&mut self) -> Option<String> {
        self.warnings.pop().map(|warning| self.blame(warning).to_string())
    }

    /// `cause` follows the engine's name.
    pub(super) fn blame(&self, cause: impl std::fmt::Display) -> anyhow::Error {
        let name =
            if self.name.is_empty() { quoted_path(&self.launch.program) } else { Quoted(&self.name).to_string() };
        anyhow!("engine {name} {cause}")
    }

    fn connect(&mut self) -> Result<Client> {
        let mut client = Client::start(&self.launch)?;
        self.warnings.extend(client.take_complaints().iter().map(|complaint| format!("says {complaint}")));
        if client.identity().option(ANALYSE_MODE).is_some() {
            client.set_option(ANALYSE_MODE, "true")?;
        }
        self.options.iter().try_for_each(|(name, value)| client.set_option(name, value))?;
        client.ready()?;
        for complaint in client.take_complaints() {
            if complaint.is_error {
                bail!("refuses its options: {complaint}");
            }
            self.warnings.push(format!("says {complaint}"));
        }
        Ok(client)
    }

    fn ask(&mut self, game: &Game, limits: &Limits) -> Result<Findings> {
        let (position, rules) = (game.position(), *game.position().rules());
        let (mut client, told) = self.running.take().map_or_else(|| anyhow::Ok((self.connect()?, None)), Ok)?;
        if told != Some(rules) {
            match client.set_rules(&rules) {
                Ok(endings) => self.warnings.extend(endings.iter().map(ToString::to_string)),
                Err(lack) => {
                    self.running = Some((client, told));
                    return Err(lack.into());
                }
            }
        }
        client.new_game()?;
        let (mut latest, mut nodes) = (BTreeMap::new(), None);
        let note = |info: SearchInfo| {
            nodes = info.nodes.or(nodes);
            if info.multi_pv <= self.lines && (info.score.is_some() || !info.pv.is_empty()) {
                let line: &mut FoundLine = latest.entry(info.multi_pv).or_default();
                (line.score, line.depth) = (info.score.or(line.score), info.depth.or(line.depth));
                line.wdl = info.chances.or(line.wdl);
                if !info.pv.is_empty() {
                    line.moves = legal_part(position, &info.pv);
                }
            }
        };
        let cancel_if_interrupted = || {
            self.launch.cancel.store(check_interrupt().is_err(), Ordering::Relaxed);
            false
        };
        let time_limit = self.launch.timeout.saturating_add(limits.move_time.unwrap_or(Duration::ZERO));
        let answer =
            client.watch_search(&PositionCommand::of(game), limits, time_limit, note, cancel_if_interrupted)?;
        let played = position.read_move(&answer.best).map_err(|error| anyhow!("answered with an {error}"))?;
        self.warnings.extend(client.take_complaints().iter().map(|complaint| format!("says {complaint}")));
        self.running = Some((client, Some(rules)));
        let mut best = latest.remove(&1).unwrap_or_default();
        if best.moves.first() != Some(&played) {
            best.moves = vec![played];
        }
        Ok(Findings { best, others: latest.into_values().collect(), nodes })
    }
}

fn legal_part(position: &Position, names: &[String]) -> Vec<Move> {
    let mut game = Game::from_position(*position);
    names.iter().map_while(|name| game.play_text(name).ok()).collect()
}
