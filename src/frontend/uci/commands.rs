//! Carries out one command, or refuses it so that no client is left waiting.

use super::{Result, Uci};
use crate::frontend::{NAME, Output};
use crate::game::{Game, Position, diagram};
use crate::protocol::{Command, Dialect, Query, Reply, Verb};

const HELP: &str = "\
uci, ugi                            name the engine and list its options
isready                             answer readyok
setoption name N value V            set an option, as in: setoption name Game value surakarta
ucinewgame, uginewgame              forget what was learned and set the start position
position startpos|fen F [moves ...] set the game
moves ...                           play on from the current position
go [depth|nodes|movetime|mate N]    search; also wtime, btime, winc, binc, movestogo, searchmoves, ponder, infinite
go perft N                          count the lines of N plies
stop, ponderhit                     end the search; start the clock of one that ponders
query Q                             p1turn, gameover, result, reason, fen, moves, state, value, book, or option N
d, eval                             show the board; show the static evaluation
debug on|off                        name the position before each search
quit                                stop and exit";

impl Uci {
    pub(super) fn carry_out(&mut self, line: &[u8], out: &mut dyn Output) {
        let command = Command::parse(line, self.dialect);
        let done = match &command {
            Ok(Some(command)) => self.execute(command, out),
            Ok(None) => Ok(()),
            Err(error) => Err(error.clone().into()),
        };
        let Err(error) = done else { return };
        self.say(&Reply::Note(format!("error: {error}")), out);
        let in_ugi = self.dialect == Dialect::Ugi;
        let closing = match (Verb::of(line), command) {
            (Some(Verb::Position | Verb::Moves), _) => return self.game = None,
            (Some(Verb::Go), _) if Verb::go_has(line, "perft") => Reply::PerftTotal(None),
            (Some(Verb::Go), _) => Reply::BestMove { best: None, ponder: None },
            // A referee that believes the engine would otherwise ask for moves for ever.
            (_, Ok(Some(Command::Query(Query::GameOver)))) if in_ugi => Reply::Response("true".to_owned()),
            (_, Ok(Some(Command::Query(Query::Result)))) if in_ugi => Reply::Response("none".to_owned()),
            (Some(Verb::Query), _) => Reply::Response("error".to_owned()),
            _ => return,
        };
        self.say(&closing, out);
    }

    fn execute(&mut self, command: &Command, out: &mut dyn Output) -> Result<()> {
        match command {
            Command::Handshake(dialect) => self.handshake(*dialect, out),
            Command::IsReady => {
                self.setup.engine.get_ready(&self.setup.rule_options.rules());
                self.send_warnings(out);
                self.say(&Reply::ReadyOk, out);
            }
            Command::SetOption { name, value } => {
                if self.setup.set(name, value)? {
                    self.new_game();
                }
            }
            Command::NewGame => self.new_game(),
            Command::Position { fen, moves } => self.set_position(fen.as_ref(), moves)?,
            Command::Moves(moves) => {
                self.given = None;
                self.game = Some(play_on(self.game.take().ok_or(NO_POSITION)?, moves, 0)?);
            }
            Command::Go(go) => self.go(go, out)?,
            Command::Debug(on) => self.debug = *on,
            Command::Query(query) => {
                let answer = self.answer(*query, out)?;
                self.say(&Reply::Response(answer), out);
            }
            Command::QueryOption(name) => self.say(&Reply::Response(self.setup.get(name)?), out),
            Command::Diagram => {
                let position = self.game()?.position();
                let lines = diagram(position).into_iter().chain([format!("Fen: {position}")]);
                lines.for_each(|line| self.say(&Reply::Text(line), out));
            }
            Command::Eval => {
                let position = *self.game()?.position();
                let value = self.setup.engine.evaluate(&position);
                self.send_warnings(out);
                self.say(&Reply::Text(format!("Evaluation: {value} cp for the side to move")), out);
            }
            Command::Help => HELP.lines().for_each(|line| self.say(&Reply::Text(line.to_owned()), out)),
            // These act on the order of commands, and never wait in it.
            Command::Stop | Command::PonderHit | Command::Quit => {}
        }
        Ok(())
    }

    pub(super) fn game(&self) -> Result<&Game> {
        Ok(self.game.as_ref().ok_or(NO_POSITION)?)
    }

    fn handshake(&mut self, dialect: Dialect, out: &mut dyn Output) {
        self.dialect = dialect;
        self.say(&Reply::Id { key: "name", value: NAME.to_owned() }, out);
        self.say(&Reply::Id { key: "author", value: "the Qirkat developers".to_owned() }, out);
        for (name, kind, default) in self.setup.advertised.iter().cloned() {
            self.say(&Reply::Option { name: name.to_owned(), kind, default }, out);
        }
        self.say(&Reply::HandshakeOk, out);
    }

    /// Clients send the whole game before every move, so only what is new in it is played.
    fn set_position(&mut self, fen: Option<&String>, moves: &[String]) -> Result<()> {
        let extended =
            self.given.take().filter(|(old_fen, old_moves)| old_fen.as_ref() == fen && moves.starts_with(old_moves));
        let (game, mut known) = match (self.game.take(), extended) {
            (Some(game), Some((_, known))) => (game, known),
            _ => {
                let rules = self.setup.rule_options.rules();
                let start = fen.map_or(Ok(Position::start(rules)), |fen| Position::from_fen(rules, fen))?;
                (Game::from_position(start), Vec::new())
            }
        };
        self.game = Some(play_on(game, moves, known.len())?);
        known.extend_from_slice(&moves[known.len()..]);
        self.given = Some((fen.cloned(), known));
        Ok(())
    }

    fn new_game(&mut self) {
        self.given = None;
        self.setup.engine.new_game();
        self.game = Some(Game::new(self.setup.rule_options.rules()));
    }
}

const NO_POSITION: &str = "there is no position, since the last one was refused; send position again";

fn play_on(mut game: Game, moves: &[String], already_played: usize) -> Result<Game> {
    for (number, text) in (1..).zip(moves).skip(already_played) {
        game.play_text(text).map_err(|error| format!("move {number} of the list: {error}"))?;
    }
    Ok(game)
}
