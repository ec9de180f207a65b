//! Finds the best move. It reads no text and prints none: a [`Request`] goes in, and [`Report`]s come out.

mod clock;
mod eval_cache;
mod forward_pruning;
mod history;
mod iterative_deepening;
mod lazy_smp;
mod limits;
mod margins;
mod move_loop;
mod move_picker;
mod node;
mod parameters;
mod path;
mod press;
mod quiescence;
mod report;
mod root;
mod root_candidates;
mod searchable;
mod signals;
mod skill;
mod threads;
mod transposition_table;
mod value;
mod variety;
mod voting;
mod worker;

use std::sync::{Arc, PoisonError, RwLock, RwLockWriteGuard};
use std::time::Duration;

use self::clock::Clock;
pub(crate) use self::clock::{Stopwatch, Timer};
use self::lazy_smp::Team;
pub use self::limits::Limits;
pub(crate) use self::parameters::TUNING_OPTIONS;
pub(crate) use self::press::FULL_CONTEMPT;
pub use self::report::{Report, Verdict};
use self::root_candidates::candidates;
pub(crate) use self::signals::Signals;
pub(crate) use self::skill::{FULL_SKILL, Skill};
pub use self::threads::STACK_BYTES;
pub(crate) use self::threads::{HelperPool, TaskThread};
use self::transposition_table::TranspositionTable;
use self::worker::ThreadData;
use crate::book;
use crate::eval::network::Network;
use crate::eval::{network_for, network_for_levels};
use crate::game::{Game, Move, Rules, with_mechanics};
use crate::tables::{Tables, Value};

#[derive(Clone)]
pub(crate) struct Settings {
    /// The threads that search beside the caller's.
    pub helpers: HelperPool,
    /// How many lines are reported.
    pub lines: usize,
    /// Time lost between the engine and the clock on each move.
    pub overhead: Duration,
    pub skill: Skill,
    /// How hard to play for a mistake, up to [`FULL_CONTEMPT`].
    pub contempt: u32,
    /// How far below the best a move may be and still be played, in hundredths of a man.
    pub variety: u32,
    /// Whether the client wants the plain value of a position, whatever the limits.
    pub is_analysing: bool,
    /// Whether the built-in books and tables are used.
    pub has_built_in_knowledge: bool,
    /// Takes the place of the built-in evaluation on its own board.
    pub network: Option<Arc<Network>>,
    /// For the rules of the game searched.
    pub tables: Option<Arc<Tables>>,
}

impl Settings {
    /// A weakened engine has no use for perfect knowledge.
    fn tables(&self) -> Option<&Tables> {
        self.tables.as_deref().filter(|_| self.skill.is_full())
    }

    fn book_move(&self, game: &Game, moves: &[Move]) -> Option<Move> {
        book::winning_move(game, moves).filter(|_| self.has_built_in_knowledge && self.skill.is_full())
    }

    /// The network that searches under these rules. A built-in one is unpacked by the first call.
    pub fn network_for(&self, rules: &Rules) -> &Network {
        let choose = if self.skill.is_full() { network_for } else { network_for_levels };
        choose(rules, self.network.as_deref())
    }
}

impl Default for Settings {
    fn default() -> Self {
        let skill = Skill { level: FULL_SKILL, seed: 0, is_beginner: false };
        Self {
            helpers: HelperPool::default(),
            lines: 1,
            overhead: Duration::from_millis(20),
            skill,
            contempt: 0,
            variety: 0,
            is_analysing: false,
            has_built_in_knowledge: false,
            network: None,
            tables: None,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Request {
    pub game: Game,
    pub limits: Limits,
    /// The moves to choose from; all if none of these is legal.
    pub only: Vec<Move>,
    pub settings: Settings,
}

impl Request {
    /// Whether it is for a move at full strength. Analysis is left objective.
    fn plays_in_earnest(&self) -> bool {
        let (limits, settings) = (&self.limits, &self.settings);
        let is_open_ended = limits.infinite || limits.win_within.is_some() || *limits == Limits::default();
        !is_open_ended && !settings.is_analysing && settings.lines == 1 && settings.skill.is_full()
    }
}

/// All that is learned in one search and kept for the next.
pub(crate) struct Searcher {
    /// Each thread holds a read lock while it searches; the table itself needs none.
    hash: Arc<RwLock<TranspositionTable>>,
    thread_data: Vec<ThreadData>,
    /// The rules, and whether the skill was full, which decides the network.
    learned_under: Option<(Rules, bool)>,
}

impl Searcher {
    /// `None` if the memory cannot be had.
    pub fn new(hash_megabytes: u32) -> Option<Self> {
        let hash = Arc::new(RwLock::new(TranspositionTable::new(hash_megabytes)?));
        Some(Self { hash, thread_data: Vec::new(), learned_under: None })
    }

    /// Does the slow first use of the hash table's memory now, and not on some search's clock.
    pub fn warm_up(&mut self) {
        self.idle_hash().warm_up();
    }

    pub fn forget(&mut self) {
        self.idle_hash().clear();
        self.thread_data.clear();
    }

    /// Searches on the caller's thread until a limit is reached, it is stopped, or it can go no deeper.
    pub fn search(
        &mut self,
        request: &Request,
        signals: &Arc<Signals>,
        timer: &dyn Timer,
        report: &mut dyn FnMut(Report),
    ) -> Verdict {
        let (rules, helpers) = (request.game.position().rules(), &request.settings.helpers);
        let conditions = (*rules, request.settings.skill.is_full());
        if self.learned_under.replace(conditions) != Some(conditions) {
            self.forget();
        }
        self.idle_hash().begin_search();
        self.thread_data.resize_with(1 + helpers.len(), ThreadData::new);
        let clock = Clock::new(request, signals, timer);
        let candidates = candidates(request, &clock);
        if candidates.is_empty() {
            return verdict_without_moves(&request.game);
        }
        let team = Team::new(request, candidates, &self.hash, signals);
        with_mechanics!(rules, |mechanics| team.search(mechanics, helpers, &mut self.thread_data, timer, report))
    }

    fn idle_hash(&self) -> RwLockWriteGuard<'_, TranspositionTable> {
        self.hash.write().unwrap_or_else(PoisonError::into_inner)
    }
}

fn verdict_without_moves(game: &Game) -> Verdict {
    let result = Value::of_ended(game).map_or(0, Value::sign);
    let best = Report {
        depth: 0,
        selective_depth: 0,
        rank: 1,
        score: value::score(value::ended(result, 0)),
        line: Vec::new(),
        nodes: 0,
        time: Duration::ZERO,
        hash_permille: 0,
        table_hits: 0,
    };
    Verdict { best, others: Vec::new() }
}
