//! One engine of a tournament, from an `[[engine]]` table or an `--engine` flag.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::num::{NonZeroU32, NonZeroU64};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, ensure};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::limit::{Limit, TimeControl};
use super::scalar::Scalar;
use crate::arena::wording::{display_path, spelled_out};
use crate::engine_process::{Launch, program_file, split_command};
use crate::protocol::Dialect;
use crate::record::{optional_word, word};
use crate::system::Quoted;

pub(super) const LONGEST_NAME: usize = 100;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct EngineConfig {
    pub(super) name: Option<String>,
    pub(super) command: Option<CommandLine>,
    #[serde(default, deserialize_with = "optional_word")]
    pub(super) protocol: Option<Dialect>,
    pub(super) dir: Option<PathBuf>,
    #[serde(default)]
    pub(super) env: BTreeMap<String, Scalar>,
    #[serde(default)]
    pub(super) options: IndexMap<String, Scalar>,
    pub(super) memory: Option<NonZeroU32>,
    pub(super) ponder: Option<bool>,
    pub(super) time: Option<TimeControl>,
    pub(super) movetime: Option<NonZeroU32>,
    pub(super) nodes: Option<NonZeroU64>,
    pub(super) depth: Option<NonZeroU32>,
    /// Where its relative paths start.
    #[serde(skip)]
    pub(super) base: PathBuf,
    /// The file or the folder that was handed in, if it comes from `engines_from`.
    #[serde(skip)]
    pub(super) submission: Option<PathBuf>,
    /// Why it cannot be started, if that is known without trying.
    #[serde(skip)]
    pub(super) obstacle: Option<String>,
}

/// What serves an engine that has none of its own.
#[derive(Clone, Copy)]
pub(super) struct SharedSettings {
    pub limit: Limit,
    pub memory: Option<NonZeroU32>,
    pub ponder: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "a command is a list of strings, or one string")]
pub(super) enum CommandLine {
    Words(Vec<String>),
    Line(String),
    /// For a file that was found, whose name need not be text.
    #[serde(skip)]
    Found(Vec<OsString>),
}

/// All that makes an engine the same entrant, as it was written, so that it holds on another machine too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::arena) struct EngineSettings {
    /// Empty for this program.
    pub command: Vec<String>,
    #[serde(deserialize_with = "word")]
    pub protocol: Dialect,
    pub dir: Option<PathBuf>,
    pub env: BTreeMap<String, String>,
    /// Sorted, so that their order does not make another entrant.
    pub options: BTreeMap<String, String>,
    /// MiB.
    pub memory: Option<NonZeroU32>,
    /// Left out while it is off, since these settings also name a tournament's directory.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ponder: bool,
    #[serde(flatten)]
    pub limit: Limit,
}

pub(in crate::arena) struct Entrant {
    pub name: String,
    pub settings: EngineSettings,
    /// In the order written, since one option may depend on another.
    pub options: Vec<(String, String)>,
    pub launch: Launch,
    /// The file or the folder that was handed in, if it comes from `engines_from`.
    pub submission: Option<PathBuf>,
    pub obstacle: Option<String>,
}

impl Entrant {
    /// The value that the tournament gives one of its options.
    pub fn option(&self, name: &str) -> Option<&str> {
        self.options.iter().rfind(|(given, _)| given.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }
}

/// Reads `[KEY=VALUE]... [COMMAND]...`, split as a shell would.
impl FromStr for EngineConfig {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let words = split(text, Path::new(""))?;
        let is_key = |key: &str| !key.contains(['/', '\\']);
        let settings = words.iter().map_while(|word| word.split_once('=').filter(|(key, _)| is_key(key)));
        let [mut table, mut options, mut env] = <[toml::Table; 3]>::default();
        for (key, value) in settings.clone() {
            let typed = value.parse().map(toml::Value::Integer).or(value.parse().map(toml::Value::Boolean)).ok();
            let typed = typed.filter(|_| !["name", "dir", "command"].contains(&key));
            match key.split_once('.') {
                Some(("option" | "options", name)) => options.insert(name.to_owned(), value.into()),
                Some(("env", name)) => env.insert(name.to_owned(), value.into()),
                _ => table.insert(key.to_owned(), typed.unwrap_or_else(|| value.into())),
            };
        }
        table.entry("options").or_insert(options.into());
        table.entry("env").or_insert(env.into());
        let command = &words[settings.count()..];
        if !command.is_empty() {
            table.insert("command".to_owned(), command.to_vec().into());
        }
        table.try_into().map_err(|error: toml::de::Error| error.to_string().trim().replace('\n', " "))
    }
}

fn split(line: &str, base: &Path) -> Result<Vec<String>, String> {
    split_command(line, base).ok_or_else(|| format!("a quote is never closed in {}", Quoted(line)))
}

