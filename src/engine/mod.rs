//! The engine: typed requests go in and typed reports come out. [`EngineState`] and its jobs need no thread;
//! [`Engine`] gives them one.

mod books;
mod eval_file;
mod job;
mod options;
#[cfg(feature = "parallel")]
mod pool;
mod search_thread;
mod state;
mod threaded;

pub(crate) use self::job::{Answer, Event, Job, JobHandle};
pub(crate) use self::options::ENGINE_OPTIONS;
#[cfg(feature = "parallel")]
pub(crate) use self::pool::{Pool, jobs_or_cores};
pub(crate) use self::search_thread::SearchThread;
pub(crate) use self::state::EngineState;
pub use self::threaded::{Engine, Search, SearchError};
