//! The life of an engine's process. It dies with its handle, or with us however we end, and so does all that it starts.

use std::io::{self, Read};
use std::process::{ChildStderr, Command, ExitStatus, Stdio};
use std::sync::LazyLock;
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::fault::Fault;
use super::launch::{Launch, SharedLog};
use super::pipes::Pipes;
#[cfg(unix)]
use super::watchdog::Watchdog;

/// How long a process that has closed a pipe gets to finish ending.
const EXIT_GRACE: Duration = Duration::from_millis(500);
const STDERR_TAIL: usize = 1024;
const STDERR_FLOOD: u64 = 1 << 20;

/// The engine together with whatever it starts. Ctrl-C does not reach such a group, and it can be killed as one.
type Group = Box<dyn ChildWrapper>;

pub(super) struct Process {
    group: Group,
    #[cfg(unix)]
    watchdog: Option<Watchdog>,
    status: Option<ExitStatus>,
    /// Gives the last line of stderr, once that is closed.
    last_stderr_line: Receiver<String>,
}

impl Process {
    pub fn start(launch: &Launch) -> io::Result<(Self, Pipes)> {
        let mut command = Command::new(&launch.program);
        #[cfg(target_os = "linux")]
        restrict_child(&mut command, launch);
        if let Some(confinement) = &launch.confinement {
            confinement.apply_to(command.env_clear())?;
        }
        command.args(&launch.arguments).envs(launch.environment.iter().cloned());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(folder) = &launch.folder {
            command.current_dir(folder);
        }

        // On a system that has no shell, the children still die whenever we live to kill them.
        #[cfg(unix)]
        let watchdog = launch.may_have_children.then(|| Watchdog::over(&mut command)).and_then(Result::ok);
        let (words, last_stderr_line) = bounded(1);
        let group = spawn_from_lasting_thread(command)?;
        let mut process = Self {
            group,
            #[cfg(unix)]
            watchdog,
            status: None,
            last_stderr_line,
        };
        let child = &mut process.group;
        let (Some(input), Some(output), Some(errors)) =
            (child.stdin().take(), child.stdout().take(), child.stderr().take())
        else {
            return Err(io::Error::other("no pipes"));
        };
        let log = launch.stderr.clone();
        thread::Builder::new().spawn(move || words.send(drain(errors, log.as_ref())))?;
        Ok((process, Pipes::new(input, output)?))
    }

    pub fn has_ended(&mut self) -> bool {
        // The group itself would wait for the engine's children too.
        if self.status.is_none() && matches!(self.group.inner_mut().try_wait(), Ok(Some(_))) {
            self.kill();
        }
        self.status.is_some()
    }

    pub fn ends_within(&mut self, time: Duration) -> bool {
        let start = Instant::now();
        while !self.has_ended() && start.elapsed() < time {
            thread::sleep((start.elapsed() / 4).max(Duration::from_micros(200)));
        }
        self.has_ended()
    }

    /// What became of a process whose pipe has closed.
    pub fn exit_fault(&mut self) -> Fault {
        self.ends_within(EXIT_GRACE);
        let status = self.status.map_or_else(|| "it closed its stdin or stdout".to_owned(), |ended| ended.to_string());
        self.kill();
        Fault::Exited { status, stderr: self.last_stderr_line.recv_timeout(EXIT_GRACE).unwrap_or_default() }
    }

    fn kill(&mut self) {
        if self.status.is_none() {
            // These fail only for what is already gone.
            let _ = self.group.start_kill();
            let _ = self.group.inner_mut().start_kill();
            self.status = self.group.inner_mut().wait().ok();
            #[cfg(unix)]
            drop(self.watchdog.take());
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Copies stderr to `log` so that the engine never blocks on it, and returns its last line.
fn drain(mut errors: ChildStderr, log: Option<&SharedLog>) -> String {
    let (mut chunk, mut tail) = (vec![0; 1 << 16], Vec::new());
    let mut total = 0;
    while let Ok(length @ 1..) = errors.read(&mut chunk) {
        if let Some(log) = log {
            log.write(&chunk[..length]);
        }
        tail.extend_from_slice(&chunk[length.saturating_sub(STDERR_TAIL)..length]);
        tail.drain(..tail.len().saturating_sub(STDERR_TAIL));
        // A flood must cost the engine that makes it, not the cores that others play on.
        total += length as u64;
        if total > STDERR_FLOOD && length > STDERR_TAIL {
            thread::sleep(Duration::from_millis(1));
        }
    }
    // A Rust panic ends with a note on backtraces, below what went wrong.
    let tail = String::from_utf8_lossy(&tail);
    tail.trim_end().lines().rfind(|line| !line.starts_with("note: ")).unwrap_or_default().to_owned()
}

/// Linux sends the parent-death signal when the *thread* that spawned a child ends, so one thread spawns them all.
fn spawn_from_lasting_thread(command: Command) -> io::Result<Group> {
    type Order = (Command, Sender<io::Result<Group>>);
    static ORDERS: LazyLock<Sender<Order>> = LazyLock::new(|| {
        let (orders, inbox) = unbounded::<Order>();
        let spawn = |(command, reply): Order| drop(reply.send(spawn_group(command)));
        let serve = move || inbox.iter().for_each(spawn);
        // Without the thread the channel is closed, which every order then reports.
        let _ = thread::Builder::new().spawn(serve);
        orders
    });
    let (reply, spawned) = bounded(1);
    let child = ORDERS.send((command, reply)).ok().and_then(|()| spawned.recv().ok());
    child.unwrap_or_else(|| Err(io::Error::other("no thread could be started")))
}

fn spawn_group(command: Command) -> io::Result<Group> {
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    {
        use process_wrap::std::{CreationFlags, JobObject, KillOnDrop};
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        // With `KillOnDrop`, Windows ends the job when our handle to it is closed, however we end.
        command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP)).wrap(JobObject).wrap(KillOnDrop);
    }
    command.spawn()
}

#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "a child's limits can only be set between fork and exec")]
fn restrict_child(command: &mut Command, launch: &Launch) {
    use rustix::process::{Resource, Rlimit, Signal, getpid, getppid, set_parent_process_death_signal, setrlimit};
    use rustix::thread::{CpuSet, sched_setaffinity};

    let (parent, memory) = (getpid(), launch.memory);
    let cores = launch.core.filter(|&core| core < CpuSet::MAX_CPU).map(|core| {
        let mut cores = CpuSet::new();
        cores.set(core);
        cores
    });
    let in_child = move || {
        // `process_wrap` would check on us with a signal, which a confined child may not send.
        set_parent_process_death_signal(Some(Signal::KILL))?;
        if getppid() != Some(parent) {
            return Err(rustix::io::Errno::SRCH.into());
        }
        if memory.is_some() {
            // Unlike the address space, this leaves out mapped files and what runtimes only reserve.
            setrlimit(Resource::Data, Rlimit { current: memory, maximum: memory })?;
        }
        cores.as_ref().map_or(Ok(()), |cores| Ok(sched_setaffinity(None, cores)?))
    };
    // SAFETY: the closure makes only system calls; it neither allocates nor takes a lock.
    unsafe { std::os::unix::process::CommandExt::pre_exec(command, in_child) };
}
