//! The protocol of the SAU Game Platform, for Surakarta. `docs/guis.md` is the manual.

mod notation;
mod settings;

use std::time::Duration;

use self::notation::{read_move, write_move};
use self::settings::FILE_NAME;
pub(super) use self::settings::SauSettings;
use super::{Frontend, NAME, Output};
use crate::engine::{EngineState, Event, JobHandle};
use crate::game::{Game, Move, Position, Rules, Side, Variant};
use crate::protocol::line_text;
use crate::record::RecordedScore;
use crate::search::{Limits, Verdict};
use crate::system::{Escaped, Quoted};

/// The platform takes lines of under 256 bytes.
const LONGEST_LINE: usize = 240;
/// Charged for each move besides its search, since the platform's clock runs while it draws the move.
const TIME_TO_SHOW_A_MOVE: Duration = Duration::from_millis(50);

pub(super) struct Sau {
    engine: EngineState,
    /// With a fault in the settings the engine says so, and plays no game.
    settings: Result<SauSettings, String>,
    game: Option<RefereedGame>,
    running: Option<JobHandle>,
    has_left: bool,
}

struct RefereedGame {
    position: Position,
    own_side: Side,
    spent: Duration,
    /// Our latest move and the position before it, until the opponent has answered.
    unconfirmed: Option<(Position, Move)>,
    /// The moves that the referee has refused in this turn.
    refused: Vec<Move>,
}

/// The platform shows this in the engine's console. It takes any line with `move` or `name` in it for that answer.
fn say(text: &str, out: &mut dyn Output) {
    let text = Escaped(&text.replace("move", "Move").replace("name", "Name")).to_string();
    out.send(&text[..text.floor_char_boundary(LONGEST_LINE)]);
}

impl Sau {
    pub fn new(mut engine: EngineState, settings: anyhow::Result<SauSettings>) -> Self {
        let applied = settings.and_then(|settings| settings.apply_to(&mut engine).map(|()| settings));
        let settings = applied.map_err(|error| format!("error in {FILE_NAME}: {error:#}"));
        Self { engine, settings, game: None, running: None, has_left: false }
    }

    fn carry_out(&mut self, text: &str, out: &mut dyn Output) {
        let (command, rest) = text.split_once(' ').unwrap_or((text, ""));
        match (command.to_ascii_lowercase().as_str(), rest.trim(), &self.settings) {
            ("", ..) => {}
            ("quit", ..) => (self.running, self.has_left) = (None, true),
            ("name?", _, Ok(_)) => {
                self.engine.get_ready(&Rules::new(Variant::Surakarta));
                out.send(&format!("name {NAME}"));
            }
            // The name is the one thing that the platform is sure to show, and it has room for little.
            ("name?", _, Err(fault)) => {
                say(fault, out);
                out.send("name Bad settings");
            }
            (_, _, Err(fault)) => say(fault, out),
            ("new", "black", _) => self.begin(Side::White, out),
            ("new", "white", _) => self.begin(Side::Black, out),
            ("move", name, _) => self.follow(name, out),
            ("error", ..) => self.take_back(out),
            ("end", ..) => (self.running, self.game) = (None, None),
            _ => say(&format!("error: {} is not understood", Quoted(text)), out),
        }
    }

    fn begin(&mut self, own_side: Side, out: &mut dyn Output) {
        self.engine.new_game();
        let (position, spent) = (Position::start(Rules::new(Variant::Surakarta)), Duration::ZERO);
        self.game = Some(RefereedGame { position, own_side, spent, unconfirmed: None, refused: Vec::new() });
        self.think(out);
    }

    fn follow(&mut self, name: &str, out: &mut dyn Output) {
        let awaiting = self.game.as_mut().filter(|game| game.position.turn() != game.own_side);
        let Some((played, game)) = awaiting.and_then(|game| Some((read_move(&game.position, name)?, game))) else {
            return say(&format!("error: the opponent cannot play {} now", Quoted(name)), out);
        };
        (game.position, game.unconfirmed) = (game.position.after(played), None);
        game.refused.clear();
        self.think(out);
    }

    fn take_back(&mut self, out: &mut dyn Output) {
        if let Some(game) = &mut self.game
            && let Some((before, played)) = game.unconfirmed.take()
        {
            game.position = before;
            game.refused.push(played);
            self.think(out);
        }
    }

    /// Searches for our move, or with `Ponder` fills the hash table on the opponent's time.
    fn think(&mut self, out: &mut dyn Output) {
        self.running = None;
        let (Some(game), Ok(settings)) = (&self.game, &self.settings) else { return };
        let mut allowed = game.position.legal_moves();
        let limits = if game.position.turn() == game.own_side {
            allowed.retain(|legal| !game.refused.contains(legal));
            settings.limits(game.own_side, game.spent)
        } else if self.engine.ponders && !self.has_left {
            Limits::default()
        } else {
            return;
        };
        if !allowed.is_empty() {
            // The referee knows no repetition and no quiet limit. A search that knew the history would take the game
            // to be over there, and could leave a man hanging on the way.
            let job = self.engine.search_job(&Game::from_position(game.position.with_fresh_counter()), limits, allowed);
            self.running = Some(job.handle());
            out.start(job);
        }
    }

    fn play(&mut self, verdict: &Verdict, out: &mut dyn Output) {
        let own_turn = self.game.as_mut().filter(|game| game.position.turn() == game.own_side);
        let (Some(game), Some(played), best) = (own_turn, verdict.best_move(), verdict.best()) else { return };
        let line = Vec::from_iter(best.line.iter().take(8).map(|&played| write_move(played))).join(" ");
        say(&format!("depth {} score {} line {line}", best.depth, RecordedScore(best.score)), out);
        out.send(&format!("move {}", write_move(played)));
        game.spent += best.time + TIME_TO_SHOW_A_MOVE;
        (game.unconfirmed, game.position) = (Some((game.position, played)), game.position.after(played));
        self.think(out);
    }
}

impl Frontend for Sau {
    fn receive(&mut self, line: &[u8], out: &mut dyn Output) {
        match line_text(line) {
            _ if self.has_left => {}
            Ok(text) => self.carry_out(text, out),
            Err(fault) => say(&format!("error: {fault}"), out),
        }
    }

    fn end_input(&mut self, _: &mut dyn Output) {
        self.has_left = true;
        let is_pondering = self.game.as_ref().is_some_and(|game| game.position.turn() != game.own_side);
        self.running.take_if(|_| is_pondering);
    }

    fn on_event(&mut self, event: Event, out: &mut dyn Output) {
        while let Some(warning) = self.engine.take_warning() {
            say(&format!("warning: {warning}"), out);
        }
        if let Event::Verdict(verdict) = event {
            self.running = None;
            self.play(&verdict, out);
        }
    }

    fn is_searching(&self) -> bool {
        self.running.is_some()
    }

    fn is_listening(&self) -> bool {
        !self.has_left
    }
}
