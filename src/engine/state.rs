//! An engine's options and what it has learned. It makes jobs, and leaves it to others to run them.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard};

use super::books::{BookFile, Books};
use super::eval_file::EvalFile;
use super::job::{Job, Work, lock};
use crate::eval::evaluate;
use crate::game::{Game, Move, Position, Rules};
use crate::search::{FULL_CONTEMPT, Limits, Request, Searcher, Settings, Signals};
use crate::system::Memory;
use crate::tables::{TableFolder, Value, built_in_worth_opening};

const DEFAULT_HASH_MEGABYTES: u32 = 16;

pub(crate) struct EngineState {
    pub(super) settings: Settings,
    pub(super) hash_megabytes: u32,
    pub(super) eval_file: EvalFile,
    pub(super) book_file: BookFile,
    pub(super) table_folder: TableFolder,
    /// Whether the client wants a move to ponder on.
    pub ponders: bool,
    /// Whether the client wants each score as chances too.
    pub shows_chances: bool,
    searcher: Arc<Mutex<Searcher>>,
    /// Those of the latest job.
    latest: Arc<Signals>,
}

impl EngineState {
    /// Fails only if there is no memory for the hash table.
    pub fn new() -> io::Result<Self> {
        Ok(Self {
            settings: Settings { contempt: FULL_CONTEMPT, has_built_in_knowledge: true, ..Settings::default() },
            hash_megabytes: DEFAULT_HASH_MEGABYTES,
            eval_file: EvalFile::default(),
            book_file: BookFile::default(),
            table_folder: TableFolder::default(),
            ponders: false,
            shows_chances: false,
            searcher: Arc::new(Mutex::new(Searcher::new(DEFAULT_HASH_MEGABYTES).ok_or(io::ErrorKind::OutOfMemory)?)),
            latest: Arc::default(),
        })
    }

    /// Stops any search and forgets everything learned.
    pub fn new_game(&mut self) {
        self.idle_searcher().forget();
    }

    /// Stops any search and makes a new one, which chooses among `only` unless that is empty.
    pub fn search_job(&mut self, game: &Game, limits: Limits, only: Vec<Move>) -> Job {
        let settings = self.settings_for(game.position());
        let request = Request { game: game.recent_part(), limits, only, settings };
        let books = self.books(game.position().rules());
        self.next_job(Work::Search(Box::new(request), books, Arc::clone(&self.searcher)))
    }

    pub fn perft_job(&mut self, position: Position, depth: u32) -> Job {
        self.next_job(Work::Perft(position, depth))
    }

    /// The slow first use of the hash table's memory, as a task for another thread.
    pub(super) fn warming_up(&self) -> impl FnOnce() + Send + use<> {
        let searcher = Arc::clone(&self.searcher);
        move || lock(&searcher).warm_up()
    }

    /// Stops any search and waits until the next can start at full speed.
    pub fn get_ready(&mut self, rules: &Rules) {
        self.settings_for(&Position::start(*rules)).network_for(rules);
        // Asking for a move unpacks the book.
        self.book_moves(&Game::new(*rules));
        self.idle_searcher().warm_up();
    }

    /// Something that went wrong without failing a command, once.
    pub fn take_warning(&mut self) -> Option<String> {
        self.eval_file
            .take_warning()
            .or_else(|| self.book_file.take_warning())
            .or_else(|| self.table_folder.take_warning())
    }

    /// What the tables say for the side to move, whatever the history and the quiet counter.
    pub fn table_value(&mut self, position: &Position) -> Option<Value> {
        self.table_folder.value(position, self.uses_built_in_tables(position))
    }

    /// The moves that the books in use would choose among, best first.
    pub fn book_moves(&mut self, game: &Game) -> Vec<Move> {
        self.books(game.position().rules()).moves(game)
    }

    /// The evaluation with no search, in hundredths of a man.
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        evaluate(position, self.eval_file.open(position.rules().variant()).as_deref())
    }

    /// The settings with the network and the tables that serve this position.
    fn settings_for(&mut self, position: &Position) -> Settings {
        let rules = position.rules();
        let network = self.eval_file.open(rules.variant());
        let tables =
            self.table_folder.open(rules, self.uses_built_in_tables(position) && self.settings.skill.is_full());
        Settings { network, tables, ..self.settings.clone() }
    }

    fn uses_built_in_tables(&self, position: &Position) -> bool {
        self.settings.has_built_in_knowledge && built_in_worth_opening(position)
    }

    fn books(&mut self, rules: &Rules) -> Books {
        Books::new(self.book_file.open(rules), &self.settings)
    }

    fn next_job(&mut self, work: Work) -> Job {
        std::mem::take(&mut self.latest).stop();
        Job { signals: Arc::clone(&self.latest), work }
    }

    fn idle_searcher(&self) -> MutexGuard<'_, Searcher> {
        self.latest.stop();
        lock(&self.searcher)
    }

    pub(super) fn resize_hash(&mut self, megabytes: u32) -> Result<(), String> {
        if megabytes == self.hash_megabytes {
            return Ok(());
        }
        if let Some(machine) = Memory::now().map(|memory| memory.total >> 20).filter(|&all| all < megabytes.into()) {
            return Err(format!("the machine has only {machine} MB of memory for this process"));
        }
        let fresh = Searcher::new(megabytes).ok_or("that much memory cannot be allocated")?;
        let mut searcher = self.idle_searcher();
        // The old table goes before the new one takes up memory.
        *searcher = fresh;
        searcher.warm_up();
        drop(searcher);
        self.hash_megabytes = megabytes;
        Ok(())
    }
}
