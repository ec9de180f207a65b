//! The engine: typed requests go in and typed reports come out. [`EngineState`] and its jobs need no thread;
//! [`Engine`] gives them one.

mod eval_file;
mod job;
mod options;
mod search_thread;
mod state;
mod threaded;

pub(crate) use self::job::{Answer, Event, Job, JobHandle};
pub(crate) use self::options::ENGINE_OPTIONS;
pub(crate) use self::search_thread::SearchThread;
pub(crate) use self::state::EngineState;
pub use self::threaded::{Engine, Search, SearchError};
