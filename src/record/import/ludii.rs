//! The trial files in which Ludii saves a game.
//!
//! A trial names its game, and then has a line for each man placed and for each step, jump or huff, as in
//! `Move=[Move:mover=1,from=7,to=12,actions=[...]]`. A site is the board's width times the rank, plus the file.

use crate::game::{Game, Men, Point, Points, Position, RuleOptions, Rules, Side};
use crate::record::cursor::{LONGEST_TEXT, is_space};
use crate::record::pgn::FOREIGN_RULES_TAG;
use crate::record::replay::{play, with_options};
use crate::record::{Cursor, GameResult, ImportedGame, PgnGame, RecordError};
use crate::system::Quoted;

/// Ludii lets a player pass up a capture or stop a chain, which of our rules only huffing allows.
const ALQUERQUE_RULES: [(&str, &str); 4] =
    [("Game", "alquerque"), ("Huffing", "true"), ("LongestCapture", "false"), ("Blocked", "loss")];
const ALQUERQUE_WARNING: &str = "Ludii's alquerque does not force captures, so it is read under the nearest of our \
                                 rules: Huffing=true LongestCapture=false Blocked=loss";

pub(super) fn is_trial(line: &str) -> bool {
    line.starts_with("game=")
}

/// Reads up to the next trial or the end of the text.
pub(super) fn read_trial(cursor: &mut Cursor, options: RuleOptions) -> Result<ImportedGame, RecordError> {
    let first_line = cursor.line_number();
    let mut trial = Trial::begin(cursor.rest(), options).map_err(|cause| cursor.error(cause));
    while cursor.next_line() && !is_trial(cursor.rest()) {
        let length = cursor.check_length();
        trial = trial.and_then(|mut trial| {
            length?;
            trial.take(cursor.rest().trim_matches(is_space), cursor.line_number())?;
            Ok(trial)
        });
    }
    trial?.replay(first_line)
}

struct Trial {
    rules: Rules,
    /// Whether the rules are only the nearest that we have, and nobody has asked for them.
    is_foreign: bool,
    /// With White as the mover.
    placed: Men,
    turns: Vec<Turn>,
    result: Option<GameResult>,
    bytes: usize,
}

/// What one side does before the other moves.
struct Turn {
    line: u64,
    mover: Side,
    huff: Option<Point>,
    route: Vec<Point>,
}

impl Trial {
    fn begin(line: &str, options: RuleOptions) -> Result<Self, String> {
        let file = line.trim_matches(is_space).rsplit(['=', '/', '\\']).next().unwrap_or_default();
        let (changes, is_foreign): (&[_], _) = match file.to_ascii_lowercase().trim_end_matches(".lud") {
            "alquerque" => (&ALQUERQUE_RULES, !options.rules().huffing),
            "surakarta" => (&[("Game", "surakarta")], false),
            _ => return Err(format!("this is Ludii's {}, and not its Alquerque or Surakarta", Quoted(file))),
        };
        let (rules, placed) =
            (with_options(options, changes)?.rules(), Men { mover: Points::NONE, opponent: Points::NONE });
        Ok(Self { rules, is_foreign, placed, turns: Vec::new(), result: None, bytes: 0 })
    }

    fn take(&mut self, line: &str, number: u64) -> Result<(), RecordError> {
        let taken = if let Some(text) = line.strip_prefix("Move=") {
            self.take_move(text, number)
        } else if let Some(winner) = line.strip_prefix("winner=") {
            side(winner).map(|winner| self.result = Some(GameResult::won_by(winner)))
        } else if line.starts_with("Version/") && line != "Version/Official" {
            Err(format!("the option {} is for another board", Quoted(line)))
        } else {
            Ok(())
        };
        taken.map_err(|cause| RecordError::new(number, cause))
    }

    fn take_move(&mut self, text: &str, line: u64) -> Result<(), String> {
        self.bytes += text.len();
        if self.bytes > LONGEST_TEXT {
            return Err("the game is longer than 1 MiB".to_owned());
        } else if !text.ends_with("]]") {
            return Err(format!("the move {} is cut short", Quoted(text)));
        }
        let has_action = |names: &[&str]| text.split(['[', ':', ']']).any(|name| names.contains(&name));
        let Some(mover) = side(field(text, "mover")?)? else { return self.place(text) };
        // A pass ends a chain, and a proposal to end the game and its vote move no man.
        if has_action(&["Pass", "Propose", "Vote"]) {
            return Ok(());
        }
        let (from, to) = (self.point(text, "from")?, self.point(text, "to")?);
        let earlier = self.turns.pop_if(|turn| turn.mover == mover);
        let mut turn = earlier.unwrap_or(Turn { line, mover, huff: None, route: Vec::new() });
        match (has_action(&["Select"]), turn.route.last()) {
            (true, None) if turn.huff.is_none() => turn.huff = Some(from),
            (false, None) => turn.route = vec![from, to],
            (false, Some(&landing)) if landing == from => turn.route.push(to),
            _ => return Err(format!("{mover} moves twice, and not in one chain")),
        }
        self.turns.push(turn);
        Ok(())
    }

    fn place(&mut self, text: &str) -> Result<(), String> {
        let point = Points::of(self.point(text, "to")?);
        match side(field(text, "what")?)? {
            _ if !self.turns.is_empty() => return Err("a man is placed after play has begun".to_owned()),
            _ if !(self.placed.all() & point).is_empty() => return Err("a man is placed on another".to_owned()),
            Some(Side::White) => self.placed.mover |= point,
            Some(Side::Black) => self.placed.opponent |= point,
            None => {}
        }
        Ok(())
    }

