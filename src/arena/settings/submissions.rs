//! A folder of other people's programs: which of its entries are engines, and how each is started.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use indexmap::IndexMap;
use serde::Deserialize;

use super::engine_config::{CommandLine, EngineConfig, LONGEST_NAME};
use super::scalar::Scalar;
use super::toml_file::TomlFile;
use crate::arena::store::{is_clutter, is_tournament};
use crate::arena::wording::{display_path, spelled_out};
use crate::protocol::Dialect;
use crate::record::optional_word;
use crate::system::{Quoted, decode_name, say, warn};

const INSTRUCTIONS: &str = "engine.toml";
/// What the program is called, best first, in a subfolder that holds several.
const USUAL_STEMS: [&str; 3] = ["run", "main", "engine"];
/// Scripts that come with a program and are not it.
const CHORES: [&str; 6] = ["build", "compile", "configure", "install", "make", "setup"];
/// How a script, and a program for Linux or macOS, begin.
const PROGRAM_MARKS: [&[u8]; 3] = [b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe"];
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
const LARGEST_CLASS: u64 = 4 << 20;

/// An entrant's `engine.toml`. Its name and its limits are not the entrant's to choose.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Instructions {
    command: CommandLine,
    #[serde(default, deserialize_with = "optional_word")]
    protocol: Option<Dialect>,
    #[serde(default)]
    env: BTreeMap<String, Scalar>,
    #[serde(default)]
    options: IndexMap<String, Scalar>,
}

/// The engines in `folder`, in the order of their names. One that cannot be started carries the reason.
/// A name that is not text is an error, unless the run is to `keep_going`.
pub(super) fn engines_in(folder: &Path, keep_going: bool) -> anyhow::Result<Vec<EngineConfig>> {
    let entries = entries(folder).with_context(|| format!("cannot read the engines in {}", display_path(folder)))?;
    let is_built = |source: &Path| {
        entries.iter().any(|other| stem(other) == stem(source) && (other.is_dir() || command_for(other).is_some()))
    };
    let (mut found, mut passed_over) = (Vec::new(), Vec::new());
    for path in &entries {
        if path.is_dir() && !is_tournament(path) && !path.ends_with("results") {
            let config = in_subfolder(path).unwrap_or_else(|error| EngineConfig::unfit(format!("{error:#}")));
            found.push((file_name(path), path, config));
        } else if let Some(command) = command_for(path) {
            let (base, submission) = (folder.to_owned(), Some(path.clone()));
            found.push((stem(path), path, EngineConfig { base, submission, ..EngineConfig::of(command) }));
        } else if let Some(need) = need_of(path).filter(|_| !is_built(path)) {
            found.push((stem(path), path, EngineConfig::unfit(need)));
        } else {
            passed_over.push(Quoted(&file_name(path)).to_string());
        }
    }
    if !passed_over.is_empty() {
        say(format_args!("not entered from {}: {}", display_path(folder), passed_over.join(", ")));
    }
    for (_, path, _) in &found {
        match decode_name(path.file_name().unwrap_or_default()) {
            Ok(_) => {}
            Err(cause) if keep_going => {
                warn(format_args!("the name of {}: {cause}; it is entered as shown", display_path(path)))
            }
            Err(cause) => bail!("the name of {}: {cause}", display_path(path)),
        }
    }
    let named = found.iter().map(|(name, path, config)| {
        let is_shared = found.iter().filter(|(other, ..)| other == name).count() > 1;
        let name = if is_shared || name.trim().is_empty() { &file_name(path) } else { name };
        EngineConfig { name: Some(name.chars().take(LONGEST_NAME).collect()), ..config.clone() }
    });
    Ok(named.collect())
}