impl EngineConfig {
    pub(super) fn of(command: Vec<OsString>) -> Self {
        Self { command: Some(CommandLine::Found(command)), ..Self::default() }
    }

    pub(super) fn unfit(obstacle: String) -> Self {
        Self { obstacle: Some(obstacle), ..Self::default() }
    }

    pub(super) fn words(&self) -> anyhow::Result<Vec<OsString>> {
        let words = match &self.command {
            None => return Ok(Vec::new()),
            Some(CommandLine::Found(words)) => words.clone(),
            Some(CommandLine::Words(words)) => words.iter().map(Into::into).collect(),
            Some(CommandLine::Line(line)) => {
                split(line, &self.base).map_err(anyhow::Error::msg)?.iter().map(Into::into).collect()
            }
        };
        ensure!(words.first().is_some_and(|program| !program.is_empty()), "its command is empty");
        Ok(words)
    }

    /// The name of its program.
    pub(super) fn default_name(&self) -> String {
        let words = self.words().unwrap_or_default();
        let stem = words.first().and_then(|program| Path::new(program).file_stem());
        stem.map_or("qirkat".into(), |stem| stem.to_string_lossy().into_owned())
    }

    pub(super) fn finish(self, name: String, shared: SharedSettings) -> anyhow::Result<Entrant> {
        let SharedSettings { limit, memory, ponder } = shared;
        let is_usable = !name.trim().is_empty() && name.chars().count() <= LONGEST_NAME;
        ensure!(is_usable, "a name has 1 to {LONGEST_NAME} characters");
        let own = Limit { time: self.time, movetime: self.movetime, nodes: self.nodes, depth: self.depth };
        let limit = own.if_any().or(limit.if_any()).context("it has no limit: give time, movetime, nodes or depth")?;
        ensure!(limit.time.is_none() || limit.movetime.is_none(), "it has both time and movetime: give one");
        let memory = self.memory.or(memory);
        ensure!(memory.is_none() || cfg!(target_os = "linux"), "memory can be capped only on Linux");

        let words = self.words()?;
        let command = words.iter().map(spelled_out).collect();
        let protocol = self.protocol.unwrap_or(Dialect::Uci);
        let env = self.env.into_iter().map(|(key, value)| (key, value.0)).collect();
        let options: Vec<_> = self.options.into_iter().map(|(key, value)| (key, value.0)).collect();
        let sorted = options.iter().cloned().collect();
        let (dir, ponder) = (self.dir, self.ponder.unwrap_or(ponder));
        let settings = EngineSettings { command, protocol, dir, env, options: sorted, memory, ponder, limit };
        let shares_base = self.submission.as_ref().is_some_and(|path| path.is_file());
        let (launch, submission, obstacle) =
            (settings.launch(&words, &self.base, shares_base)?, self.submission, self.obstacle);
        Ok(Entrant { name, launch, settings, options, submission, obstacle })
    }
}

impl EngineSettings {
    fn launch(&self, command: &[OsString], base: &Path, shares_base: bool) -> anyhow::Result<Launch> {
        let base = std::path::absolute(Path::new(".").join(base))?;
        let folder = self.dir.as_ref().map_or(base.clone(), |dir| base.join(dir));
        ensure!(folder.is_dir(), "its dir {} is not a folder", display_path(&folder));
        let launch = match Launch::of_command(command, self.protocol) {
            Some(launch) => Launch { program: self.locate(&launch.program, &base, shares_base), ..launch },
            None => Launch { dialect: self.protocol, ..Launch::this_binary()? },
        };
        Ok(Launch {
            folder: Some(folder),
            environment: self.env.iter().map(|(key, value)| (key.into(), value.into())).collect(),
            memory: self.memory.map(|mib| u64::from(mib.get()) << 20),
            ..launch
        })
    }

    /// A bare name is looked for in `base` and then on the `PATH`, here, so that the file can be fingerprinted.
    /// An entry that `shares_base` with its rivals must not get one of them for its interpreter.
    fn locate(&self, program: &Path, base: &Path, shares_base: bool) -> PathBuf {
        if program.components().count() > 1 {
            let path: PathBuf = base.join(program).components().collect();
            return program_file(&path).unwrap_or(path);
        }
        let path = self.env.get("PATH").map(Into::into).or_else(|| std::env::var_os("PATH")).unwrap_or_default();
        let folders = [PathBuf::new()].into_iter().chain(std::env::split_paths(&path));
        let mut folders = folders.filter(|folder| folder.is_absolute() || !shares_base);
        folders.find_map(|folder| program_file(&base.join(folder).join(program))).unwrap_or_else(|| program.to_owned())
    }
}
