//! How to start an engine.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::confinement::Confinement;
use crate::protocol::Dialect;

/// A log that several engines may share.
#[derive(Clone)]
pub(crate) struct SharedLog(Arc<Mutex<dyn Write + Send>>);

impl SharedLog {
    pub fn new(writer: impl Write + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(writer)))
    }

    /// A log that cannot be written is no reason to stop a game.
    pub(super) fn write(&self, bytes: &[u8]) {
        let _ = self.0.lock().unwrap_or_else(PoisonError::into_inner).write_all(bytes);
    }
}

#[derive(Clone)]
pub(crate) struct Launch {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    pub dialect: Dialect,
    /// The working directory.
    pub folder: Option<PathBuf>,
    /// Added to our own, unless it is confined.
    pub environment: Vec<(OsString, OsString)>,
    /// How long the handshake or an `isready` may take.
    pub timeout: Duration,
    /// The most bytes that the engine may allocate; Linux only.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    pub memory: Option<u64>,
    /// The only core that the engine may run on; Linux only.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    pub core: Option<usize>,
    pub confinement: Option<Arc<Confinement>>,
    /// Our own engine does not, which saves the process that would see to their end.
    #[cfg_attr(not(unix), expect(dead_code))]
    pub may_have_children: bool,
    pub stderr: Option<SharedLog>,
    /// Gets every line sent and received, under the given label.
    pub debug_log: Option<(String, SharedLog)>,
    /// Once this is true, every wait soon fails with [`Fault::Cancelled`](super::Fault::Cancelled).
    pub cancel: Arc<AtomicBool>,
}

impl Launch {
    pub fn new(program: impl Into<PathBuf>, dialect: Dialect) -> Self {
        Self {
            program: program.into(),
            arguments: Vec::new(),
            dialect,
            folder: None,
            environment: Vec::new(),
            timeout: Duration::from_secs(30),
            memory: None,
            core: None,
            confinement: None,
            may_have_children: true,
            stderr: None,
            debug_log: None,
            cancel: Arc::default(),
        }
    }

    /// Our own engine, in the dialect that counts forced ends in plies.
    pub fn this_binary() -> io::Result<Self> {
        Ok(Self { may_have_children: false, ..Self::new(std::env::current_exe()?, Dialect::Ugi) })
    }

    /// The program is the first word; `None` if there are no words.
    pub fn of_command(words: &[impl Into<OsString> + Clone], dialect: Dialect) -> Option<Self> {
        let mut words = words.iter().cloned().map(Into::into);
        let program = words.next()?;
        Some(Self { arguments: words.collect(), ..Self::new(program, dialect) })
    }

    /// Gives a Java virtual machine an option, ahead of any that the engine has been given.
    pub fn add_java_option(&mut self, option: &str) {
        const VARIABLE: &str = "JAVA_TOOL_OPTIONS";
        let own = self.environment.iter().rfind(|(key, _)| key == VARIABLE).map(|(_, value)| value.clone());
        let mut options = OsString::from(format!("{option} "));
        options.extend(own.or_else(|| std::env::var_os(VARIABLE).filter(|_| self.confinement.is_none())).as_deref());
        self.environment.push((VARIABLE.into(), options));
    }
}