fn in_subfolder(folder: &Path) -> anyhow::Result<EngineConfig> {
    let owning = |config| EngineConfig { base: folder.to_owned(), submission: Some(folder.to_owned()), ..config };
    if folder.join(INSTRUCTIONS).exists() {
        let Instructions { command, protocol, env, options } = TomlFile::read(&folder.join(INSTRUCTIONS))?.parse()?;
        let config = owning(EngineConfig { command: Some(command), protocol, env, options, ..EngineConfig::default() });
        return config.words().map(|_| config);
    }
    let entries = entries(folder).context("its folder cannot be read")?;
    let mut programs: Vec<(&PathBuf, Vec<OsString>)> = (entries.iter())
        .filter(|path| !CHORES.contains(&stem(path).as_str()))
        .filter_map(|path| Some((path, command_for(path).or_else(|| command_for_class(path))?)))
        .collect();
    if programs.iter().any(|(path, _)| extension(path) != "java") {
        programs.retain(|(path, _)| extension(path) != "java");
    }
    let called = |name: &str| programs.iter().find(|(path, _)| stem(path).eq_ignore_ascii_case(name));
    let usual = USUAL_STEMS.into_iter().find_map(called).or_else(|| called(&file_name(folder)));
    match (usual, &programs[..], &entries[..]) {
        (Some((_, command)), ..) | (None, [(_, command)], _) => Ok(owning(EngineConfig::of(command.clone()))),
        // An archive usually unpacks into a folder of its own.
        (None, [], [only]) if only.is_dir() && !only.is_symlink() => in_subfolder(only),
        (None, [], _) => match entries.iter().find_map(|path| need_of(path)) {
            Some(need) => bail!(need),
            None => bail!("its folder holds no program and no {INSTRUCTIONS}"),
        },
        (None, several, _) => {
            let names = Vec::from_iter(several.iter().take(5).map(|(path, _)| Quoted(&file_name(path)).to_string()));
            bail!("its folder holds several programs ({}): call one main, or add an {INSTRUCTIONS}", names.join(", "))
        }
    }
}

/// The words that start a file from its own folder.
fn command_for(path: &Path) -> Option<Vec<OsString>> {
    let launcher: &[&str] = match extension(path).as_str() {
        _ if !path.is_file() => return None,
        "py" => &[PYTHON],
        "js" | "mjs" => &["node"],
        "jar" => &["java", "-jar"],
        "java" => &["java"],
        "exe" | "bat" | "cmd" => &[],
        "so" | "o" | "dylib" => return None,
        _ if PROGRAM_MARKS.iter().any(|mark| beginning(path, 4).starts_with(mark)) => &[],
        "sh" => &["sh"],
        _ => return None,
    };
    let mut file = OsString::from("./");
    file.push(path.file_name()?);
    Some(launcher.iter().map(OsString::from).chain([file]).collect())
}

/// For a compiled class that has a `main`, whose name and signature then stand among its constants.
fn command_for_class(path: &Path) -> Option<Vec<OsString>> {
    let class = (extension(path) == "class" && path.is_file()).then(|| beginning(path, LARGEST_CLASS))?;
    let holds = |constant: &[u8]| class.windows(constant.len()).any(|bytes| bytes == constant);
    let has_main = holds(b"\x00\x04main") && holds(b"([Ljava/lang/String;)V");
    has_main.then(|| ["java", "-cp", ".", &stem(path)].map(OsString::from).to_vec())
}

/// What has to be done first to a file that is surely meant as an entry.
fn need_of(path: &Path) -> Option<String> {
    let need = match extension(path).as_str() {
        "c" | "cc" | "cpp" | "cs" | "go" | "kt" | "rs" => "compiled",
        "7z" | "gz" | "rar" | "tar" | "tgz" | "zip" => "unpacked",
        _ => return None,
    };
    Some(format!("{} has to be {need} first", Quoted(&file_name(path))))
}

fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| !is_clutter(path));
    paths.sort();
    Ok(paths)
}

/// Empty if the file cannot be read.
fn beginning(path: &Path, most: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)).map_or(Vec::new(), |_| bytes)
}

fn as_text(name: &OsStr) -> String {
    decode_name(name).unwrap_or_else(|_| spelled_out(name))
}

fn file_name(path: &Path) -> String {
    as_text(path.file_name().unwrap_or_default())
}

fn stem(path: &Path) -> String {
    as_text(path.file_stem().unwrap_or_default())
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
