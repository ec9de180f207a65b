//! The engine: its options and its search thread. Typed requests go in and typed reports come out.

mod job;
mod options;
mod table_folder;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;
use std::{fmt, io, thread};

use crossbeam_channel::Sender;

pub(crate) use self::job::Event;
pub use self::job::{Search, SearchError};
use self::options::DEFAULT_HASH_MEGABYTES;
pub(crate) use self::options::ENGINE_OPTIONS;
use self::table_folder::TableFolder;
use crate::eval::evaluate;
use crate::eval::network::Network;
use crate::game::option::Declaration;
use crate::game::{Game, Limits, Move, OptionError, Position, Rules, perft};
use crate::search::{Request, STACK_BYTES, Searcher, Settings, Signals, Verdict};
use crate::system::Memory;
use crate::tables::Value;

type Job = Box<dyn FnOnce() + Send>;

/// Searches any game under the rules that the game carries, one search at a time.
///
/// ```
/// use qirkat::{Engine, Game, Limits, Position, Rules, Score, Variant};
///
/// let position = Position::from_fen(Rules::new(Variant::Alquerque), "5/3b1/5/1b3/w4 w")?;
/// let mut engine = Engine::new()?;
/// engine.set_option("Hash", "8")?;
/// let verdict = engine.search(&Game::from_position(position), Limits::default().depth(6))?;
/// assert_eq!(verdict.best_move().map(|best| position.write_move(best)).as_deref(), Some("a1c3e5"));
/// assert_eq!(verdict.best().score, Score::WinIn(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    settings: Settings,
    hash_megabytes: u32,
    eval_file: String,
    table_folder: TableFolder,
    /// Whether the client wants a move to ponder on.
    pub(crate) ponders: bool,
    /// Whether the client wants each score as chances too.
    pub(crate) shows_chances: bool,
    searcher: Arc<Mutex<Searcher>>,
    jobs: Sender<Job>,
    latest: Arc<Signals>,
}

impl Engine {
    /// Starts an engine with the default options. Fails only if the system refuses it memory or a thread.
    pub fn new() -> io::Result<Self> {
        let searcher = Arc::new(Mutex::new(Searcher::new(DEFAULT_HASH_MEGABYTES).ok_or(io::ErrorKind::OutOfMemory)?));
        let (jobs, queue) = crossbeam_channel::unbounded::<Job>();
        let builder = thread::Builder::new().name("search".to_owned()).stack_size(STACK_BYTES);
        let cold = Arc::clone(&searcher);
        builder.spawn(move || {
            lock(&cold).warm_up();
            drop(cold);
            queue.into_iter().for_each(|job| job());
        })?;
        Ok(Self {
            settings: Settings::default(),
            hash_megabytes: DEFAULT_HASH_MEGABYTES,
            eval_file: String::new(),
            table_folder: TableFolder::default(),
            ponders: false,
            shows_chances: false,
            searcher,
            jobs,
            latest: Arc::default(),
        })
    }

