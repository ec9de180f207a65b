//! Pressing: among the moves that keep the value in the tables, the one that gives the best chance of a mistake. It is
//! expectimax against an opponent who picks among the replies that look safe.

use crate::game::{MaterialSearch, Mechanics, Men, Move, MoveList, OptionalCaptures, with_mechanics};
use crate::search::Request;
use crate::tables::{Entry, Situation, Tables, Value};

/// Some milliseconds.
const MOST_PROBES: u64 = 20_000;
/// How many of its own moves the engine may look ahead.
const DEEPEST: u32 = 4;
/// A loss with no capture for this many plies is as deep as the tables say. A sooner one may be a mere trade.
const PLAINLY_DEEP: u32 = 6;
/// An opponent who has once found its way from a position will likely find it again.
const IF_REPEATED: f32 = 0.2;
/// The plies, not counting compulsory captures, at which a loss is seen half of the time. It is a strong
/// opponent's, so that no men are traded for a shallow trap.
const HORIZON: f32 = 20.0;

/// Those of `moves`, which all have this value, that give the opponent the best chance to go wrong.
pub(super) fn most_testing(
    request: &Request,
    tables: &Tables,
    moves: Vec<Move>,
    value: Value,
    in_time: &dyn Fn() -> bool,
) -> Option<Vec<Move>> {
    let position = request.game.position();
    let (probes_left, quiet_limit) = (request.limits.root_probes().min(MOST_PROBES), position.rules().quiet_limit);
    let novelty = |&played: &Move| {
        let game = request.game.after(played);
        if game.outcome().is_some() {
            0.0
        } else if game.repetitions() > 0 {
            IF_REPEATED
        } else {
            1.0
        }
    };
    let novelties: Vec<f32> = moves.iter().map(novelty).collect();
    let chances = with_mechanics!(position.rules(), |mechanics| {
        let mut expectimax =
            Expectimax { mechanics, tables, value, quiet_limit, probes_left, in_time, is_deepening: false };
        expectimax.deepen(&mechanics.board(position), position.quiet_plies(), &moves)
    })?;
    let chances: Vec<f32> = chances.into_iter().zip(novelties).map(|(chance, novelty)| chance * novelty).collect();
    let best = chances.iter().copied().fold(0.0, f32::max);
    Some(moves.into_iter().zip(chances).filter(|&(_, chance)| chance >= best).map(|(played, _)| played).collect())
}

struct Expectimax<'a, M> {
    mechanics: M,
    tables: &'a Tables,
    /// Of the root, for the engine.
    value: Value,
    quiet_limit: u32,
    probes_left: u64,
    in_time: &'a dyn Fn() -> bool,
    /// The first depth is finished however many probes it takes.
    is_deepening: bool,
}

impl<M: Mechanics> Expectimax<'_, M> {
    /// The chance of each move, from the last depth that was finished.
    fn deepen(&mut self, board: &M::Board, quiet: u32, moves: &[Move]) -> Option<Vec<f32>> {
        let mut finished = None;
        for depth in 0..DEEPEST {
            let Some(chances) = moves.iter().map(|&played| self.chance_after(board, played, quiet, depth)).collect()
            else {
                break;
            };
            (finished, self.is_deepening) = (Some(chances), true);
        }
        finished
    }

    fn play(&mut self, board: &M::Board, played: Move, quiet: u32) -> Option<(M::Board, u32, Entry)> {
        self.probes_left = self.probes_left.saturating_sub(1);
        let next = self.mechanics.play(board, played);
        let entry = self.tables.entry(Situation::new(M::men(&next), &M::marks(&next))?)?;
        Some((next, if played.is_quiet() { quiet.saturating_add(1) } else { 0 }, entry))
    }

    /// The chance that the opponent goes wrong after the engine's move. `None` if time or the tables give out.
    fn chance_after(&mut self, board: &M::Board, played: Move, quiet: u32, depth: u32) -> Option<f32> {
        ((self.probes_left > 0 || !self.is_deepening) && (self.in_time)()).then_some(())?;
        let (board, quiet, entry) = self.play(board, played, quiet)?;
        if -entry.value() < self.value || quiet >= self.quiet_limit {
            return Some(0.0);
        }
        let (mut replies, mut weights, mut errors) = (MoveList::new(), f32::MIN_POSITIVE, 0.0);
        self.mechanics.moves(&board, &mut replies);
        for &reply in &replies {
            let (next, quiet, entry) = self.play(&board, reply, quiet)?;
            let is_mistake = entry.value() > self.value && quiet.saturating_add(entry.distance()) <= self.quiet_limit;
            let (weight, chance) = match is_mistake {
                true => (self.temptation(&next, entry, -M::men(&board).lead()), 1.0),
                false => (1.0, self.best_chance(&next, entry, quiet, depth)?),
            };
            (weights, errors) = (weights + weight, errors + weight * chance);
        }
        Some(errors / weights)
    }

    fn best_chance(&mut self, board: &M::Board, entry: Entry, quiet: u32, depth: u32) -> Option<f32> {
        let mut moves = MoveList::new();
        self.mechanics.moves(board, &mut moves);
        let must_capture =
            self.mechanics.captures_are_compulsory() && moves.first().is_some_and(|first| !first.is_quiet());
        if depth == 0 && !must_capture && !moves.is_empty() {
            return Some(self.prospect(M::men(board), entry, quiet));
        }
        let depth = depth - u32::from(!must_capture && depth > 0);
        moves.iter().try_fold(0.0, |best: f32, &played| Some(best.max(self.chance_after(board, played, quiet, depth)?)))
    }

    /// A guess at the chance of a later mistake. It grows steeply with the men left, and with the plies left and the
    /// length of a loss.
    fn prospect(&self, men: Men, entry: Entry, quiet: u32) -> f32 {
        let (men, plies_left) = (men.all().len() as f32, self.quiet_limit.saturating_sub(quiet).min(40) as f32);
        let crowding = men / 10.0;
        let square = crowding * crowding;
        (square * square * crowding * plies_left / 160.0 + entry.distance() as f32 / 400.0).min(0.9)
    }

    /// How likely the opponent is to play a mistake that leads to `board`, as against a safe move, when the engine was
    /// `lead` men ahead.
    fn temptation(&self, board: &M::Board, entry: Entry, lead: i32) -> f32 {
        let search = MaterialSearch { mechanics: self.mechanics, optional_captures: OptionalCaptures::LikeSteps };
        let shows_gain = |&plies: &u32| search.lead(board, plies, lead, lead + 1) > lead;
        let plies = match entry.distance() {
            // Throwing a win away costs nothing that can be counted.
            0 => PLAINLY_DEEP,
            plies if plies >= PLAINLY_DEEP || !self.mechanics.captures_are_compulsory() => plies,
            _ => [1, 3].into_iter().find(shows_gain).unwrap_or(PLAINLY_DEEP),
        };
        let depth = plies as f32 / HORIZON;
        let cube = depth * depth * depth;
        cube / (1.0 + cube)
    }
}
