//! The rules that tables depend on. Rules that differ in nothing else share their tables.

use std::path::{Path, PathBuf};

use super::index::Indexing;
use super::situation::Step;
use super::{Material, Situation, TableError, Value};
use crate::game::alquerque::{Alquerque, MarkedAlquerque};
use crate::game::surakarta::{Surakarta, SurakartaBoard};
use crate::game::{Blocked, BoardKind, Layout, Mechanics, Move, MoveList, NoReturn, Rules, Stalled, Steps, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Family {
    pub indexing: Indexing,
    pub longest_capture: bool,
    /// Whether a step bars the step back for one turn.
    pub has_bars: bool,
    /// Only with huffing.
    pub walled_in: bool,
    pub blocked: Blocked,
    stalled: Stalled,
}

impl Family {
    /// Refuses the rules under which a position is more than a [`Situation`] or the board has a forward direction, and
    /// those that no builder knows.
    pub fn of(rules: &Rules) -> Result<Self, TableError> {
        let has_bars = rules.no_return == NoReturn::NextTurn;
        let (counts, jumps) = (rules.stalled == Stalled::Count, rules.variant.has_jumps());
        let unsolved = [
            (rules.steps != Steps::Any, format!("Steps={}", rules.steps)),
            (rules.no_return == NoReturn::Sideways, "NoReturn=sideways".to_owned()),
            (has_bars && counts, "NoReturn=next-turn and Stalled=count together".to_owned()),
            (!rules.backward_captures, "BackwardCaptures=false".to_owned()),
            (rules.huffing && counts, "Huffing=true and Stalled=count together".to_owned()),
            (rules.walled_in && has_bars, "NoReturn=next-turn and WalledIn=true together".to_owned()),
            (rules.walled_in && !rules.huffing, format!("WalledIn=true{}", if jumps { " and no huffing" } else { "" })),
        ];
        let names: Vec<String> = unsolved.into_iter().filter_map(|(in_force, name)| in_force.then_some(name)).collect();
        if !names.is_empty() {
            return Err(TableError::Unsolvable { game: rules.variant, rules: names.join(", ") });
        }
        let indexing = match rules.variant.board() {
            BoardKind::Alquerque if rules.huffing => Indexing::WholeAlquerque,
            BoardKind::Alquerque => Indexing::QuietAlquerque,
            BoardKind::Surakarta => Indexing::Surakarta,
        };
        Ok(Self {
            indexing,
            walled_in: rules.walled_in,
            longest_capture: rules.longest_capture,
            has_bars,
            blocked: rules.blocked,
            stalled: rules.stalled,
        })
    }

    /// The name of the folder, which every file in it repeats.
    pub fn name(&self) -> String {
        let Layout { name, has_jumps, .. } = self.indexing.layout();
        let chains = match (has_jumps, self.longest_capture) {
            (true, true) => "-longest",
            (true, false) => "-free",
            (false, _) => "",
        };
        let bars = if self.has_bars { "-no-return" } else { "" };
        let huffing = if self.has_huffing() { "-huffing" } else { "" };
        let walls = if self.walled_in { "-walled-in" } else { "" };
        format!("{name}{chains}{bars}{huffing}{walls}-blocked-{}-stalled-{}", self.blocked, self.stalled)
    }

    pub fn folder(&self, directory: &Path) -> PathBuf {
        directory.join(self.name())
    }

    pub fn file(&self, directory: &Path, material: Material) -> PathBuf {
        self.folder(directory).join(format!("{material}.qtb"))
    }

    #[inline(always)]
    pub fn has_huffing(&self) -> bool {
        self.indexing == Indexing::WholeAlquerque
    }

    /// The generator for a family with huffing. Its rules treat both colours alike.
    #[inline(always)]
    pub fn with_huffing(&self) -> MarkedAlquerque {
        MarkedAlquerque::new(&Rules {
            longest_capture: self.longest_capture,
            huffing: true,
            no_return: if self.has_bars { NoReturn::NextTurn } else { NoReturn::No },
            ..Rules::new(Variant::Alquerque)
        })
    }

    /// The mover's result if nobody ever captures again.
    #[inline(always)]
    pub fn endless(&self, material: Material) -> Value {
        Value::from_sign(self.stalled.value(material.balance()))
    }

    /// The result for a mover that has no move.
    #[inline(always)]
    pub fn blocked(&self, material: Material) -> Value {
        Value::from_sign(self.blocked.value(material.balance()))
    }

    /// Whether the quiet limit and repetition can only ever turn a result into a draw.
    #[inline(always)]
    pub fn stalls_are_draws(&self) -> bool {
        self.stalled == Stalled::Draw
    }

    /// The legal moves, from the generator that the engine plays with.
    pub fn moves(&self, situation @ Situation { men, own_bar, .. }: Situation) -> MoveList {
        let mut list = MoveList::new();
        match self.indexing {
            Indexing::WholeAlquerque => self.with_huffing().moves(&situation.placement(), &mut list),
            Indexing::QuietAlquerque => Alquerque { longest_capture: self.longest_capture }.moves(&men, &mut list),
            Indexing::Surakarta => Surakarta.moves(&SurakartaBoard::new(men), &mut list),
        }
        if own_bar != Step::NONE {
            list.retain(|played| !played.is_quiet() || Step::of(*played) != own_bar);
        }
        list
    }

    #[inline(always)]
    pub fn after(&self, situation: Situation, played: Move) -> Situation {
        if !self.has_huffing() {
            return situation.after(played, self.has_bars);
        }
        let next = self.with_huffing().play(&situation.placement(), played);
        // No move leaves a side with two bars.
        Situation::new(next.men, &next.marks).unwrap_or(next.men.into())
    }
}