    fn point(&self, text: &str, name: &str) -> Result<Point, String> {
        let (site, width) = (field(text, name)?, self.rules.variant().size());
        let index = site.parse().ok().filter(|&index: &u8| index < width * width);
        let point = index.and_then(|index| Point::new(index % width, index / width));
        point.ok_or_else(|| format!("site {} is not on the board of {}", Quoted(site), self.rules.variant()))
    }

    fn replay(self, first_line: u64) -> Result<ImportedGame, RecordError> {
        let mut start = Position::start(self.rules);
        if !self.placed.all().is_empty() {
            // By way of its FEN, which is checked.
            let fen = Position::from_men(self.rules, self.placed, Side::White).to_string();
            start = Position::from_fen(self.rules, &fen).map_err(|error| RecordError::new(first_line, error))?;
        }
        let mut game = Game::from_position(start);
        for Turn { line, mover, huff, route } in &self.turns {
            if *mover != game.position().turn() {
                return Err(RecordError::new(*line, format!("{mover} moves out of turn")));
            }
            let huff = huff.iter().map(|man| format!("x{man}"));
            let name: String = huff.chain(route.iter().map(Point::to_string)).collect();
            play(&mut game, &name).map_err(|cause| RecordError::new(*line, cause))?;
        }
        let mut read = ImportedGame::new(PgnGame::new(Vec::new(), game, self.result), first_line);
        if self.is_foreign {
            read.pgn.tags.push((FOREIGN_RULES_TAG.to_owned(), "Ludii".to_owned()));
            read.warnings.push(ALQUERQUE_WARNING.to_owned());
        }
        Ok(read)
    }
}

/// The first value with this name.
fn field<'a>(text: &'a str, name: &str) -> Result<&'a str, String> {
    let value = text.split([':', ',', '[', ']']).find_map(|part| part.strip_prefix(name)?.strip_prefix('='));
    value.ok_or_else(|| format!("the move {} has no {name}", Quoted(text)))
}

/// Player 0 is nobody.
fn side(player: &str) -> Result<Option<Side>, String> {
    match player {
        "0" => Ok(None),
        "1" => Ok(Some(Side::White)),
        "2" => Ok(Some(Side::Black)),
        _ => Err(format!("a player is 0, 1 or 2, not {}", Quoted(player))),
    }
}

#[cfg(test)]
mod tests {
    use crate::record::pgn::tests::{outline, read};

    fn header(game: &str) -> String {
        format!(
            "game=/lud/board/war/{game}.lud\nSTART GAME OPTIONS\nEND GAME OPTIONS\nRNG internal state=1,2,3,4,5,6,7,8\n"
        )
    }

    fn place(men: &[(u8, u8)]) -> String {
        let add = |(what, to): &(u8, u8)| {
            format!("Move=[Move:mover=0,from={to},to={to},actions=[Add:type=Vertex,to={to},what={what}]]\n")
        };
        men.iter().map(add).collect()
    }

    fn act(mover: u8, action: &str, from: i8, to: i8) -> String {
        format!("Move=[Move:mover={mover},from={from},to={to},actions=[{action}:from={from},to={to},decision=true]]\n")
    }

    #[test]
    fn a_site_is_the_width_times_the_rank_plus_the_file() {
        let moves = [act(1, "Move", 7, 13), act(2, "Propose", -1, -1), act(1, "Vote", -1, -1), act(2, "Move", 28, 21)];
        let trial = header("Surakarta") + &moves.concat() + "LEGAL MOVES LIST SIZE = 16\nwinner=0\n";
        assert_eq!(outline(&trial.repeat(2)), ["surakarta: b2b3 e5d4 1/2-1/2"; 2].join(" | "));
    }

    #[test]
    fn jumps_and_huffs_are_gathered_into_turns() {
        let men = header("Alquerque") + &place(&[(1, 0), (1, 4), (2, 6), (2, 18), (2, 20)]);
        let chain = men.clone() + &act(1, "Move", 0, 12) + &act(1, "Move", 12, 24) + "winner=1";
        assert_eq!(outline(&chain), "alquerque: a1c3e5 1-0");
        assert_eq!(read(&chain)[0].game.start().to_string(), "b4/3b1/5/1b3/w3w w 0 1");
        let stopped = [act(1, "Move", 0, 12), act(1, "Pass", -1, -1), act(2, "Select", 12, 12), act(2, "Move", 20, 21)];
        assert_eq!(outline(&(men + &stopped.concat())), "alquerque: a1c3 xc3a5b5 *");
    }

    #[test]
    fn what_we_cannot_play_is_named_with_its_line() {
        let step = act(1, "Move", 7, 13);
        for (trial, expected) in [
            (header("Fanorona") + &step, "line 1: this is Ludii's 'Fanorona.lud'"),
            (header("Surakarta") + "Version/Middle Line\n", "line 5: the option 'Version/Middle Line'"),
            (header("Alquerque") + &act(1, "Move", 7, 25), "line 5: site '25' is not on the board"),
            (header("Surakarta") + &step + &step, "line 6: white moves twice"),
            (header("Surakarta") + &act(2, "Move", 7, 13), "line 5: black moves out of turn"),
            (header("Surakarta") + &act(1, "Move", 0, 1), "line 5: illegal move 'a1b1'"),
            (header("Surakarta") + &step[..31], "line 5: the move '[Move:mover=1,from=7,to=13' is cut short"),
        ] {
            assert!(outline(&trial).to_lowercase().starts_with(&expected.to_lowercase()), "{}", outline(&trial));
        }
    }
}
