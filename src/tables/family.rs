//! The rules that tables depend on. Rules that differ in nothing else share their tables.

use std::path::{Path, PathBuf};

use super::{Material, TableError, Value};
use crate::game::alquerque::Alquerque;
use crate::game::surakarta::{Surakarta, SurakartaBoard};
use crate::game::{Blocked, BoardKind, Mechanics, Men, MoveList, NoReturn, Rules, Stalled, Steps};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Family {
    pub board: BoardKind,
    pub longest_capture: bool,
    pub blocked: Blocked,
    stalled: Stalled,
}

impl Family {
    /// Refuses the rules under which a position is more than its men, the board has a forward direction, or walls end the game.
    pub fn of(rules: &Rules) -> Result<Self, TableError> {
        let unsolved = [
            (rules.steps != Steps::Any, format!("Steps={}", rules.steps)),
            (rules.no_return != NoReturn::No, format!("NoReturn={}", rules.no_return)),
            (!rules.backward_captures, "BackwardCaptures=false".to_owned()),
            (rules.huffing, "Huffing=true".to_owned()),
            (rules.walled_in, "WalledIn=true".to_owned()),
        ];
        let names: Vec<String> = unsolved.into_iter().filter_map(|(in_force, name)| in_force.then_some(name)).collect();
        if !names.is_empty() {
            return Err(TableError::Unsolvable { game: rules.variant, rules: names.join(", ") });
        }
        let board = rules.variant.board();
        Ok(Self { board, longest_capture: rules.longest_capture, blocked: rules.blocked, stalled: rules.stalled })
    }

    /// The name of the folder, which every file in it repeats.
    pub fn name(&self) -> String {
        let game = match self.board {
            BoardKind::Alquerque if self.longest_capture => "alquerque-longest",
            BoardKind::Alquerque => "alquerque-free",
            BoardKind::Surakarta => "surakarta",
        };
        format!("{game}-blocked-{}-stalled-{}", self.blocked, self.stalled)
    }

    pub fn folder(&self, directory: &Path) -> PathBuf {
        directory.join(self.name())
    }

    pub fn file(&self, directory: &Path, material: Material) -> PathBuf {
        self.folder(directory).join(format!("{material}.qtb"))
    }

    /// The mover's result if nobody ever captures again.
    #[inline(always)]
    pub fn endless(&self, material: Material) -> Value {
        Value::from_sign(self.stalled.value(material.balance()))
    }

    /// Whether the quiet limit and repetition can only ever turn a result into a draw.
    #[inline(always)]
    pub fn stalls_are_draws(&self) -> bool {
        self.stalled == Stalled::Draw
    }

    /// The legal moves, from the generator that the engine plays with.
    pub fn moves(&self, men: Men) -> MoveList {
        let mut list = MoveList::new();
        match self.board {
            BoardKind::Alquerque => Alquerque { longest_capture: self.longest_capture }.moves(&men, &mut list),
            BoardKind::Surakarta => Surakarta.moves(&SurakartaBoard::new(men), &mut list),
        }
        list
    }
}
