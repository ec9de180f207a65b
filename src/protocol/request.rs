//! Printing what a client says.

use std::time::Duration;

use super::Dialect;
use crate::game::{Game, Position};
use crate::search::Limits;

/// A `position` command, which can grow with its game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PositionCommand {
    line: String,
    /// Of the part before ` moves`.
    start_length: usize,
}

impl PositionCommand {
    /// The command that sets up `game`.
    pub fn of(game: &Game) -> Self {
        let start = game.start();
        let is_usual = *start == Position::start(*start.rules());
        let line = if is_usual { "position startpos".to_owned() } else { format!("position fen {start}") };
        let mut position_command = Self { start_length: line.len(), line };
        start.write_line(game.moves()).iter().for_each(|name| position_command.push(name));
        position_command
    }

    /// `name` is from [`Position::write_move`].
    pub fn push(&mut self, name: &str) {
        self.line.push_str(if self.has_moves() { " " } else { " moves " });
        self.line.push_str(name);
    }

    /// Takes back the last move.
    pub(crate) fn pop(&mut self) -> Option<String> {
        let name = self.moves().next_back()?.to_owned();
        let before = &self.line[..self.line.len() - name.len() - 1];
        self.line.truncate(before.strip_suffix(" moves").unwrap_or(before).len());
        Some(name)
    }

    pub(crate) fn moves(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.line[self.start_length..].strip_prefix(" moves ").unwrap_or_default().split_ascii_whitespace()
    }

    fn has_moves(&self) -> bool {
        self.line.len() > self.start_length
    }

    /// Qirkat's own `moves` command that leads here from `earlier`, if this game goes on from that one.
    pub(super) fn since(&self, earlier: &Self) -> Option<String> {
        let added =
            self.line.strip_prefix(&earlier.line)?.strip_prefix(if earlier.has_moves() { " " } else { " moves " })?;
        Some(format!("moves {added}"))
    }

    /// The command.
    pub fn line(&self) -> &str {
        &self.line
    }
}

pub(super) fn go(limits: &Limits, root_moves: &[String], dialect: Dialect) -> String {
    let mut line = if limits.ponder { "go ponder" } else { "go" }.to_owned();
    let mut add = |word: &str, amount: Option<u128>| line.extend(amount.map(|amount| format!(" {word} {amount}")));
    // Many engines take a time of zero for no limit.
    let millis = |time: Duration| time.as_millis().max(1);
    let (times, increments, plies_in_move) = match dialect {
        Dialect::Uci => (["wtime", "btime"], ["winc", "binc"], 2),
        Dialect::Ugi => (["p1time", "p2time"], ["p1inc", "p2inc"], 1),
    };
    for (word, clock) in times.into_iter().zip(limits.clocks) {
        add(word, clock.remaining.map(millis));
    }
    for (word, clock) in increments.into_iter().zip(limits.clocks) {
        add(word, clock.remaining.map(|_| clock.increment.as_millis()));
    }
    add("movestogo", limits.moves_to_go.map(u128::from));
    add("movetime", limits.move_time.map(millis));
    add("nodes", limits.nodes.map(u128::from));
    add("depth", limits.depth.map(u128::from));
    add("mate", limits.win_within.map(|plies| plies.div_ceil(plies_in_move).into()));
    if limits.infinite || line == "go" {
        line.push_str(" infinite");
    }
    if !root_moves.is_empty() {
        line.extend([" searchmoves ", &root_moves.join(" ")]);
    }
    line
}

pub(super) fn set_option(name: &str, value: &str) -> String {
    match value {
        "" => format!("setoption name {name}"),
        _ => format!("setoption name {name} value {value}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rules, Side, Variant};
    use crate::protocol::Command;

    #[test]
    fn our_own_parser_reads_back_every_limit() {
        let time = Duration::from_millis;
        let clocks = Limits::default().clock(Side::White, time(900), time(5)).clock(Side::Black, time(70), time(0));
        let limits =
            Limits { moves_to_go: Some(3), win_within: Some(6), ..clocks.depth(4).nodes(9).move_time(time(8)) };
        for dialect in [Dialect::Uci, Dialect::Ugi] {
            let read = Command::parse(go(&limits, &[], dialect).as_bytes(), dialect);
            assert!(matches!(read, Ok(Some(Command::Go(go))) if go.limits == limits && go.unknown_words.is_empty()));
        }
        assert_eq!(go(&Limits::default(), &[], Dialect::Uci), "go infinite");
    }

    #[test]
    fn a_position_command_grows_with_its_game() {
        let mut game = Game::new(Rules::new(Variant::Alquerque));
        game.play_text("c2c3").unwrap();
        let mut position_command = PositionCommand::of(&game);
        position_command.push("c4c2");
        assert_eq!(position_command.line(), "position startpos moves c2c3 c4c2");
        let since = |earlier: &Game| position_command.since(&PositionCommand::of(earlier));
        assert_eq!(since(&game).as_deref(), Some("moves c4c2"));
        assert_eq!(since(&Game::new(Rules::new(Variant::Alquerque))).as_deref(), Some("moves c2c3 c4c2"));
        assert_eq!(position_command.since(&position_command), None);
        let later = PositionCommand::of(&Game::from_position(*game.position()));
        assert_eq!(later.line(), "position fen bbbbb/bbbbb/bbwww/ww1ww/wwwww b 1 1");
    }
}
