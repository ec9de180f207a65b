//! The files that the release wrote, and a copy of them for today's program to work on.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::support::engine::QIRKAT;

fn release() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release")
}

/// The text of a file in `tests/release/interface`.
pub fn interface(name: &str) -> String {
    fs::read_to_string(release().join("interface").join(name)).unwrap()
}

/// The text of a file in `tests/release/stored`.
pub fn released(name: &str) -> String {
    fs::read_to_string(release().join("stored").join(name)).unwrap()
}

pub struct Stored(TempDir);

impl Stored {
    pub fn copy() -> Self {
        let copy = TempDir::new().unwrap();
        copy_folder(&release().join("stored"), copy.path());
        Self(copy)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs the program in the copy, where it must succeed, and returns its stdout.
    #[track_caller]
    pub fn run(&self, arguments: &str) -> String {
        self.run_with_input(arguments, "")
    }

    #[track_caller]
    pub fn run_with_input(&self, arguments: &str, input: &str) -> String {
        fs::write(self.path("input"), input).unwrap();
        let mut command = Command::new(QIRKAT);
        command.args(shlex::split(arguments).unwrap()).current_dir(&self.0);
        let output = command.stdin(File::open(self.path("input")).unwrap()).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(output.status.success(), "qirkat {arguments}: {stderr}");
        stdout
    }

    /// What the engine answers, which must hold no error or warning.
    #[track_caller]
    pub fn ask_engine(&self, commands: &str) -> String {
        let replies = self.run_with_input("", commands);
        assert!(!replies.contains("string error") && !replies.contains("string warning"), "{replies}");
        replies
    }
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (source, target) = (entry.path(), to.join(entry.file_name()));
        if source.is_dir() {
            copy_folder(&source, &target);
        } else {
            fs::write(target, fs::read(source).unwrap()).unwrap();
        }
    }
}
