//! No signal tells an engine's children of our death. So a shell waits on a pipe from us, and kills the engine's process
//! group when that closes.

use std::io::{self, PipeWriter, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

const SCRIPT: &str = r#"read -r group && { read -r nothing; kill -s KILL -- "-$group"; }"#;

/// Dropping it calls the watch off.
pub(super) struct Watchdog {
    shell: Child,
    _lifeline: PipeWriter,
}

impl Watchdog {
    /// For an `engine` that is about to be started as the leader of a group. The engine itself names that group before
    /// its program runs, so there is no moment at which it is unwatched.
    #[expect(unsafe_code, reason = "the child has to write between fork and exec")]
    pub fn over(engine: &mut Command) -> io::Result<Self> {
        let (shells_end, lifeline) = io::pipe()?;
        let mut engines_end = lifeline.try_clone()?;
        let mut shell = Command::new("/bin/sh");
        // In a group of its own, it survives what is sent to ours.
        shell.args(["-c", SCRIPT]).env_clear().process_group(0);
        let shell = shell.stdin(shells_end).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        // SAFETY: writing a number to a pipe neither allocates nor takes a lock.
        unsafe { engine.pre_exec(move || writeln!(engines_end, "{}", std::process::id())) };
        Ok(Self { shell, _lifeline: lifeline })
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        // Both fail only for a process that is already gone.
        let _ = self.shell.kill();
        let _ = self.shell.wait();
    }
}
