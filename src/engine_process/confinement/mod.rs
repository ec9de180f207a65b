//! Keeping an engine, and all that it starts, from the files, the network and the processes of others.

#[cfg(target_os = "linux")]
mod linux;

use std::io;
use std::path::PathBuf;
use std::process::Command;

/// Each path stands for all that lies below it. One that is not there is passed over.
#[derive(Clone)]
pub(crate) struct Confinement {
    pub readable: Vec<PathBuf>,
    pub writable: Vec<PathBuf>,
}

impl Confinement {
    /// Fails with the reason if this system cannot confine a program.
    pub fn check_system() -> io::Result<()> {
        Self { readable: Vec::new(), writable: Vec::new() }.apply_to(&mut Command::new(""))
    }

    pub(super) fn apply_to(&self, command: &mut Command) -> io::Result<()> {
        cfg_select! {
            target_os = "linux" => linux::confine(command, &self.readable, &self.writable),
            _ => {
                let _ = command;
                Err(io::Error::other("only Linux can do that"))
            }
        }
    }
}
