//! The paths that every entry may read.

use std::path::{Path, PathBuf};

const SYSTEM: [&str; 9] = ["/bin", "/lib", "/lib32", "/lib64", "/nix/store", "/proc", "/sbin", "/sys", "/usr"];
/// How the names in `/etc` begin that programs need. The rest may hold passwords and keys.
const SETTINGS: [&str; 15] = [
    "alternatives",
    "crypto-policies",
    "group",
    "hosts",
    "java",
    "ld-",
    "ld.so",
    "locale",
    "localtime",
    "mono",
    "nsswitch",
    "os-release",
    "passwd",
    "python",
    "timezone",
];
const TLS_SETTINGS: [&str; 2] = ["/etc/ssl/openssl.cnf", "/etc/pki/tls/openssl.cnf"];

/// The system and the `installed` paths, but for anything `private` that lies within them.
pub(super) fn system_and<'a>(installed: &[PathBuf], private: impl Iterator<Item = &'a Path>) -> Vec<PathBuf> {
    let is_needed = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        SETTINGS.iter().any(|start| name.starts_with(start))
    };
    let system =
        SYSTEM.iter().chain(&TLS_SETTINGS).map(PathBuf::from).chain(entries(Path::new("/etc")).filter(is_needed));
    let private = Vec::from_iter(private.filter_map(|path| path.canonicalize().ok()));
    let mut waiting =
        Vec::from_iter(system.chain(installed.iter().cloned()).filter_map(|path| path.canonicalize().ok()));
    let mut readable = Vec::new();
    while let Some(path) = waiting.pop() {
        // A right cannot be withheld below a folder that has it, so the folder's other entries get it one by one.
        match private.iter().filter(|private| private.starts_with(&path)).min() {
            None => readable.push(path),
            Some(private) if *private == path => {}
            Some(_) => waiting.extend(entries(&path).filter(|entry| !entry.is_symlink())),
        }
    }
    readable.sort();
    readable.dedup_by(|later, earlier| later.starts_with(earlier));
    readable
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}
