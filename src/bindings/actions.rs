//! A board as a learner sees it: numbered actions, planes and symmetries.

use super::Board;
use super::learning::{View, observe};
use crate::game::{Action, Game, Position, Side, Turn, mix};

impl Board {
    /// The number of points.
    pub fn points(&self) -> usize {
        usize::from(self.game().position().rules().variant().size()).pow(2)
    }

    /// The number of actions, legal or not.
    pub fn actions(&self) -> usize {
        self.plain_view().actions()
    }

    /// Visits each legal action at least once. There are none once the game is over.
    pub fn for_each_action(&self, mut visit: impl FnMut(usize)) {
        if let Some(turn) = self.live_turn() {
            let view = self.plain_view();
            turn.for_each_action(|action| visit(view.action(action)));
        }
    }

    /// The legal actions, sorted.
    pub fn legal_actions(&self) -> Vec<usize> {
        let mut legal = Vec::with_capacity(64);
        self.for_each_action(|number| legal.push(number));
        legal.sort_unstable();
        legal.dedup();
        legal
    }

    /// The actions of the move that has been begun.
    pub fn entered_actions(&self) -> Vec<usize> {
        let view = self.plain_view();
        self.begun.iter().flat_map(|turn| entered(turn)).map(|action| view.action(action)).collect()
    }

    /// Takes an action. Once the move is whole, it is played and its name is given.
    pub fn push_action(&mut self, wanted: usize) -> Result<Option<&str>, &'static str> {
        const ILLEGAL: &str = "the action is not legal";
        let (mut turn, action) = self.live_turn().zip(self.plain_view().action_numbered(wanted)).ok_or(ILLEGAL)?;
        match turn.enter(action).or(Err(ILLEGAL))? {
            Some(whole) => Ok(Some(self.play(whole))),
            None => {
                self.begun = Some(Box::new(turn));
                Ok(None)
            }
        }
    }

    /// Drops the move that has been begun.
    pub fn cancel_turn(&mut self) {
        self.begun = None;
    }

    /// The actions that finish the turn as this move.
    pub fn actions_of(&self, text: &str) -> Result<Vec<usize>, String> {
        let wanted = self.game().position().read_move(text).map_err(|error| error.to_string())?;
        let actions =
            self.turn().actions_to(wanted).ok_or("illegal move: it does not go on from the actions so far")?;
        let view = self.plain_view();
        Ok(actions.into_iter().map(|action| view.action(action)).collect())
    }

    /// Writes the planes that a side sees into `cells`, which must hold zeros. The default is the side to move.
    pub fn observe(&self, observer: Option<Side>, cells: &mut [f32]) {
        let observer = observer.unwrap_or(self.game().position().turn());
        observe(&self.turn(), self.game().repetitions(), observer, &self.plain_view(), cells);
    }

    /// Of the men, the side to move, the marks and the move that has been begun.
    pub fn hash(&self) -> u64 {
        let key = self.game().position().key();
        self.entered_actions().into_iter().fold(key, |key, action| mix(key ^ (action as u64 + 1)))
    }

    /// The whole game as `view` shows it, if that is a game under the same rules.
    pub fn image(&self, view: &View) -> Option<Self> {
        let start = self.game().start();
        let fen = view.suits(start.rules()).then(|| view.fen(start))?;
        let mut image = Self::from(Game::from_position(Position::from_fen(*start.rules(), &fen).ok()?));
        self.moves().into_iter().try_for_each(|name| image.push(&view.rename(name)).ok().map(drop))?;
        for action in self.begun.iter().flat_map(|turn| entered(turn)) {
            image.push_action(view.action(action)).ok()?;
        }
        Some(image)
    }

    fn turn(&self) -> Turn {
        self.begun.as_deref().map_or_else(|| Turn::new(self.game().position()), Turn::clone)
    }

    fn plain_view(&self) -> View {
        View::from_side(self.game().position().rules(), Side::White)
    }

    /// `None` once the game is over.
    fn live_turn(&self) -> Option<Turn> {
        Some(self.turn())
            .filter(|turn| turn.position().outcome_given(turn.has_move(), self.game().repetitions()).is_none())
    }
}

fn entered(turn: &Turn) -> impl Iterator<Item = Action> {
    let hops = turn.path().windows(2).map(|hop| Action::Hop(hop[0], hop[1]));
    turn.huffed().map(Action::Huff).into_iter().chain(hops)
}
