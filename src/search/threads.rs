//! Threads that are kept from one search to the next. They sleep until they are given a task.

use std::io;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

/// Room for the longest line, in any build. Only what is used takes memory.
pub const STACK_BYTES: usize = 16 << 20;

type Task = Box<dyn FnOnce() + Send>;

/// Runs tasks one after another. Once this is dropped, the thread ends with its last task.
pub(crate) struct TaskThread(Sender<Task>);

impl TaskThread {
    pub fn spawn(name: &str) -> io::Result<(Self, JoinHandle<()>)> {
        let (tasks, queue) = channel::<Task>();
        let builder = thread::Builder::new().name(name.to_owned()).stack_size(STACK_BYTES);
        Ok((Self(tasks), builder.spawn(move || queue.into_iter().for_each(|task| task()))?))
    }

    /// If the thread has died the task is dropped, which closes any channel that it would have answered on.
    pub fn run(&self, task: impl FnOnce() + Send + 'static) {
        drop(self.0.send(Box::new(task)));
    }
}

/// The threads that help the leader of a search. Clones share them.
#[derive(Clone, Default)]
pub(crate) struct HelperPool(Vec<Arc<Helper>>);

/// The fields are dropped in order, so the thread has been told to end when it is waited for.
struct Helper {
    thread: TaskThread,
    _end: JoinOnDrop,
}

/// The mutex keeps `Engine` safe to use across `catch_unwind`, which a bare handle is not.
struct JoinOnDrop(Mutex<Option<JoinHandle<()>>>);

impl Drop for JoinOnDrop {
    fn drop(&mut self) {
        drop(self.0.get_mut().ok().and_then(Option::take).map(JoinHandle::join));
    }
}

impl HelperPool {
    /// A pool of `size` that uses this one's threads first.
    pub fn resized(&self, size: usize) -> io::Result<Self> {
        let spawn = || {
            let (thread, handle) = TaskThread::spawn("helper")?;
            Ok(Arc::new(Helper { thread, _end: JoinOnDrop(Mutex::new(Some(handle))) }))
        };
        let helpers = self.0.iter().cloned().map(Ok).chain(std::iter::repeat_with(spawn));
        helpers.take(size).collect::<io::Result<_>>().map(Self)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn threads(&self) -> impl Iterator<Item = &TaskThread> {
        self.0.iter().map(|helper| &helper.thread)
    }
}
