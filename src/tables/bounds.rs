//! Values in a real game, where the quiet limit or a third repetition may come before a forced result does.
//!
//! Nearly always the tables show that neither can. Otherwise they bound the value, and a search settles it.

use std::collections::HashMap;

use super::{Entry, Material, Situation, Tables, Value};
use crate::game::{Game, Men, Move, Side};

/// The most positions that are searched for one question, which takes some tenths of a second. A caller
/// with a smaller limit says so through `may_go_on`, which is asked before each.
const MAX_NODES: u32 = 50_000;

/// A position that the game may come to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Node {
    pub situation: Situation,
    pub turn: Side,
    /// The plies until the game stalls, unless one of them captures.
    pub plies_left: u32,
}

/// What the tables alone say of a node.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub entry: Entry,
    pub lower: Value,
    pub upper: Value,
    /// The value if nothing but the counter gets in the way.
    pub likely: Value,
}

impl Bounds {
    pub fn exact(self) -> Option<Value> {
        (self.lower == self.upper).then_some(self.lower)
    }
}

/// Searches between the bounds that the tables give, with the counter and the history of one game.
pub(super) struct ExactSearch<'a> {
    tables: &'a Tables,
    /// The positions that have stood twice, so that the next time ends the game.
    stood_twice: Vec<(Situation, Side, Entry)>,
    cache: HashMap<(Node, Value), bool>,
    nodes: u32,
    may_go_on: &'a dyn Fn() -> bool,
}

impl<'a> ExactSearch<'a> {
    /// A search from `game`, and its root. A game that has stalled is taken to go on with a fresh counter.
    pub fn of(tables: &'a Tables, game: &Game, may_go_on: &'a dyn Fn() -> bool) -> Option<(Self, Node)> {
        let position = game.position();
        let situation = Situation::of(position)?;
        tables.entry(situation)?;
        let mut times: HashMap<(Situation, Side), u32> = HashMap::new();
        let mut stood_twice = Vec::new();
        for stood in game.since_last_capture().iter().chain([position]) {
            if let Some(situation) = Situation::of(stood)
                && *times.entry((situation, stood.turn())).and_modify(|times| *times += 1).or_insert(1) == 2
            {
                stood_twice.push((situation, stood.turn(), tables.entry(situation)?));
            }
        }
        let limit = tables.rules.quiet_limit;
        let plies_left = Some(limit.saturating_sub(position.quiet_plies())).filter(|&left| left > 0).unwrap_or(limit);
        let root = Node { situation, turn: position.turn(), plies_left };
        Some((Self { tables, stood_twice, cache: HashMap::new(), nodes: 0, may_go_on }, root))
    }

    pub fn after(&self, node: Node, played: Move) -> Node {
        let plies_left =
            if played.is_quiet() { node.plies_left.saturating_sub(1) } else { self.tables.rules.quiet_limit };
        Node { situation: self.tables.family.after(node.situation, played), turn: !node.turn, plies_left }
    }

    /// Whether the move that has just reached `node` stalls the game.
    pub fn has_stalled(&self, node: Node) -> bool {
        node.plies_left == 0
            || self.stood_twice.iter().any(|&(stood, turn, _)| (stood, turn) == (node.situation, node.turn))
    }

    /// The bounds of a node that a move has just reached.
    pub fn bounds(&self, node: Node) -> Option<Bounds> {
        let (entry, material) = (self.tables.entry(node.situation)?, Material::of(node.situation.men));
        if !self.has_stalled(node) {
            return Some(self.bounds_in_play(node, entry));
        }
        let is_blocked = self.tables.family.moves(node.situation).is_empty();
        let value = if is_blocked { entry.value() } else { self.tables.family.endless(material) };
        Some(Bounds { entry, lower: value, upper: value, likely: value })
    }

    /// The bounds of a node where the game has not stalled.
    pub fn bounds_in_play(&self, node: Node, entry: Entry) -> Bounds {
        let (family, material) = (&self.tables.family, Material::of(node.situation.men));
        let (endless, value, is_clear) =
            (family.endless(material), entry.value(), self.tables.subtables_fit_limit(material));
        let is_too_slow = entry.distance() > node.plies_left;
        let likely = if is_too_slow { endless } else { value };
        let (one, other) = if value != endless && entry.distance() == 0 || material.mover == 0 {
            (value, value)
        } else if !is_clear && !family.stalls_are_draws() {
            (Value::Loss, Value::Win)
        } else if is_too_slow {
            // A side that cannot win in time may still force a draw in time.
            (endless, if value == Value::Draw { endless } else { Value::Draw })
        } else if is_clear && !self.may_repeat(node, entry) {
            (value, value)
        } else {
            (endless, value)
        };
        Bounds { entry, lower: one.min(other), upper: one.max(other), likely }
    }

    /// Whether the way to a forced result, on which distances fall, might pass a position that has stood twice.
    pub fn may_repeat(&self, node: Node, entry: Entry) -> bool {
        let gain = |men: Men, entry: Entry| entry.value().cmp(&self.tables.family.endless(Material::of(men)));
        self.stood_twice.iter().any(|&(Situation { men, .. }, turn, stood)| {
            let same_side_gains = if turn == node.turn { gain(men, stood) } else { gain(men, stood).reverse() };
            men.all().len() == node.situation.men.all().len()
                && stood.distance() < entry.distance()
                && same_side_gains == gain(node.situation.men, entry)
        })
    }

    /// The mover's value, or `None` if the search for it has to give up.
    pub fn value(&mut self, node: Node) -> Option<Value> {
        let mut value = Value::Loss;
        while let Some(better) = value.above()
            && self.mover_gets(node, better)?
        {
            value = better;
        }
        Some(value)
    }

    /// Whether the side that has just moved to `node` gets at least `wanted`.
    pub fn move_gets(&mut self, node: Node, wanted: Value) -> Option<bool> {
        (-wanted).above().map_or(Some(true), |too_much| self.mover_gets(node, too_much).map(|mover_gets| !mover_gets))
    }

    /// Whether the mover gets at least `wanted`.
    fn mover_gets(&mut self, node: Node, wanted: Value) -> Option<bool> {
        if let Some(&answer) = self.cache.get(&(node, wanted)) {
            return Some(answer);
        }
        let bounds = self.bounds(node)?;
        if bounds.lower >= wanted || bounds.upper < wanted {
            return Some(bounds.lower >= wanted);
        }
        self.nodes += 1;
        // With no bounds at all, a search would only run down the counter in every possible way.
        let is_unbounded = node.plies_left > 4
            && (bounds.lower, bounds.upper) == (Value::Loss, Value::Win)
            && !self.tables.subtables_fit_limit(Material::of(node.situation.men));
        if is_unbounded || self.nodes > MAX_NODES || !(self.may_go_on)() {
            return None;
        }
        let mut children = Vec::new();
        for &played in &self.tables.family.moves(node.situation) {
            let next = self.after(node, played);
            let entry = self.tables.entry(next.situation)?;
            let plies = if played.is_quiet() { entry.distance() as i32 } else { -1 };
            children.push((entry.value(), if entry.value() == Value::Win { -plies } else { plies }, next));
        }
        children.sort_by_key(|&(value, plies, _)| (value, plies));
        let mut answer = children.is_empty() && bounds.entry.value() >= wanted;
        for (_, _, next) in children {
            answer = answer || self.move_gets(next, wanted)?;
        }
        self.cache.insert((node, wanted), answer);
        Some(answer)
    }
}