    /// Sets one of the engine's options, such as `Hash`, `Threads` or `MultiPV`, as `setoption` would.
    /// The rules are set through [`RuleOptions`](crate::RuleOptions) instead.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        Declaration::find(ENGINE_OPTIONS, name)?.apply(self, value)
    }

    /// Stops any search and forgets everything learned, so that the next search is repeatable.
    pub fn new_game(&mut self) {
        self.idle_searcher().forget();
    }

    /// Searches until a limit is reached. For a search with no limit, use [`start`](Self::start).
    pub fn search(&mut self, game: &Game, limits: Limits) -> Result<Verdict, SearchError> {
        self.start(game, limits).finish()
    }

    /// Stops any search, begins this one and returns at once.
    ///
    /// ```
    /// use qirkat::{Engine, Game, Limits, Rules, Variant};
    ///
    /// let game = Game::new(Rules::new(Variant::Surakarta));
    /// let mut search = Engine::new()?.start(&game, Limits::default());
    /// while let Some(report) = search.next_report() {
    ///     if report.depth >= 4 {
    ///         search.stop();
    ///     }
    /// }
    /// assert!(search.finish()?.best().depth >= 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start(&mut self, game: &Game, limits: Limits) -> Search {
        self.start_among(game, limits, Vec::new())
    }

    /// Like `start`, choosing among `only` unless that is empty.
    pub(crate) fn start_among(&mut self, game: &Game, limits: Limits, only: Vec<Move>) -> Search {
        let (started, is_unlimited) = (Instant::now(), limits.is_unlimited(game.position().turn()));
        let settings = Settings { tables: self.table_folder.open(game.position().rules()), ..self.settings.clone() };
        let request = Request { game: game.recent_part(), limits, only, settings, started };
        let searcher = Arc::clone(&self.searcher);
        self.hand_over(is_unlimited, move |signals, send| {
            let verdict = lock(&searcher).search(&request, signals, &mut |report| send(Event::Report(report)));
            send(Event::Verdict(verdict));
        })
    }

    /// Counts the lines of `depth` plies that begin with each move.
    pub(crate) fn start_perft(&mut self, position: Position, depth: u32) -> Search {
        self.hand_over(false, move |signals, send| {
            let count_move = |(name, first): (String, Move)| {
                let lines = perft(&position.after(first), depth - 1, signals.stop_flag())?;
                send(Event::PerftMove(name, lines));
                Some(lines)
            };
            let total = if depth == 0 { Some(1) } else { position.named_moves().into_iter().map(count_move).sum() };
            send(Event::PerftTotal(total));
        })
    }

    /// Stops any search and waits until the next can start at full speed.
    pub(crate) fn get_ready(&mut self, rules: &Rules) {
        self.table_folder.open(rules);
        self.idle_searcher().warm_up();
    }

    /// Something that went wrong without failing a command, once.
    pub(crate) fn take_warning(&mut self) -> Option<String> {
        self.table_folder.take_warning()
    }

    /// What the tables say for the side to move, whatever the history and the quiet counter.
    pub(crate) fn table_value(&mut self, position: &Position) -> Option<Value> {
        self.table_folder.open(position.rules())?.value(position)
    }

    /// The evaluation with no search, in hundredths of a man.
    pub(crate) fn evaluate(&self, position: &Position) -> i32 {
        evaluate(position, self.settings.network.as_deref())
    }

    fn hand_over(
        &mut self,
        is_unlimited: bool,
        work: impl FnOnce(&Signals, &dyn Fn(Event)) + Send + 'static,
    ) -> Search {
        std::mem::take(&mut self.latest).stop();
        let (sender, events) = crossbeam_channel::unbounded();
        let signals = Arc::clone(&self.latest);
        // A send fails only when its listener is gone, and a job that cannot be sent shows as a closed `events`.
        let job = move || work(&signals, &|event| drop(sender.send(event)));
        drop(self.jobs.send(Box::new(job)));
        Search { events, signals: Arc::clone(&self.latest), is_unlimited, verdict: None }
    }

    fn idle_searcher(&self) -> MutexGuard<'_, Searcher> {
        self.latest.stop();
        lock(&self.searcher)
    }

    fn load_network(&mut self, path: Option<&str>) -> Result<(), String> {
        let network = path.map(|path| Network::read(path.as_ref())).transpose().map_err(|error| error.to_string())?;
        (self.settings.network, self.eval_file) = (network.map(Arc::new), path.unwrap_or_default().to_owned());
        self.new_game();
        Ok(())
    }

    fn resize_hash(&mut self, megabytes: u32) -> Result<(), String> {
        if megabytes == self.hash_megabytes {
            return Ok(());
        }
        if let Some(machine) = Memory::now().map(|memory| memory.total >> 20).filter(|&all| all < megabytes.into()) {
            return Err(format!("the machine has only {machine} MB of memory"));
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

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(ENGINE_OPTIONS.iter().map(|option| (option.name, (option.get)(self)))).finish()
    }
}

fn lock(searcher: &Mutex<Searcher>) -> MutexGuard<'_, Searcher> {
    searcher.lock().unwrap_or_else(PoisonError::into_inner)
}
