//! Where the languages on the teacher's `PATH` are installed, and the environment in which an entry finds them.
//!
//! The interpreters are asked, since only they know their virtual environments and what a version manager stands for.
//! Nothing here depends on an entry, which could otherwise name any folder as its installation.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const PASSED_ON: [&str; 4] = ["LANG", "LC_ALL", "LC_CTYPE", "TZ"];
/// These are passed on too, and the folders that they list can be read.
const SEARCH_PATHS: [&str; 3] = ["LD_LIBRARY_PATH", "NODE_PATH", "PYTHONPATH"];
/// A whole prefix may be a project's folder or `~/.local`, with much else in it.
const PARTS_OF_A_PREFIX: [&str; 4] = ["bin", "lib", "lib64", "pyvenv.cfg"];
const PYTHON_QUESTION: &str = "import site, sys
print(sys.executable, sys.prefix, sys.base_prefix, site.getuserbase(), *sys.path, sep='\\n')";

#[derive(Default)]
pub(super) struct Installations {
    pub paths: Vec<PathBuf>,
    pub environment: Vec<(OsString, OsString)>,
    /// The real program behind each name.
    interpreters: Vec<(&'static str, PathBuf)>,
}

impl Installations {
    pub fn find() -> anyhow::Result<Self> {
        let mut found = Self::default();
        found.add_python();
        found.add_node();
        found.add_java();
        for key in PASSED_ON.into_iter().chain(SEARCH_PATHS) {
            found.environment.extend(env::var_os(key).map(|value| (key.into(), value)));
        }
        found.paths.extend(SEARCH_PATHS.into_iter().flat_map(listed_in));

        // The starters ask Qirkat for the rules.
        let named = env::var_os("QIRKAT").and_then(|program| Path::new(&program).canonicalize().ok());
        let qirkat = named.map_or_else(env::current_exe, Ok)?;
        found.environment.push(("QIRKAT".into(), qirkat.clone().into()));
        found
            .paths
            .extend(listed_in("PATH").into_iter().map(|folder| folder.join("qirkat")).filter(|file| file.is_file()));
        found.paths.push(qirkat);

        // The real programs come before any stand-ins for them, and the system's last, as they would otherwise.
        let real = found.interpreters.iter().filter_map(|(_, program)| program.parent().map(Path::to_owned));
        let first = real.filter(|folder| !["/bin", "/usr/bin"].iter().any(|system| folder == Path::new(system)));
        found.environment.push(("PATH".into(), env::join_paths(first.chain(listed_in("PATH")))?));
        Ok(found)
    }

    pub fn interpreter(&self, name: &str) -> Option<PathBuf> {
        let name = if name == "python" { "python3" } else { name };
        self.interpreters.iter().find(|(known, _)| *known == name).map(|(_, program)| program.clone())
    }

    fn add_python(&mut self) {
        let answer = ask("python3", &["-c", PYTHON_QUESTION]);
        let lines = Vec::from_iter(answer.lines().map(Path::new));
        if let [program, prefix, base_prefix, user_base, modules @ ..] = &lines[..] {
            self.interpreters.push(("python3", program.into()));
            self.paths.extend(
                [prefix, base_prefix].iter().flat_map(|prefix| PARTS_OF_A_PREFIX.map(|part| prefix.join(part))),
            );
            self.paths.extend(modules.iter().filter(|folder| folder.is_absolute()).map(PathBuf::from));
            self.environment.push(("PYTHONUSERBASE".into(), user_base.into()));
        }
    }

    fn add_node(&mut self) {
        if let Some(program) = ask("node", &["--print", "process.execPath"]).lines().next().map(Path::new) {
            self.interpreters.push(("node", program.into()));
            self.paths.extend(
                program.ancestors().nth(2).map(|prefix| prefix.join("lib")).into_iter().chain([program.into()]),
            );
        }
    }

    fn add_java(&mut self) {
        let answer = ask("java", &["-XshowSettings:properties", "-version"]);
        if let Some(home) = answer.lines().find_map(|line| line.trim_start().strip_prefix("java.home = ")) {
            self.interpreters.push(("java", Path::new(home).join("bin/java")));
            self.paths.push(home.into());
        }
    }
}

/// Its stdout, or its stderr if that is all there is. Empty if there is no such program.
fn ask(program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program).args(arguments).stdin(Stdio::null()).output().ok();
    let answer = output.filter(|output| output.status.success());
    let bytes = answer.map(|answer| if answer.stdout.is_empty() { answer.stderr } else { answer.stdout });
    String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned()
}

/// The absolute paths in a variable's list.
fn listed_in(variable: &str) -> Vec<PathBuf> {
    env::split_paths(&env::var_os(variable).unwrap_or_default()).filter(|path| path.is_absolute()).collect()
}
