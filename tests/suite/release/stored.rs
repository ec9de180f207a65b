//! The files that each release wrote, and a copy of them for today's program to work on.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use flate2::read::GzDecoder;
use tempfile::TempDir;

use crate::support::engine::QIRKAT;

/// A folder of `tests/release`.
#[derive(Clone, Copy)]
pub struct Release(&'static str);

pub const FIRST: Release = Release("");
pub const SECOND: Release = Release("61fb565");
pub const RELEASES: [Release; 2] = [FIRST, SECOND];

impl Release {
    fn path(self, folder: &str) -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release").join(self.0).join(folder)
    }

    /// The text of a file in its `interface`.
    pub fn interface(self, name: &str) -> String {
        fs::read_to_string(self.path("interface").join(name)).unwrap()
    }

    /// The text of a file in its `stored`.
    pub fn stored(self, name: &str) -> String {
        fs::read_to_string(self.path("stored").join(name)).unwrap()
    }

    pub fn copy(self) -> Stored {
        let copy = TempDir::new().unwrap();
        copy_folder(&self.path("stored"), copy.path());
        Stored(copy)
    }
}

pub struct Stored(TempDir);

impl Stored {
    /// Writes `name` from `name.gz`.
    pub fn unpack(&self, name: &str) {
        let mut packed = GzDecoder::new(File::open(self.path(&format!("{name}.gz"))).unwrap());
        io::copy(&mut packed, &mut File::create(self.path(name)).unwrap()).unwrap();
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
        // Stored files name the program as `qirkat`.
        let folders = env::var_os("PATH").unwrap_or_default();
        let own_folder = Path::new(QIRKAT).parent().map(Path::to_owned);
        command.env("PATH", env::join_paths(own_folder.into_iter().chain(env::split_paths(&folders))).unwrap());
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
