//! The folders of `src` form layers: none uses a folder that in turn uses it, directly or through others.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

type Imports = BTreeMap<String, BTreeSet<String>>;

/// The code of every file under `folder`, without comments and tests.
fn code_in(folder: &Path) -> String {
    let mut code = String::new();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            code += &code_in(&path);
        } else if path.extension().is_some_and(|kind| kind == "rs") && !path.ends_with("tests.rs") {
            let text = fs::read_to_string(path).unwrap();
            let lines = text.lines().take_while(|line| *line != "mod tests {");
            code.extend(lines.filter(|line| !line.trim_start().starts_with("//")).flat_map(|line| [line, "\n"]));
        }
    }
    code
}

/// The first names of the paths that begin with `crate::`, as in `crate::game::Move` and `crate::{book, tables}`.
fn named_from_the_root(code: &str) -> BTreeSet<String> {
    let first_word = |path: &str| path.trim_start().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(group) => group.split(';').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.map(first_word).collect()
}

/// Takes away the folders that use none of the others, until only those in or above a circle are left.
fn without_layers(mut imports: Imports) -> Imports {
    loop {
        let left: BTreeSet<String> = imports.keys().cloned().collect();
        imports.retain(|folder, used| {
            used.retain(|other| other != folder && left.contains(other));
            !used.is_empty()
        });
        if imports.len() == left.len() {
            return imports;
        }
    }
}

#[test]
fn folders_import_only_downward() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let folders = source.read_dir().unwrap().map(|entry| entry.unwrap()).filter(|entry| entry.path().is_dir());
    let mut imports: Imports = folders
        .map(|folder| (folder.file_name().into_string().unwrap(), named_from_the_root(&code_in(&folder.path()))))
        .collect();
    assert_eq!(without_layers(imports.clone()), Imports::new(), "these folders are in a circle, or use one that is");
    imports.get_mut("game").unwrap().insert("search".to_owned());
    assert!(without_layers(imports).contains_key("game"), "the check must see an import that points upward");
}
