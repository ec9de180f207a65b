//! Finds the best move. It reads no text and prints none: a [`Request`] goes in, and [`Report`]s come out.

mod clock;
mod eval_cache;
mod forward_pruning;
mod history;
mod iterative_deepening;
mod lazy_smp;
mod limits;
mod margins;
mod move_picker;
mod node;
mod parameters;
mod path;
mod press;
mod pvs;
mod quiescence;
mod report;
mod request;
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

use self::clock::Clock;
pub(crate) use self::clock::{Stopwatch, Timer};
use self::lazy_smp::ParallelSearch;
pub use self::limits::Limits;
pub(crate) use self::parameters::TUNING_OPTIONS;
pub use self::report::{Report, Verdict};
pub(crate) use self::request::{FULL_CONTEMPT, Request, Settings};
use self::root_candidates::candidates;
pub(crate) use self::signals::Signals;
pub(crate) use self::skill::FULL_SKILL;
pub use self::threads::STACK_BYTES;
pub(crate) use self::threads::{HelperPool, TaskThread};
use self::transposition_table::TranspositionTable;
pub(crate) use self::value::TABLE_WIN;
use self::worker::ThreadData;
use crate::game::{Game, Rules, with_mechanics};
use crate::tables::Value;

/// All that is learned in one search and kept for the next.
pub(crate) struct Searcher {
    /// Each thread holds a read lock while it searches; the table itself needs none.
    hash: Arc<RwLock<TranspositionTable>>,
    thread_data: Vec<ThreadData>,
    /// The rules, and whether the skill was full, so that a level never plays from what full strength has found.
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
        let search = ParallelSearch::new(request, candidates, &self.hash, signals);
        with_mechanics!(rules, |mechanics| search.search(mechanics, helpers, &mut self.thread_data, timer, report))
    }

    fn idle_hash(&self) -> RwLockWriteGuard<'_, TranspositionTable> {
        self.hash.write().unwrap_or_else(PoisonError::into_inner)
    }
}

fn verdict_without_moves(game: &Game) -> Verdict {
    let result = Value::of_ended(game).map_or(0, Value::sign);
    Verdict::without_search(Vec::new(), value::score(value::ended(result, 0)), 0)
}
