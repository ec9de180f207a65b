//! `qirkat tables`, and the engine with tables. Each test builds its own small ones.

mod building;
mod built_in;
mod damage;
mod oracle;
mod playing;
mod pressing;
mod proving;
mod reading;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

use crate::support::data::{items, settings};
use crate::support::engine::{Process, QIRKAT, set_options};

/// A directory, and the game and rule options of the tables in it.
struct Store {
    directory: TempDir,
    game: &'static str,
    options: &'static str,
}

impl Store {
    /// `options` is `-` or a list like `Blocked=loss,Stalled=count`.
    fn empty(game: &'static str, options: &'static str) -> Self {
        Self { directory: tempfile::Builder::new().prefix("my tables ").tempdir().unwrap(), game, options }
    }

    fn built(game: &'static str, options: &'static str, men: u32) -> Self {
        let store = Self::empty(game, options);
        store.stdout(&["build", "--men", &men.to_string()]);
        store
    }

    fn path(&self) -> &Path {
        self.directory.path()
    }

    /// The file of a table such as `2v1`, when only one set of rules has been built.
    fn file(&self, table: &str) -> PathBuf {
        self.path().read_dir().unwrap().next().unwrap().unwrap().path().join(format!("{table}.qtb"))
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(QIRKAT);
        command.arg("tables").args(args).args(["--game", self.game, "--dir"]).arg(self.path());
        command.args(items(self.options, ',').into_iter().flat_map(|option| ["--rule", option]));
        command
    }

    fn run(&self, args: &[&str], exit_code: i32) -> Output {
        let output = self.command(args).output().unwrap();
        assert_eq!(output.status.code(), Some(exit_code), "{args:?}: {}", String::from_utf8_lossy(&output.stderr));
        output
    }

    fn stdout(&self, args: &[&str]) -> String {
        String::from_utf8(self.run(args, 0).stdout).unwrap()
    }

    fn stderr(&self, args: &[&str], exit_code: i32) -> String {
        String::from_utf8(self.run(args, exit_code).stderr).unwrap()
    }

    fn engine(&self, quiet_limit: u32) -> Process {
        let mut engine = Process::engine();
        engine.send(&set_options(&settings(self.game, self.options)));
        engine.send(&set_options(&[
            ("BuiltInKnowledge", "false"),
            ("QuietLimit", &quiet_limit.to_string()),
            ("TablePath", self.path().to_str().unwrap()),
        ]));
        engine
    }
}
